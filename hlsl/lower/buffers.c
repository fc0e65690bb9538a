/* The methods of buffers, and atomics. */
#include "hlsl/lower/intrinsics.h"

static Value give_place(struct site *s, struct place place)
{
    if (!is_composite(place.type))
        return read_place(s->l, place);
    s->result = place.is_constant ? place : copied(s->l, place);
    return NULL;
}

static struct place bytes_at(struct site *s, TypeRef type)
{
    return buffer_place(s->l, s->object, s->handle, s->a[0], type,
                        placement_for(s->l, type, FOR_BYTES));
}

static Value is_mapped_at(struct site *s, Type word, uint32_t offset)
{
    struct pass *p = s->p;
    Type pair = LLVMStructTypeInContext(p->context, (Type[]){word, p->i1}, 2, false);
    bool is_bytes = s->object->object->kind == KIND_RAW_BUFFER;
    Value index = is_bytes ? with_constant(p, LLVMAdd, s->a[0], offset) : s->a[0];
    Value within = is_bytes ? LLVMGetPoison(p->i32) : u32(p, offset);
    return member(
        p, operate_with(s->l, "resource.load.rawbuffer", pair, LIST(s->handle, index, within)), 1);
}

/* What is loaded may lie across tiles, so each that it can touch is asked, by one word. Vulkan has
 * no sparse buffers to ask about. */
static void give_status(struct site *s, TypeRef type, enum layout_use use)
{
    enum { TILE_SIZE = 65536 };
    if (s->count < 2)
        return;
    if (s->l->s->is_for_vulkan) {
        cannot(s->l, s->call->at, "on Vulkan this buffer cannot give a status");
        return;
    }
    uint64_t size = placement_for(s->l, type, use)->size;
    Type word = size % 4 ? s->p->i16 : s->p->i32;
    uint64_t last = size - MIN(size, scalar_bits(word) / 8);
    Value is_mapped = is_mapped_at(s, word, (uint32_t)last);
    for (uint64_t offset = 0; offset < last; offset += TILE_SIZE)
        is_mapped = bit_and(s->p, is_mapped, is_mapped_at(s, word, (uint32_t)offset));
    give(s, 1, resize(s->p, is_mapped, s->p->i32));
}

/* In DXIL, DXC loads a matrix by rows whatever its orientation, unless it lies in a struct or an
 * array. */
Value lower_load_bytes(struct site *s)
{
    TypeRef type = s->parameters[s->count].type;
    if (type->kind == TYPE_MATRIX)
        type = with_modifiers(s->l->types, type, IS_ROW_MAJOR);
    Value value = give_place(s, bytes_at(s, type));
    give_status(s, type, FOR_BYTES);
    return value;
}

Value lower_store_bytes(struct site *s)
{
    TypeRef type = s->parameters[1].type;
    copy_place(s->l, bytes_at(s, type),
               is_composite(type) ? s->places[1] : value_place(type, s->a[1]));
    return NULL;
}

static struct place element_at(struct site *s, Value index)
{
    TypeRef element = s->object->element;
    return buffer_place(s->l, s->object, s->handle, index, element,
                        placement_for(s->l, element, FOR_STRUCTURED));
}

Value lower_load_element(struct site *s)
{
    Value value = give_place(s, element_at(s, s->a[0]));
    give_status(s, s->object->element, FOR_STRUCTURED);
    return value;
}

Value lower_measure_buffer(struct site *s)
{
    give(s, 0,
         operate_with(s->l, "resource.getdimensions.x", s->p->i32,
                      LIST(handle_in(s->l, s->handle))));
    if (s->count > 1)
        give(s, 1,
             u32(s->p, (uint32_t)size_of(s->p->module, type_in_buffer(s->l, s->object->element,
                                                                      FOR_STRUCTURED))));
    return NULL;
}

Value lower_count_elements(struct site *s)
{
    Value counter = s->l->s->is_for_vulkan ? member(s->p, s->handle, 1) : s->handle;
    Value index = operate_with(s->l, "resource.updatecounter", s->p->i32,
                               LIST(counter, integer(s->p->i8, *s->word == '+' ? 1 : -1)));
    TypeRef element = s->object->element;
    if (s->call->intrinsic->families & M_COUNTER)
        return index;
    if (!s->count)
        return give_place(s, element_at(s, index));
    copy_place(s->l, element_at(s, index),
               is_composite(element) ? s->places[0] : value_place(element, s->a[0]));
    return NULL;
}

static LLVMAtomicRMWBinOp atomic_operation(const char *word, bool is_signed)
{
    static const struct {
        const char *word;
        LLVMAtomicRMWBinOp on_unsigned, on_signed;
    } rows[] = {{"add", LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpAdd},
                {"and", LLVMAtomicRMWBinOpAnd, LLVMAtomicRMWBinOpAnd},
                {"or", LLVMAtomicRMWBinOpOr, LLVMAtomicRMWBinOpOr},
                {"xor", LLVMAtomicRMWBinOpXor, LLVMAtomicRMWBinOpXor},
                {"min", LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpMin},
                {"max", LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpMax}};
    EACH_ROW (row, rows)
        if (same_text(row->word, word))
            return is_signed ? row->on_signed : row->on_unsigned;
    return LLVMAtomicRMWBinOpXchg;
}

Value lower_atomic(struct site *s)
{
    const LLVMAtomicOrdering relaxed = LLVMAtomicOrderingMonotonic;
    struct pass *p = s->p;
    TypeRef type = s->parameters[1].type;
    Value pointer = atomic_pointer(s->l, s->object ? bytes_at(s, type) : s->places[0]);
    bool compares = same_text(s->word, "compare");
    if (!pointer) {
        cannot(s->l, s->call->at,
               "an atomic needs a whole number in groupshared memory or in a writable resource, or "
               "a texel of one lane");
        return NULL;
    }
    Value value = as_integer(p, s->a[1]);
    Value old =
        compares ? member(p,
                          LLVMBuildAtomicCmpXchg(p->builder, pointer, value, as_integer(p, s->a[2]),
                                                 relaxed, relaxed, false),
                          0)
                 : LLVMBuildAtomicRMW(p->builder,
                                      atomic_operation(s->word, scalar_is(type->scalar, SIGNED)),
                                      pointer, value, relaxed, false);
    give(s, 2 + compares, bitcast(p, old, LLVMTypeOf(s->a[1])));
    return NULL;
}
