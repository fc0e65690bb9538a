/* Writes the `dx.*` metadata: versions, shader model, resources and entry points. Each resource
 * gets an external global, whose type the validator reads.
 * Needs handles traced. Leaves the shader flags to `dxil-shader-flags`. */
#include "dxil/analysis.h"
#include "dxil/passes.h"
#include "dxil/program/flags.h"
#include "dxil/program/program.h"
#include "model/layout.h"
#include "model/source.h"

/* The contents without `Padding` and `Layout`, which DXIL does not have. */
static Type plain_type(struct pass *p, const struct layout *layout)
{
    if (layout->element)
        return LLVMArrayType2(plain_type(p, layout->element), layout->count);
    if (scalar_bits(layout->type))
        return layout->type;
    Type *members = NEW(p->arena, Type, layout->fields.count);
    for (size_t i = 0; i < layout->fields.count; i++)
        members[i] = plain_type(p, layout->fields.at[i].layout);
    return LLVMStructTypeInContext(p->context, members, (unsigned)layout->fields.count, false);
}

static Type symbol_type(struct pass *p, struct map *symbol_types, const struct resource *resource)
{
    const struct handle_type *handle = &resource->binding.type;
    Type type = map_get(symbol_types, resource->binding.handle);
    if (type)
        return type;
    Type contents = is_typed(handle->kind) ? handle->contents : p->i32;
    if (handle->kind == KIND_STRUCTURED_BUFFER || handle->kind == KIND_CBUFFER)
        contents = plain_type(p, layout_of(p->arena, p->module, handle->contents, AS_STATED));
    type = LLVMStructCreateNamed(p->context, format(p->arena, "class.%s%s",
                                                    handle->class == CLASS_UAV ? "RW" : "",
                                                    kind_name(handle->kind)));
    LLVMStructSetBody(type, &contents, 1, false);
    map_put(p->arena, symbol_types, resource->binding.handle, type);
    return type;
}

static Value new_symbol(struct pass *p, struct map *symbol_types, const struct resource *resource)
{
    uint32_t size = resource->binding.size;
    Type type = symbol_type(p, symbol_types, resource);
    type = size == 1 ? type : LLVMArrayType2(type, size == UNBOUNDED ? 0 : size);
    const char *name = resource->binding.name;
    bool is_reserved = after_prefix(name, "llvm.") || after_prefix(name, "dx.");
    Value symbol = LLVMAddGlobal(p->module, type, is_reserved ? "" : name);
    LLVMSetGlobalConstant(symbol, true);
    return symbol;
}

static void add_tag(struct pass *p, Values *list, unsigned tag, Value value)
{
    PUSH(p->arena, *list, u32(p, tag));
    PUSH(p->arena, *list, value);
}

static Value view_tags(struct pass *p, const struct record *record)
{
    Values tags = {0};
    if (is_typed(record->kind))
        add_tag(p, &tags, TAG_COMPONENT, u32(p, record->component));
    if (record->kind == KIND_STRUCTURED_BUFFER)
        add_tag(p, &tags, TAG_STRIDE, u32(p, record->bytes));
    if (is_feedback(record->kind))
        add_tag(p, &tags, TAG_FEEDBACK, u32(p, record->variant));
    if (record->has_atomic_64)
        add_tag(p, &tags, TAG_ATOMIC_64, u32(p, 1));
    return tags_node(p, tags);
}

static Value resource_node(struct pass *p, struct map *symbol_types,
                           const struct resource *resource)
{
    struct record r = record_of(p->arena, p->module, resource);
    Value fields[RECORD_REST + 5] = {u32(p, r.id),           new_symbol(p, symbol_types, resource),
                                     string_node(p, r.name), u32(p, r.space),
                                     u32(p, r.lower_bound),  u32(p, r.size)};
    size_t count = RECORD_REST;
    if (r.class == CLASS_CBUFFER || r.class == CLASS_SAMPLER) {
        fields[count++] = u32(p, r.class == CLASS_CBUFFER ? r.bytes : r.variant);
        return node_of(p, fields, count + 1);
    }
    fields[count++] = u32(p, r.kind);
    if (r.class == CLASS_SRV) {
        fields[count++] = u32(p, r.variant);
    } else {
        fields[count++] = integer(p->i1, r.is_coherent);
        fields[count++] = integer(p->i1, r.has_counter);
        fields[count++] = integer(p->i1, r.is_rov);
    }
    fields[count++] = view_tags(p, &r);
    return node_of(p, fields, count);
}

static void set_named(struct pass *p, const char *name, Value node)
{
    ir_erase_named_metadata(p->module, name);
    LLVMAddNamedMetadataOperand(p->module, name, node);
}

static Value resources_node(struct pass *p, struct map *symbol_types,
                            const struct resources *resources)
{
    Values lists[CLASS_COUNT] = {0};
    Value nodes[CLASS_COUNT];
    if (!resources->all.count)
        return NULL;
    EACH (each, resources->all)
        PUSH(p->arena, lists[(*each)->binding.type.class], resource_node(p, symbol_types, *each));
    for (unsigned class = 0; class < CLASS_COUNT; class++)
        nodes[class] = lists[class].count ? node_of(p, lists[class].at, lists[class].count) : NULL;
    Value node = node_of(p, nodes, CLASS_COUNT);
    set_named(p, "dx.resources", node);
    return node;
}

static Value numbers_node(struct pass *p, const unsigned numbers[3], size_t count)
{
    const Value values[] = {u32(p, numbers[0]), u32(p, numbers[1]), u32(p, numbers[2])};
    return node_of(p, values, count);
}

static Value entry_properties(struct pass *p, const struct shader_model *model, Value function)
{
    Values tags = {0};
    const struct entry_attributes entry = entry_attributes(function);
    enum stage stage = stage_of(function);
    if (stage == UNKNOWN_STAGE || (model->stage != STAGE_LIBRARY && stage != model->stage))
        report(p, function, "it is a %s shader, but the triple names the stage '%s'",
               quoted(p->arena, entry.stage_name), stage_name(model->stage));
    unsigned flags = (entry.is_precise ? NO_MATH_REFACTORING : 0) |
                     (entry.tests_depth_early ? EARLY_DEPTH_STENCIL : 0);
    if (entry.has_helpers_in_waves && model->minor < 7)
        report(p, function,
               "helper lanes take part in waves only from shader model 6.7 on; raise it");
    if (entry.denormals && model->minor < 2)
        report(p, function, "a mode for denormals needs shader model 6.2; raise it");
    if (flags)
        add_tag(p, &tags, TAG_FLAGS, integer(p->i64, flags));
    if (model->stage == STAGE_LIBRARY)
        add_tag(p, &tags, TAG_STAGE, u32(p, stage));
    if (stage_has(stage, HAS_GROUPS) && entry.has_threads)
        add_tag(p, &tags, TAG_THREADS, numbers_node(p, entry.threads, 3));
    else if (stage_has(stage, HAS_GROUPS))
        report(p, function, "it needs a thread count, such as \"hlsl.numthreads\"=\"64,1,1\"");
    if (!entry.has_wave_sizes)
        return tags_node(p, tags);
    if (model->minor < (entry.wave_sizes[1] ? 8 : 6))
        report(p, function, "a wave size needs shader model 6.6, and a range of them 6.8");
    add_tag(p, &tags, model->minor < 8 ? TAG_WAVE_SIZE : TAG_WAVE_RANGE,
            numbers_node(p, entry.wave_sizes, model->minor < 8 ? 1 : 3));
    return tags_node(p, tags);
}

static void add_entry(struct pass *p, Value function, Value resources, Value properties)
{
    struct signature signature = read_signature(p->faults, p->module);
    Value name = string_node(p, function ? name_of(function) : "");
    LLVMAddNamedMetadataOperand(
        p->module, "dx.entryPoints",
        node_of(p, LIST(function, name, signatures_node(p, &signature), resources, properties)));
}

static void add_entries(struct pass *p, const struct shader_model *model, Value resources)
{
    Values entries = {0};
    bool is_library = model->stage == STAGE_LIBRARY;
    EACH_FUNCTION (function, p->module)
        if (is_entry_point(function))
            PUSH(p->arena, entries, function);
    if (entries.count > 1 && !is_library)
        report(p, entries.at[1], "only a library can have a second entry point");
    if (is_library || !entries.count)
        add_entry(p, NULL, resources, NULL);
    EACH (entry, entries)
        add_entry(p, *entry, is_library ? NULL : resources, entry_properties(p, model, *entry));
}

static bool has_narrow_elements(struct pass *p)
{
    const struct signature signature =
        read_signature(&(struct faults){.arena = p->arena}, p->module);
    const Elements sides[] = {signature.inputs, signature.outputs};
    EACH_ROW (side, sides)
        EACH (e, *side)
            if (e->is_min16)
                return module_option(p->arena, p->module, MINIMUM_PRECISION);
    return false;
}

void translate_metadata(struct pass *p)
{
    struct shader_model model;
    if (is_lowered(p->module) || !require_shader_model(p, &model))
        return;
    const struct resources *resources = resources_to_lower(p, ACROSS_THE_MODULE);
    if (!resources)
        return;
    struct map *symbol_types =
        NEW(p->arena, struct map, 1); /* From each handle type to its symbols' type. */
    Value minor = u32(p, model.minor);
    set_named(p, "dx.version", node_of(p, LIST(u32(p, 1), minor)));
    set_named(p, "dx.valver",
              node_of(p, LIST(u32(p, 1), u32(p, validator_version(p->arena, p->module)))));
    set_named(p, "dx.shaderModel",
              node_of(p, LIST(string_node(p, stage_row(model.stage)->prefix), u32(p, 6), minor)));
    if (has_narrow_elements(p))
        set_named(p, MINIMUM_PRECISION_MARK, node_of(p, NULL, 0));
    add_entries(p, &model, resources_node(p, symbol_types, resources));
}
