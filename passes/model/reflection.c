#include "model/reflection.h"

#include "bridge/io.h"
#include "model/dxc_layout.h"
#include "model/heaps.h"
#include "model/signature.h"
#include "model/source.h"
#include "model/stage_properties.h"

#include <math.h>

enum { SCHEMA_VERSION = 1 };

struct entry {
    Value function;
    struct map reaches;
};

struct writer {
    struct arena *arena;
    Module module;
    Text text;
    VEC(struct entry) entries;
};

#define PUT(w, ...) append((w)->arena, &(w)->text, __VA_ARGS__)

static const char *string(struct writer *w, const char *text)
{
    return io_json_string(w->arena, text);
}

static struct map reachable_functions(struct arena *arena, Value entry)
{
    struct map reached = {0};
    Values work = {0};
    map_add(arena, &reached, entry);
    if (patch_function_of(entry) && map_add(arena, &reached, patch_function_of(entry)))
        PUSH(arena, work, patch_function_of(entry));
    for (Value function = entry; function; function = work.count ? work.at[--work.count] : NULL)
        EACH_IN_FUNCTION (call, function)
            if (*callee_name(call) && map_add(arena, &reached, LLVMGetCalledValue(call)))
                PUSH(arena, work, LLVMGetCalledValue(call));
    return reached;
}

static void put_elements(struct writer *w, const char *key, Elements elements)
{
    PUT(w, ",\n     \"%s\": [", key);
    EACH (e, elements) {
        PUT(w, "%s{\"semantic\": %s, \"index\": %u, \"rows\": %u, \"type\": \"%s\", \"lanes\": %u",
            e == elements.at ? "" : ", ", string(w, e->name), e->index, e->rows,
            component_name(e->component), e->lanes);
        if (e->point == GEOMETRY_OUTPUT)
            PUT(w, ", \"stream\": %u", e->stream);
        PUT(w, "}");
    }
    PUT(w, "]");
}

static void put_properties(struct writer *w, Value function)
{
    struct stage_properties p;
    if (read_stage_properties(w->arena, function, &p))
        return;
    const struct {
        const char *key, *attribute;
        bool applies;
    } words[] = {{"inputPrimitive", INPUT_PRIMITIVE_ATTRIBUTE, p.primitive},
                 {"domain", DOMAIN_ATTRIBUTE, p.domain},
                 {"partitioning", PARTITIONING_ATTRIBUTE, p.partitioning},
                 {"outputTopology", TOPOLOGY_ATTRIBUTE, p.topology}};
    const struct {
        const char *key;
        unsigned value, stages;
    } counts[] = {
        {"inputVertices", p.input_vertices, IN_STAGE(GEOMETRY) | IN_STAGE(HULL) | IN_STAGE(DOMAIN)},
        {"outputControlPoints", p.output_points, IN_STAGE(HULL)},
        {"maxVertices", p.most_vertices, IN_STAGE(GEOMETRY) | IN_STAGE(MESH)},
        {"maxPrimitives", p.most_primitives, IN_STAGE(MESH)},
        {"instances", p.instances, IN_STAGE(GEOMETRY)},
        {"streams", p.streams, IN_STAGE(GEOMETRY)}};
    EACH_ROW (row, words)
        if (row->applies)
            PUT(w, ", \"%s\": \"%s\"", row->key, function_attribute(function, row->attribute));
    EACH_ROW (row, counts)
        if (row->stages >> stage_of(function) & 1)
            PUT(w, ", \"%s\": %u", row->key, row->value);
    if (stage_of(function) == STAGE_HULL && isfinite(p.most_factor))
        PUT(w, ", \"maxTessFactor\": %.9g", p.most_factor);
}

static void put_entry(struct writer *w, Value function)
{
    const struct entry_attributes entry = entry_attributes(function);
    const unsigned *threads = entry.threads;
    PUT(w, "%s\n    {\"name\": %s, \"stage\": %s", w->entries.count ? "," : "",
        string(w, name_of(function)), string(w, entry.stage_name));
    if (entry.has_threads)
        PUT(w, ", \"threads\": [%u, %u, %u]", threads[0], threads[1], threads[2]);
    put_properties(w, function);
    struct signature signature = signature_of(&(struct faults){.arena = w->arena}, function);
    if (signature.inputs.count || signature.outputs.count) {
        put_elements(w, "inputs", signature.inputs);
        put_elements(w, "outputs", signature.outputs);
    }
    if (signature.patch_or_primitive.count)
        put_elements(w, signature.stage == STAGE_MESH ? "primitives" : "patchConstants",
                     signature.patch_or_primitive);
    PUT(w, "}");
    PUSH(w->arena, w->entries, (struct entry){function, reachable_functions(w->arena, function)});
}

static void put_layout(struct writer *, const struct layout *, Words names);

static void put_members(struct writer *w, const struct layout *layout, Words names)
{
    PUT(w, "\"members\": [");
    for (size_t i = 0; i < layout->fields.count; i++) {
        const char *name = i < names.count ? names.at[i] : "";
        if (is_filler(layout->fields.at[i].layout) && !*name)
            continue;
        PUT(w, "%s{\"name\": %s, \"offset\": %llu, ",
            w->text.at[w->text.count - 1] == '[' ? "" : ", ", *name ? string(w, name) : "null",
            (unsigned long long)layout->fields.at[i].offset);
        put_layout(w, layout->fields.at[i].layout, (Words){0});
        PUT(w, "}");
    }
    PUT(w, "]");
}

static void put_layout(struct writer *w, const struct layout *layout, Words names)
{
    PUT(w, "\"size\": %llu, ", (unsigned long long)layout->size);
    if (layout->element) {
        PUT(w, "\"type\": \"array\", \"count\": %llu, \"stride\": %llu, \"element\": {",
            (unsigned long long)layout->count, (unsigned long long)layout->stride);
        put_layout(w, layout->element, (Words){0});
        PUT(w, "}");
    } else if (scalar_bits(layout->type)) {
        PUT(w, "\"type\": \"%c%u\", \"lanes\": %u", is_float(layout->type) ? 'f' : 'i',
            scalar_bits(layout->type), lane_count(layout->type));
    } else {
        PUT(w, "\"type\": \"struct\", ");
        put_members(w, layout, names);
    }
}

static void put_contents(struct writer *w, const struct binding *binding)
{
    const struct handle_type *type = &binding->type;
    if (is_typed(type->kind)) {
        PUT(w, ",\n     \"element\": {\"type\": \"%s\", \"lanes\": %u}",
            component_name(component_type_of(type)), lane_count(type->contents));
    } else if (type->kind == KIND_STRUCTURED_BUFFER) {
        PUT(w, ",\n     \"stride\": %llu, \"element\": {",
            (unsigned long long)contents_size(w->arena, w->module, type));
        put_layout(w, layout_of(w->arena, w->module, type->contents, AS_STATED), (Words){0});
        PUT(w, "}");
    } else if (type->kind == KIND_CBUFFER) {
        PUT(w, ",\n     \"size\": %llu, ",
            (unsigned long long)contents_size(w->arena, w->module, type));
        put_members(w, layout_of(w->arena, w->module, type->contents, AS_STATED),
                    member_names(w->arena, w->module, binding));
    }
    if (is_multisampled(type->kind))
        PUT(w, ", \"samples\": %u", type->variant);
    else if (type->kind == KIND_SAMPLER || is_feedback(type->kind))
        PUT(w, ", \"variant\": \"%s\"", variant_name(type));
}

static void put_uses(struct writer *w, const struct resource *resource, const struct entry *entry)
{
    static const struct {
        unsigned usage;
        const char *word;
    } words[] = {{USE_READ, "read"},       {USE_WRITE, "write"}, {USE_ATOMIC, "atomic"},
                 {USE_COUNTER, "counter"}, {USE_QUERY, "query"}, {USE_ESCAPE, "unknown"}};
    unsigned usage = 0;
    EACH (call, resource->calls)
        if (map_get(&entry->reaches, function_of(*call)))
            usage |= usage_of(w->arena, *call);
    PUT(w, "%s: [%s", string(w, name_of(entry->function)), usage ? "" : "\"unused\"");
    const char *separator = "";
    EACH_ROW (row, words) {
        if (usage & row->usage) {
            PUT(w, "%s\"%s\"", separator, row->word);
            separator = ", ";
        }
    }
    PUT(w, "]");
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void put_resource(struct writer *w, const struct resource *resource)
{
    const struct binding *binding = &resource->binding;
    PUT(w, "\n    {\"name\": %s, \"class\": \"%s\", \"kind\": \"%s\", \"id\": %u,\n",
        string(w, binding->name), class_name(binding->type.class), kind_name(binding->type.kind),
        resource->id);
    if (binding->is_unbound || (binding->heap && binding->space == HEAP_SPACE))
        PUT(w, "     \"binding\": null");
    else
        PUT(w,
            "     \"binding\": {\"space\": %u, \"register\": %u, \"count\": %s, \"implicit\": %s}",
            binding->space, binding->lower_bound,
            binding->size == UNBOUNDED ? "null" : format(w->arena, "%u", binding->size),
            truth(binding->is_implicit));
    if (binding->heap)
        PUT(w, ", \"heap\": \"%s\"", heap_word(binding->heap));
    if (binding->type.class == CLASS_UAV)
        PUT(w, ",\n     \"counter\": %s, \"rasterizerOrdered\": %s, \"globallyCoherent\": %s",
            truth(resource->usage & USE_COUNTER), truth(binding->type.is_rov),
            truth(binding->type.is_coherent));
    put_contents(w, binding);
    PUT(w, ",\n     \"uses\": {");
    EACH (entry, w->entries) {
        PUT(w, "%s", entry == w->entries.at ? "" : ", ");
        put_uses(w, resource, entry);
    }
    PUT(w, "}}");
}

const char *reflection_json(struct arena *arena, Module module, const struct resources *resources)
{
    struct writer w = {.arena = arena, .module = module};
    PUT(&w, "{\n  \"version\": %d,\n  \"entryPoints\": [", SCHEMA_VERSION);
    EACH_FUNCTION (function, module)
        if (is_entry_point(function))
            put_entry(&w, function);
    PUT(&w, "\n  ],\n  \"resources\": [");
    EACH (each, resources->all) {
        PUT(&w, "%s", each == resources->all.at ? "" : ",");
        put_resource(&w, *each);
    }
    PUT(&w, "\n  ]\n}\n");
    return w.text.at;
}
