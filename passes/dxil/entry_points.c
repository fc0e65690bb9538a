#include "dxil/entry_points.h"

#include "common/base/address.h"
#include "dxil/analysis.h"
#include "dxil/container/container.h"
#include "dxil/program/flags.h"
#include "dxil/program/stage_state.h"
#include "model/ray_data.h"
#include "model/source.h"
#include "support/build.h"

static Values entry_points(struct pass *p)
{
    Values entries = {0};
    EACH_FUNCTION (function, p->module)
        if (is_entry_point(function))
            PUSH(p->arena, entries, function);
    return entries;
}

static void check_stage(struct pass *p, const struct shader_model *model, Value function)
{
    enum stage stage = stage_of(function);
    const char *prefix = stage_row(stage)->prefix;
    if (stage == UNKNOWN_STAGE || (model->stage != STAGE_LIBRARY && stage != model->stage))
        report(p, function,
               "Shader stage %s for entry %s different from specified target profile '%s'",
               quoted(p->arena, prefix ? prefix : entry_attributes(function).stage_name),
               quoted(p->arena, name_of(function)), stage_name(model->stage));
}

static void check_attributes(struct pass *p, unsigned minor, Value function, bool is_whole)
{
    const struct entry_attributes entry = entry_attributes(function);
    if (entry.has_helpers_in_waves && minor < 7)
        report(p, function,
               "helper lanes take part in waves only from shader model 6.7 on; raise it");
    if (entry.denormals && minor < 2)
        report(p, function, "a mode for denormals needs shader model 6.2; raise it");
    if (is_whole && stage_has(stage_of(function), HAS_GROUPS) && !entry.has_threads)
        report(p, function, NO_THREAD_COUNT);
    bool is_range = entry.has_wave_sizes && entry.wave_sizes[1];
    if (entry.has_wave_sizes && minor < (is_range ? 8 : 6))
        report(p, function,
               "Shader model 6.%d or greater is required to specify %sthe \"hlsl.wavesize\" "
               "function attribute",
               is_range ? 8 : 6, is_range ? "wave size range values of " : "");
}

void check_entry_points(struct pass *p, const struct shader_model *model, bool is_whole)
{
    Values entries = entry_points(p);
    if (entries.count > 1 && model->stage != STAGE_LIBRARY)
        report(p, entries.at[1], "Non-library shader: One and only one entry expected");
    EACH (entry, entries) {
        check_stage(p, model, *entry);
        check_attributes(p, model->minor, *entry, is_whole);
    }
}

static Value numbers_node(struct pass *p, const unsigned numbers[3], size_t count)
{
    const Value values[] = {u32(p, numbers[0]), u32(p, numbers[1]), u32(p, numbers[2])};
    return node_of(p, values, count);
}

/* A library has no part for them, so each entry point carries the bytes of its own. */
static void add_root_signature(struct pass *p, Values *tags, Value function)
{
    struct root_signature signature;
    Value node = root_signature_of(p->arena, p->module, function);
    if (!node || !read_checked_root_signature(p->faults, node, &signature))
        return;
    Text bytes = root_signature_part(p->arena, &signature);
    add_tag(p, tags, TAG_ROOT_SIGNATURE,
            node_of(p, LIST(LLVMConstStringInContext2(p->context, bytes.at, bytes.count, true))));
}

static Value stage_state(struct pass *p, Value function, const unsigned threads[3])
{
    struct entry_point entry = {.stage = stage_of(function),
                                .properties = stage_properties(p->faults, function),
                                .threads = {threads[0], threads[1], threads[2]}};
    Value payload = payload_of(function);
    Type type = payload ? variable_type(payload) : NULL;
    entry.stream_mask = (1U << entry.properties.streams) - 1;
    if (type && LLVMTypeIsSized(type))
        entry.payload_bytes = MIN(size_of(p->module, type), UINT32_MAX);
    return state_node(p, &entry);
}

static Value entry_properties(struct pass *p, const struct shader_model *model, Value function)
{
    Values tags = {0};
    const struct entry_attributes entry = entry_attributes(function);
    enum stage stage = stage_of(function);
    unsigned flags = (entry.is_precise ? NO_MATH_REFACTORING : 0) |
                     (entry.tests_depth_early ? EARLY_DEPTH_STENCIL : 0);
    if (flags)
        add_tag(p, &tags, TAG_FLAGS, integer(p->i64, flags));
    if (model->stage == STAGE_LIBRARY)
        add_tag(p, &tags, TAG_STAGE, u32(p, stage));
    struct ray_parameters given = ray_parameters_of(p->arena, function);
    for (unsigned i = 0; i < given.count; i++)
        add_tag(p, &tags, TAG_RAY_DATA + i, u32(p, given.at[i].size));
    /* A fragment need not have the attributes of its stage. */
    bool is_described =
        p->is_step || !read_stage_properties(p->arena, function, &(struct stage_properties){0});
    if (state_tag(stage) && is_described)
        add_tag(p, &tags, state_tag(stage), stage_state(p, function, entry.threads));
    else if (stage_has(stage, HAS_GROUPS) && entry.has_threads)
        add_tag(p, &tags, TAG_THREADS, numbers_node(p, entry.threads, 3));
    if (entry.has_wave_sizes)
        add_tag(p, &tags, model->minor < 8 ? TAG_WAVE_SIZE : TAG_WAVE_RANGE,
                numbers_node(p, entry.wave_sizes, model->minor < 8 ? 1 : 3));
    if (model->stage == STAGE_LIBRARY && validator_version(p->arena, p->module) >= 7)
        add_root_signature(p, &tags, function);
    return tags_node(p, tags);
}

static Value entry_node(struct pass *p, Value function, Value resources, Value properties)
{
    Value name = string_node(p, function ? name_of(function) : "");
    return node_of(p, LIST(function, name, signatures_node(p, function), resources, properties));
}

Values entry_nodes(struct pass *p, const struct shader_model *model, Value resources)
{
    Values entries = entry_points(p);
    Values nodes = {0};
    bool is_library = model->stage == STAGE_LIBRARY;
    if (is_library || !entries.count)
        PUSH(p->arena, nodes, entry_node(p, NULL, resources, NULL));
    EACH (entry, entries)
        PUSH(p->arena, nodes,
             entry_node(p, *entry, is_library ? NULL : resources,
                        entry_properties(p, model, *entry)));
    return nodes;
}

static bool has_min16_element(struct signature signature)
{
    const Elements sides[] = {signature.inputs, signature.outputs, signature.patch_or_primitive};
    EACH_ROW (side, sides)
        EACH (e, *side)
            if (e->is_min16)
                return true;
    return false;
}

bool has_minimum_precision(struct pass *p)
{
    if (!module_option(p->arena, p->module, MINIMUM_PRECISION))
        return false;
    struct faults ignored = {.arena = p->arena};
    Values entries = entry_points(p);
    EACH (entry, entries)
        if (has_min16_element(signature_of(&ignored, *entry)))
            return true;
    return !entries.count && has_min16_element(read_signature(&ignored, p->module));
}

uint64_t optimization_flag(struct pass *p)
{
    Values entries = entry_points(p);
    bool is_off = entries.count && has_attribute(entries.at[0], "optnone");
    EACH (entry, entries)
        if (has_attribute(*entry, "optnone") != is_off)
            report(p, NULL,
                   "in function %s: Inconsistent optnone attribute; all entry points must have it, "
                   "or none",
                   escaped(p->arena, name_of(*entry)));
    return is_off ? NO_OPTIMIZATION : 0;
}

bool describe_program(struct pass *p, struct program *out)
{
    if (is_lowered(p->module))
        return read_program(p, out);
    *out = (struct program){.validator = validator_version(p->arena, p->module),
                            .has_minimum_precision = has_minimum_precision(p)};
    if (!require_shader_model(p, &out->model))
        return false;
    const struct analysis *analysis = resource_analysis(p, WITHIN_A_FUNCTION);
    out->records = records_of(p->arena, analysis->module, &analysis->resources);
    Values nodes = entry_nodes(p, &out->model, NULL);
    EACH (node, nodes)
        PUSH(p->arena, out->entries,
             read_entry(p->arena, out->model.stage, metadata_operands(p->arena, *node)));
    return !p->faults->lines.count;
}
