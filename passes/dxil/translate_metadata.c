/* Writes the `dx.*` metadata: versions, shader model, resources and entry points. Each resource
 * gets an external global, whose type the validator reads. Alone, it takes any fragment, and also
 * does what later steps of the pipeline would: the flags, the hints, and dropping other metadata.
 * Needs handles traced. */
#include "dxil/analysis.h"
#include "dxil/entry_points.h"
#include "dxil/other_metadata.h"
#include "dxil/passes.h"
#include "dxil/shader_flags.h"
#include "dxil/symbols.h"
#include "support/build.h"

static Value view_tags(struct pass *p, const struct record *record)
{
    Values tags = {0};
    if (record->component)
        add_tag(p, &tags, TAG_COMPONENT, u32(p, record->component));
    if (record->kind == KIND_STRUCTURED_BUFFER)
        add_tag(p, &tags, TAG_STRIDE, u32(p, record->bytes));
    if (is_feedback(record->kind))
        add_tag(p, &tags, TAG_FEEDBACK, u32(p, record->variant));
    if (record->has_atomic_64)
        add_tag(p, &tags, TAG_ATOMIC_64, u32(p, 1));
    return tags_node(p, tags);
}

static Value resource_node(struct pass *p, const struct resource *resource)
{
    struct record r = record_of(p->arena, p->module, resource);
    Value fields[RECORD_REST + 5] = {u32(p, r.id),           new_symbol(p, resource),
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

static Value resources_node(struct pass *p, const struct resources *resources)
{
    Values lists[CLASS_COUNT] = {0};
    Value nodes[CLASS_COUNT];
    EACH (each, resources->all)
        if (!(*each)->binding.heap)
            PUSH(p->arena, lists[(*each)->binding.type.class], resource_node(p, *each));
    if (!records_of(p->arena, p->module, resources).count)
        return NULL;
    for (unsigned class = 0; class < CLASS_COUNT; class++)
        nodes[class] = lists[class].count ? node_of(p, lists[class].at, lists[class].count) : NULL;
    Value node = node_of(p, nodes, CLASS_COUNT);
    set_named(p, "dx.resources", node);
    return node;
}

/* In the order of LLVM's back end, which itself adds no validator version. */
static void set_versions(struct pass *p, const struct shader_model *model)
{
    Value minor = u32(p, model->minor);
    bool states_validator = LLVMGetNamedMetadataNumOperands(p->module, "dx.valver");
    Value validator = node_of(p, LIST(u32(p, 1), u32(p, validator_version(p->arena, p->module))));
    /* A stage without a profile of its own lives in a library. */
    const char *prefix = stage_row(model->stage)->prefix;
    if (states_validator)
        set_named(p, "dx.valver", validator);
    set_named(p, "dx.shaderModel",
              node_of(p, LIST(string_node(p, prefix ? prefix : "lib"), u32(p, model->named[0]),
                              u32(p, model->named[1]))));
    set_named(p, "dx.version", node_of(p, LIST(u32(p, 1), minor)));
    if (!states_validator)
        set_named(p, "dx.valver", validator);
}

/* The operations that bind say too little to make records from. */
static bool has_lowered_handles(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        if (after_prefix(name_of(function), "dx.op.createHandle") && LLVMGetFirstUse(function))
            return true;
    return false;
}

void translate_metadata(struct pass *p)
{
    struct shader_model model;
    struct program program;
    if (is_lowered(p->module) || !read_shader_model(p, &model))
        return;
    if (has_lowered_handles(p)) {
        fail(p, NULL,
             "the resources are lowered already, so they cannot be described; run "
             "'dxil-translate-metadata' before 'dxil-op-lower'");
        return;
    }
    const struct resources *resources = resources_to_lower(p, ACROSS_THE_MODULE);
    if (!resources)
        return;
    check_entry_points(p, &model, p->is_step);
    set_versions(p, &model);
    if (has_minimum_precision(p))
        set_named(p, MINIMUM_PRECISION_MARK, node_of(p, NULL, 0));
    Values entries = entry_nodes(p, &model, resources_node(p, resources));
    EACH (entry, entries)
        LLVMAddNamedMetadataOperand(p->module, "dx.entryPoints", *entry);
    if (p->is_step || p->faults->lines.count || !read_program(p, &program))
        return;
    program.is_final = false;
    record_shader_flags(p, shader_flags(p, &program) | optimization_flag(p));
    translate_other_metadata(p);
}
