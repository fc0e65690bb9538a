/* The payload that an amplification shader gives to its mesh shaders.
 *
 * It is declared as DXC declares it, so that the two compilers' shaders link: in DXIL its bytes lie
 * as in a structured buffer, and on Vulkan it has the source's vectors and matrices. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/signatures.h"
#include "model/contents.h"

static struct contents *numbers_of(struct lowering *l, enum scalar scalar, unsigned lanes)
{
    Type type = stored_type(l, lanes_type(l->types, scalar, lanes));
    return new_contents(l->arena, (struct contents){HOLDS_NUMBERS, .type = type,
                                                    .is_signed = scalar_is(scalar, SIGNED)});
}

static struct contents *contents_of(struct lowering *l, TypeRef type)
{
    Type stored = stored_type(l, type);
    uint32_t size = (uint32_t)size_of(l->p->module, stored);
    if (has_lanes(type) && (type->rows == 1 || type->columns == 1))
        return numbers_of(l, type->scalar, lanes_of(type));
    if (has_lanes(type))
        return new_contents(
            l->arena, (struct contents){scalar_is(type->scalar, REAL) ? HOLDS_MATRIX : HOLDS_ARRAY,
                                        .element = numbers_of(l, type->scalar, type->columns),
                                        .is_row_major = true, .count = type->rows,
                                        .stride = size / type->rows});
    if (type->kind == TYPE_ARRAY)
        return new_contents(
            l->arena, (struct contents){HOLDS_ARRAY, .element = contents_of(l, type->element),
                                        .count = type->length, .stride = size / type->length});
    struct contents *whole =
        new_contents(l->arena, (struct contents){HOLDS_STRUCT, .name = type->record->name});
    EACH (slot, type->record->slots) {
        const struct label *label = &(*slot)->label;
        if (!label->type->plain->leaves || !spend(l, 1))
            continue;
        struct member member = {label->name ? label->name->text : "",
                                (uint32_t)LLVMOffsetOfElement(LLVMGetModuleDataLayout(l->p->module),
                                                              stored, (*slot)->slot),
                                contents_of(l, label->type)};
        PUSH(l->arena, whole->members, member);
    }
    return whole;
}

static bool is_payload_type(struct lowering *l, TypeRef type, Token at)
{
    bool fits = type->kind == TYPE_STRUCT && !type->holds_objects;
    if (!fits)
        cannot(l, at, "a payload must be a struct without resources");
    return fits;
}

static Type variable_type(struct lowering *l, TypeRef type)
{
    if (l->s->is_for_vulkan)
        return stored_type(l, type);
    const struct placement *placement = placement_for(l, type, FOR_STRUCTURED);
    uint64_t cell = MAX(placement->alignment, 2);
    Type cells = LLVMArrayType2(LLVMIntTypeInContext(l->p->context, 8 * (unsigned)cell),
                                ROUND_UP(placement->size, cell) / cell);
    return LLVMStructTypeInContext(l->p->context, &cells, 1, false);
}

static struct place payload_place(struct lowering *l, TypeRef type, Value variable)
{
    if (l->s->is_for_vulkan)
        return (struct place){AT_MEMORY, type, .base = variable};
    return (struct place){AT_BUFFER, type, variable,
                          .placement = placement_for(l, type, FOR_STRUCTURED)};
}

struct place shared_payload(struct lowering *l, TypeRef type, const char *name)
{
    Value global =
        LLVMAddGlobalInAddressSpace(l->p->module, variable_type(l, type), name, SHARED_SPACE);
    LLVMSetInitializer(global, LLVMGetUndef(variable_type(l, type)));
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    if (l->s->is_for_vulkan && type->leaves)
        set_global_metadata(global, CONTENTS_METADATA, contents_node(l->p, contents_of(l, type)));
    return payload_place(l, type, global);
}

static struct place new_payload(struct lowering *l, TypeRef type)
{
    return l->s->is_for_vulkan ? shared_payload(l, type, "payload")
                               : payload_place(l, type, new_local(l, variable_type(l, type)));
}

struct place receive_mesh_payload(struct lowering *l, const struct label *label)
{
    TypeRef type = label->type->plain;
    if (!is_payload_type(l, type, label->at))
        return new_temporary(l, type);
    struct place payload = new_payload(l, type);
    operate_with(l, "mesh.payload", l->p->void_type, LIST(payload.base));
    payload.is_constant = true;
    return payload;
}

/* On Vulkan the group shares the copy, so one thread makes it. */
static Value copy_of_payload(struct lowering *l, struct place given)
{
    struct place payload = new_payload(l, given.type);
    Block end = NULL;
    if ((given.kind == AT_MEMORY || given.kind == AT_BUFFER) &&
        LLVMGetPointerAddressSpace(LLVMTypeOf(given.base)) == SHARED_SPACE)
        operate_with(l, "group.memory.barrier.with.group.sync", l->p->void_type, NULL, 0);
    if (l->s->is_for_vulkan) {
        Block first = new_block(l);
        end = new_block(l);
        Value thread = operate_with(l, "flattened.thread.id.in.group", l->p->i32, NULL, 0);
        branch(l, compare_to(l->p, LLVMIntEQ, thread, 0), first, end);
        enter_block(l, first);
    }
    copy_place(l, payload, given);
    if (end)
        fall_into(l, end);
    return payload.base;
}

Value lower_dispatch_mesh(struct site *s)
{
    Expr argument = s->call->operands.at[3];
    struct place given = s->places[3];
    if (!is_payload_type(s->l, argument->type, argument->at))
        return NULL;
    bool is_whole = argument->kind == E_VARIABLE && argument->variable->storage == IN_GROUPSHARED;
    s->a[3] = is_whole ? given.base : copy_of_payload(s->l, given);
    return operate_with(s->l, s->word, s->type, s->a, s->count);
}
