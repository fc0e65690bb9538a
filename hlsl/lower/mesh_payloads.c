/* The payload that an amplification shader gives to its mesh shaders.
 *
 * Its matrices are declared as DXC declares them, so that the two compilers' shaders link. In DXIL
 * that takes a copy for those that are column-major. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/signatures.h"
#include "model/contents.h"

static bool has_columns(struct lowering *l, TypeRef type)
{
    type = innermost_element(type);
    if (type->kind == TYPE_MATRIX)
        return !l->s->is_for_vulkan && !is_row_major(l, type) && type->rows > 1 &&
               type->columns > 1;
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->slots.count; i++)
        if (has_columns(l, type->record->slots.at[i]->label.type))
            return true;
    return false;
}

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

static Value described(struct lowering *l, Value payload, TypeRef type)
{
    if (l->s->is_for_vulkan && type->leaves)
        set_global_metadata(payload, CONTENTS_METADATA, contents_node(l->p, contents_of(l, type)));
    return payload;
}

static Value transposed(struct lowering *l, struct place matrix)
{
    uint8_t order[MAX_LANES];
    unsigned rows = matrix.type->rows;
    for (unsigned i = 0; i < lanes_of(matrix.type); i++)
        order[i] = (uint8_t)(i % rows * matrix.type->columns + i / rows);
    return shuffled(l, read_place(l, matrix), order, lanes_of(matrix.type));
}

/* Copies it, and turns each column-major matrix into the payload's order or out of it. */
static void move_payload(struct lowering *l, TypeRef type, struct place own, struct place payload,
                         bool gives)
{
    if (!has_columns(l, type)) {
        copy_place(l, gives ? payload : own, gives ? own : payload);
    } else if (type->kind == TYPE_MATRIX) {
        payload.type = matrix_type_of(l->types, type->scalar, type->columns, type->rows);
        write_place(l, gives ? payload : own, transposed(l, gives ? own : payload));
    } else if (type->kind == TYPE_ARRAY) {
        struct counted_loop loop = begin_loop(l);
        struct place element = element_place(l, own, loop.counter);
        move_payload(l, type->element, element, element_place(l, payload, loop.counter), gives);
        end_loop(l, loop, u32(l->p, type->length));
    } else {
        EACH (slot, type->record->slots) {
            struct place member = slot_place(l, own, *slot);
            move_payload(l, (*slot)->label.type, member, slot_place(l, payload, *slot), gives);
        }
    }
}

static bool is_payload_type(struct lowering *l, TypeRef type, Token at)
{
    bool fits = type->kind == TYPE_STRUCT && !type->holds_objects;
    if (!fits)
        cannot(l, at, "a payload must be a struct without resources");
    return fits;
}

static struct place new_payload(struct lowering *l, TypeRef type)
{
    Type stored = stored_type(l, type);
    if (!l->s->is_for_vulkan)
        return (struct place){AT_MEMORY, type, .base = new_local(l, stored)};
    Value global = LLVMAddGlobalInAddressSpace(l->p->module, stored, "payload", SHARED_SPACE);
    LLVMSetInitializer(global, LLVMGetUndef(stored));
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    return (struct place){AT_MEMORY, type, .base = described(l, global, type)};
}

struct place receive_mesh_payload(struct lowering *l, const struct label *label)
{
    TypeRef type = label->type->plain;
    if (!is_payload_type(l, type, label->at))
        return new_temporary(l, type);
    struct place payload = new_payload(l, type);
    operate_with(l, "mesh.payload", l->p->void_type, LIST(payload.base));
    payload.is_constant = true;
    if (!has_columns(l, type))
        return payload;
    struct place own = new_temporary(l, type);
    move_payload(l, type, own, payload, false);
    return own;
}

/* On Vulkan the group shares the copy, so one thread makes it. */
static Value copy_of_payload(struct lowering *l, struct place given, bool is_shared)
{
    struct place payload = new_payload(l, given.type);
    Block end = NULL;
    if (is_shared)
        operate_with(l, "group.memory.barrier.with.group.sync", l->p->void_type, NULL, 0);
    if (l->s->is_for_vulkan) {
        Block first = new_block(l);
        end = new_block(l);
        Value thread = operate_with(l, "flattened.thread.id.in.group", l->p->i32, NULL, 0);
        branch(l, compare_to(l->p, LLVMIntEQ, thread, 0), first, end);
        enter_block(l, first);
    }
    move_payload(l, given.type, given, payload, true);
    if (end)
        fall_into(l, end);
    return payload.base;
}

Value lower_dispatch_mesh(struct site *s)
{
    struct lowering *l = s->l;
    struct place given = s->places[3];
    if (!is_payload_type(l, s->call->operands.at[3]->type, s->call->operands.at[3]->at))
        return NULL;
    bool is_shared = given.kind == AT_MEMORY &&
                     LLVMGetPointerAddressSpace(LLVMTypeOf(given.base)) == SHARED_SPACE;
    bool is_whole = is_shared && payload_type(given.base) == stored_type(l, given.type);
    s->a[3] = is_whole && !has_columns(l, given.type) ? described(l, given.base, given.type)
                                                      : copy_of_payload(l, given, is_shared);
    return operate_with(l, s->word, s->type, s->a, s->count);
}
