/* What a DXIL library tells a ray tracing pipeline: its subobjects, and who may access each member
 * of a payload. */
#include "model/subobjects.h"
#include "hlsl/lower/libraries.h"
#include "hlsl/lower/rays.h"

static Value export_list(struct lowering *l, const char *text)
{
    Words names = split_text(l->arena, text, ';');
    Values nodes = {0};
    EACH (name, names)
        if (**name)
            PUSH(l->arena, nodes, string_node(l->p, *name));
    return node_of(l->p, nodes.at, nodes.count);
}

/* Null after an error. HLSL lists a hit group's intersection shader last, and DXIL first. */
static Value subobject_node(struct lowering *l, const struct variable *v, enum subobject_kind kind)
{
    struct pass *p = l->p;
    Exprs given = v->initializer->operands;
    Values fields = {0};
    PUSH(l->arena, fields, string_node(p, v->label.name->text));
    PUSH(l->arena, fields, u32(p, kind));
    if (kind == GLOBAL_ROOT_SIGNATURE || kind == LOCAL_ROOT_SIGNATURE) {
        Value root = root_signature_in(l, NULL, given.at[0]->text, kind == LOCAL_ROOT_SIGNATURE,
                                       given.at[0]->at);
        return root ? node_of(p, LIST(fields.at[0], fields.at[1], root)) : NULL;
    }
    if (kind == HIT_GROUP) {
        PUSH(l->arena, fields, u32(p, given.count > 2));
        PUSH(l->arena, fields, string_node(p, given.count > 2 ? given.at[2]->text : ""));
    }
    for (size_t i = 0; i < MIN(given.count, 2); i++) {
        Expr e = given.at[i];
        if (e->kind != E_STRING)
            PUSH(l->arena, fields, u32(p, (uint32_t)e->value->bits));
        else
            PUSH(l->arena, fields,
                 kind == EXPORTS_ASSOCIATION && i ? export_list(l, e->text)
                                                  : string_node(p, e->text));
    }
    return node_of(p, fields.at, fields.count);
}

static void lower_subobject(struct lowering *l, const struct variable *v, enum subobject_kind kind)
{
    struct subobject subobject;
    Value node = subobject_node(l, v, kind);
    const char *problem = node ? read_subobject(l->arena, node, &subobject) : NULL;
    if (problem)
        cannot(l, v->label.at, "in this subobject: %s", problem);
    else if (node)
        LLVMAddNamedMetadataOperand(l->p->module, SUBOBJECTS_METADATA, node);
}

void lower_subobjects(struct lowering *l)
{
    EACH (v, l->program->globals) {
        const struct object_row *object = (*v)->label.type->object;
        if (object && object->traits & IS_SUBOBJECT)
            lower_subobject(l, *v, object->subobject.kind);
    }
}

/* Each user has four bits, of which the first is for reading and the second for writing. */
static uint32_t access_mask(struct payload_access access)
{
    static const unsigned users[] = {BY_CALLER, BY_CLOSEST_HIT, BY_MISS, BY_ANY_HIT};
    uint32_t mask = 0;
    for (unsigned i = 0; i < COUNT(users); i++)
        mask |= ((access.readers & users[i] ? 1U : 0) | (access.writers & users[i] ? 2U : 0))
                << 4 * i;
    return mask;
}

void annotate_payloads(struct lowering *l)
{
    enum { STRUCT_TAG = 0, ACCESS_TAG = 0 };
    struct pass *p = l->p;
    Values all = {0};
    PUSH(l->arena, all, u32(p, STRUCT_TAG));
    EACH (type, l->program->payloads) {
        Values members = {0};
        if ((*type)->holds_objects)
            continue;
        EACH (slot, (*type)->record->slots)
            PUSH(l->arena, members,
                 node_of(p, LIST(u32(p, ACCESS_TAG), u32(p, access_mask((*slot)->access)))));
        PUSH(l->arena, all, LLVMGetUndef(ray_data_type(l, *type)));
        PUSH(l->arena, all, node_of(p, members.at, members.count));
    }
    if (all.count > 1)
        LLVMAddNamedMetadataOperand(p->module, "dx.dxrPayloadAnnotations",
                                    node_of(p, all.at, all.count));
}
