/* The payload that an amplification shader gives to its mesh shaders.
 *
 * Its matrices lie as DXC lays them, so that the two compilers' shaders link. A payload without any
 * is used where it lies. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/signatures.h"

/* Vulkan has an array of rows, and DXIL the numbers in the order that the matrix is declared with.
 */
static bool is_laid_otherwise(struct lowering *l, TypeRef type)
{
    type = innermost_element(type);
    if (type->kind == TYPE_MATRIX)
        return l->s->is_for_vulkan ||
               (!is_row_major(l, type) && type->rows > 1 && type->columns > 1);
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->slots.count; i++)
        if (is_laid_otherwise(l, type->record->slots.at[i]->label.type))
            return true;
    return false;
}

static TypeRef laid_matrix(struct lowering *l, TypeRef type)
{
    if (!l->s->is_for_vulkan)
        return matrix_type_of(l->types, type->scalar, type->columns, type->rows);
    if (type->rows == 1 || type->columns == 1)
        return lanes_type(l->types, type->scalar, lanes_of(type));
    return array_type(l->types, vector_type(l->types, type->scalar, type->columns), type->rows);
}

static Type laid_type(struct lowering *l, TypeRef type)
{
    if (!is_laid_otherwise(l, type))
        return stored_type(l, type);
    if (type->kind == TYPE_MATRIX)
        return stored_type(l, laid_matrix(l, type));
    if (type->kind == TYPE_ARRAY)
        return LLVMArrayType2(laid_type(l, type->element), type->length);
    Types slots = {0};
    EACH (slot, type->record->slots) {
        Type own = laid_type(l, (*slot)->label.type);
        PUSH(l->arena, slots, own);
    }
    return LLVMStructTypeInContext(l->p->context, slots.at, (unsigned)slots.count, false);
}

static Value transposed(struct lowering *l, struct place matrix)
{
    uint8_t order[MAX_LANES];
    unsigned rows = matrix.type->rows;
    for (unsigned i = 0; i < lanes_of(matrix.type); i++)
        order[i] = (uint8_t)(i % rows * matrix.type->columns + i / rows);
    return shuffled(l, read_place(l, matrix), order, lanes_of(matrix.type));
}

static void move_matrix(struct lowering *l, struct place to, struct place from)
{
    if (!l->s->is_for_vulkan) {
        write_place(l, to, transposed(l, from));
    } else if (has_lanes(to.type) && has_lanes(from.type)) {
        write_place(l, to, read_place(l, from));
    } else {
        convert_place(l, to, from);
    }
}

static void move_payload(struct lowering *l, TypeRef type, struct place own, Value laid, bool gives)
{
    struct place payload = {AT_MEMORY, type->plain, .base = laid};
    if (!is_laid_otherwise(l, type)) {
        copy_place(l, gives ? payload : own, gives ? own : payload);
    } else if (type->kind == TYPE_MATRIX) {
        payload.type = laid_matrix(l, type);
        move_matrix(l, gives ? payload : own, gives ? own : payload);
    } else if (type->kind == TYPE_ARRAY) {
        struct counted_loop loop = begin_loop(l);
        move_payload(l, type->element, element_place(l, own, loop.counter),
                     element_pointer(l->p, laid_type(l, type), laid, loop.counter), gives);
        end_loop(l, loop, u32(l->p, type->length));
    } else {
        EACH (slot, type->record->slots)
            move_payload(l, (*slot)->label.type, slot_place(l, own, *slot),
                         ir_build_gep(l->p->builder, laid_type(l, type), laid,
                                      LIST(u32(l->p, 0), u32(l->p, (*slot)->slot))),
                         gives);
    }
}

static bool is_payload_type(struct lowering *l, TypeRef type, Token at)
{
    bool fits = type->kind == TYPE_STRUCT && !type->holds_objects;
    if (!fits)
        cannot(l, at, "a payload must be a struct without resources");
    return fits;
}

static Value new_payload(struct lowering *l, TypeRef type)
{
    Type laid = laid_type(l, type);
    if (!l->s->is_for_vulkan)
        return new_local(l, laid);
    Value global = LLVMAddGlobalInAddressSpace(l->p->module, laid, "payload", SHARED_SPACE);
    LLVMSetInitializer(global, LLVMGetUndef(laid));
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    return global;
}

struct place receive_mesh_payload(struct lowering *l, const struct label *label)
{
    TypeRef type = label->type->plain;
    if (!is_payload_type(l, type, label->at))
        return new_temporary(l, type);
    Value payload = new_payload(l, type);
    operate_with(l, "mesh.payload", l->p->void_type, LIST(payload));
    if (!is_laid_otherwise(l, type))
        return (struct place){AT_MEMORY, type, payload, .is_constant = true};
    struct place own = new_temporary(l, type);
    move_payload(l, type, own, payload, false);
    return own;
}

/* On Vulkan the group shares the copy, so one thread makes it. */
static Value copy_of_payload(struct lowering *l, struct place given, bool is_shared)
{
    Value payload = new_payload(l, given.type);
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
    return payload;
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
    s->a[3] = is_whole && !is_laid_otherwise(l, given.type) ? given.base
                                                            : copy_of_payload(l, given, is_shared);
    return operate_with(l, s->word, s->type, s->a, s->count);
}
