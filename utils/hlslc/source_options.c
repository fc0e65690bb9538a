/* From the command line to the options of the front end. */
#include "job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool needs_code(const struct job *job)
{
    return job->paths[OBJECT] || job->paths[LISTING] || job->paths[HEADER] ||
           job->paths[REFLECTION] || job->paths[ROOT_SIGNATURE];
}

static bool is(const char *value, const char *wanted)
{
    return value && !strcmp(value, wanted);
}

static uint32_t number_in(const char *word)
{
    return is(word, "all") ? SP_ALL_SPACES : (uint32_t)strtoul(word ? word : "0", NULL, 10);
}

static void read_bindings(const struct options *o, struct sp_vulkan_options *out)
{
    struct sp_shift *shifts = calloc(o->shifts.count + 1, sizeof *shifts);
    struct sp_register_binding *bindings = calloc(o->bindings.count + 1, sizeof *bindings);
    if (!shifts || !bindings)
        abort();
    for (const char **w = o->shifts.at; *w; w += 3)
        shifts[out->shift_count++] =
            (struct sp_shift){w[0][strlen("fvk-")], number_in(w[2]), number_in(w[1])};
    for (const char **w = o->bindings.at; *w; w += 5)
        bindings[out->binding_count++] =
            (struct sp_register_binding){(char)tolower(*w[1]), number_in(w[1] + 1), number_in(w[2]),
                                         number_in(w[3]), number_in(w[4])};
    const char **end = o->globals_binding.at + o->globals_binding.count;
    if (o->globals_binding.count)
        bindings[out->binding_count++] = (struct sp_register_binding){
            '$', .binding = number_in(end[-2]), .set = number_in(end[-1])};
    out->shifts = shifts;
    out->bindings = bindings;
}

static struct sp_heap_binding heap_binding(const struct options *o, const char *flag)
{
    struct sp_heap_binding last = {0};
    for (const char **w = o->heaps.at; *w; w += 3)
        if (is(w[0], flag))
            last = (struct sp_heap_binding){true, number_in(w[1]), number_in(w[2])};
    return last;
}

static struct sp_vulkan_options vulkan_options(const struct options *o)
{
    struct sp_vulkan_options vulkan = {
        .layout = o->layout ? o->layout : "vulkan",
        .extensions = o->extensions.at,
        .shifts_implicit_bindings = o->shifts_all,
        .flattens_resource_arrays = o->flattens,
        .preserves_bindings = o->keeps_bindings,
        .preserves_interface = o->keeps_interface,
        .reflects = o->reflects,
        .inverts_y = o->inverts_y,
        .has_dx_position_w = o->has_dx_position_w,
        .counts_from_base_vertex = o->has_base_vertex,
        .counts_from_base_instance = o->has_base_instance,
        .orders_locations_by_name = is(o->location_order, "alpha"),
        .has_row_major_bytes = o->has_row_major_bytes,
        .has_unknown_image_formats = o->has_unknown_formats,
        .reconverges_maximally = o->reconverges,
    };
    read_bindings(o, &vulkan);
    return vulkan;
}

struct sp_hlsl_options source_options(const struct job *job)
{
    const struct options *o = job->options;
    const char *environment = o->environment ? o->environment : "vulkan1.0";
    return (struct sp_hlsl_options){
        .path = job->input,
        .profile = o->profile ? o->profile : "cs_6_8",
        .entry = o->entry,
        .vulkan = o->spirv ? environment : NULL,
        .version = o->version,
        .validator = o->validator,
        .defines = o->defines.at,
        .include_folders = o->include_folders.at,
        .warning_flags = o->warnings.at,
        .has_16_bit_types = o->has_16_bit_types,
        .is_row_major = is(o->orientation, "row"),
        .is_precise = o->is_precise,
        .has_source_lines = o->has_source_lines || !strcmp(job->input, "-"),
        .only_preprocesses = !needs_code(job),
        .has_legacy_macros = o->has_legacy_macros,
        .has_legacy_globals = o->has_legacy_globals,
        .packs_signatures_tightly = is(o->packing, "tight"),
        .default_space = number_in(o->default_space),
        .denormals = o->denormals,
        .root_signature_macro = o->root_macro,
        .root_signature_version = o->root_version,
        .for_vulkan = o->spirv ? vulkan_options(o) : (struct sp_vulkan_options){0},
        .resource_heap = heap_binding(o, "fvk-bind-resource-heap"),
        .sampler_heap = heap_binding(o, "fvk-bind-sampler-heap"),
        .counter_heap = heap_binding(o, "fvk-bind-counter-heap"),
        .precise_outputs = o->precise_outputs.at,
        .resources_may_alias = o->may_alias,
        .default_linkage = o->linkage,
        .exports = o->exports.at,
        .exports_only_shaders = o->exports_only_shaders,
        .leaves_resources_unbound = !o->default_space,
        .enables_payload_qualifiers = o->has_payload_qualifiers,
        .disables_payload_qualifiers = o->has_no_payload_qualifiers,
    };
}
