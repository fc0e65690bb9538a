/* Memory at buffer device addresses. It is laid out as the element of a structured buffer. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/vulkan.h"

enum { DEFAULT_ALIGNMENT = 4, MAX_ALIGNMENT = 1 << 16 };

struct place place_at_address(struct lowering *l, TypeRef type, Value address, uint32_t alignment)
{
    Type pointer = LLVMPointerTypeInContext(l->p->context, DEVICE_SPACE);
    /* Nothing declares the layout of a matrix that lies in no struct, so DXC's goes by rows. */
    if (innermost_element(type)->kind == TYPE_MATRIX && !(type->modifiers & ORIENTATIONS))
        type = with_modifiers(l->types, type, IS_ROW_MAJOR);
    return (struct place){AT_BUFFER, type->plain, convert(l->p, LLVMIntToPtr, address, pointer),
                          .placement = placement_for(l, type, FOR_STRUCTURED),
                          .alignment = MIN(alignment, MAX_ALIGNMENT)};
}

bool is_at_address(const struct place *place)
{
    return place->kind == AT_BUFFER &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(place->base)) == DEVICE_SPACE;
}

/* What lies at an address may overlap any part of a buffer, so it is read whole before a write. */
struct place apart_from(struct lowering *l, struct place place, const struct place *other)
{
    bool may_overlap = place.kind == AT_BUFFER && other->kind == AT_BUFFER &&
                       (is_at_address(&place) || is_at_address(other));
    return may_overlap && is_composite(place.type) ? copied(l, place) : place;
}

struct place with_inline_pointer(struct lowering *l, struct place place)
{
    struct spelling cast = {.instruction.opcode = SpvOpBitcast};
    Value address = convert(l->p, LLVMPtrToInt, place.base, l->p->i64);
    spell_operand(l, &cast, (struct inline_operand){.kind = INLINE_VALUE},
                  bitcast(l->p, address, LLVMVectorType(l->p->i32, 2)));
    Type pointer =
        inline_pointer_type(l, SpvStorageClassPhysicalStorageBuffer, spirv_type_for(l, place.type));
    return (struct place){AT_POINTER, place.type, call_spelled(l, &cast, pointer, IS_PURE),
                          .alignment = place.alignment ? place.alignment
                                                       : (uint32_t)place.placement->alignment};
}

/* Unless it is stated, no more is assumed than the type needs. */
static struct place accessed_place(struct site *s, TypeRef type, size_t position)
{
    Expr stated = position < s->count ? s->call->operands.at[position] : NULL;
    uint64_t alignment =
        MIN(placement_for(s->l, type, FOR_STRUCTURED)->alignment, DEFAULT_ALIGNMENT);
    if (type->plain->holds_objects)
        alignment = DEFAULT_ALIGNMENT;
    if (stated)
        alignment = stated->value ? stated->value->bits : 0;
    if (!alignment || alignment & (alignment - 1))
        cannot(s->l, s->call->at, "an alignment must be a constant power of two");
    return place_at_address(s->l, type, s->a[0], (uint32_t)alignment);
}

Value lower_load_at_address(struct site *s)
{
    struct place place = accessed_place(s, s->parameters[s->count].type, 1);
    if (!is_composite(place.type))
        return read_place(s->l, place);
    s->result = copied(s->l, place);
    return NULL;
}

Value lower_store_at_address(struct site *s)
{
    TypeRef type = s->parameters[1].type;
    struct place to = accessed_place(s, type, 2);
    copy_place(s->l, to,
               is_composite(type) ? apart_from(s->l, s->places[1], &to)
                                  : value_place(type, s->a[1]));
    return NULL;
}
