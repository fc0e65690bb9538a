/* The values and pointers of inline SPIR-V. Whatever is no scalar or vector is one value of an
 * inline type there, which further inline instructions put together and take apart. */
#include "hlsl/lower/vulkan.h"

void spell_word(struct lowering *l, struct spelling *s, uint32_t word)
{
    PUSH(l->arena, s->instruction.operands, (struct inline_operand){INLINE_WORD, .word = word});
}

void spell_operand(struct lowering *l, struct spelling *s, struct inline_operand operand,
                   Value argument)
{
    PUSH(l->arena, s->instruction.operands, operand);
    if (argument)
        PUSH(l->arena, s->arguments, argument);
}

void spell_value(struct lowering *l, struct spelling *s, TypeRef type, Value value)
{
    spell_operand(
        l, s, (struct inline_operand){INLINE_VALUE, .is_signed = type && is_signed_number(type)},
        value);
}

Value call_spelled(struct lowering *l, struct spelling *s, Type result, enum inline_effects effects)
{
    static const char *const names[] = {"inline.pure", "inline.read", "inline"};
    Values arguments = {0};
    PUSH(l->arena, arguments, inline_instruction_node(l->p, &s->instruction));
    EACH (argument, s->arguments)
        PUSH(l->arena, arguments, *argument);
    return operate_with(l, names[effects], result, arguments.at, arguments.count);
}

Type composed_type(struct lowering *l, TypeRef type)
{
    return is_spirv_number(type) ? value_type_of(l, type) : spirv_type_for(l, type);
}

Value call_for_type(struct lowering *l, struct spelling *s, TypeRef result,
                    enum inline_effects effects)
{
    s->instruction.is_signed = is_signed_number(result);
    return call_spelled(l, s, composed_type(l, result), effects);
}

static uint32_t part_count(TypeRef type)
{
    if (type->kind == TYPE_STRUCT)
        return (uint32_t)type->record->slots.count;
    return type->kind == TYPE_ARRAY ? type->length : type->rows;
}

static struct place part_of(struct lowering *l, struct place whole, uint32_t index)
{
    return whole.type->kind == TYPE_STRUCT
               ? slot_place(l, whole, whole.type->record->slots.at[index])
               : element_place(l, whole, u32(l->p, index));
}

static Value cast(struct lowering *l, Value value, Type to)
{
    struct spelling s = {.instruction.opcode = SpvOpBitcast};
    spell_value(l, &s, NULL, value);
    return call_spelled(l, &s, to, IS_PURE);
}

Value composed(struct lowering *l, struct place place)
{
    TypeRef type = place.type;
    if (pointee_of(type))
        return cast(l, bitcast(l->p, read_place(l, place), LLVMVectorType(l->p->i32, 2)),
                    spirv_type_for(l, type));
    if (is_spirv_number(type) || (!is_composite(type) && !has_lanes(type)))
        return read_place(l, place);
    struct spelling s = {.instruction.opcode = SpvOpCompositeConstruct};
    for (uint32_t i = 0; i < part_count(type) && spend(l, 1); i++) {
        struct place part = part_of(l, place, i);
        spell_value(l, &s, part.type, composed(l, part));
    }
    return call_for_type(l, &s, type, IS_PURE);
}

struct place decomposed(struct lowering *l, TypeRef type, Value value)
{
    if (pointee_of(type))
        value = bitcast(l->p, cast(l, value, LLVMVectorType(l->p->i32, 2)), l->p->i64);
    if (type->kind == TYPE_OBJECT && !type->spirv)
        cannot(l, l->at, "inline SPIR-V cannot give a '%s'", spell_type(l->arena, type));
    if (!is_composite(type) && (type->kind != TYPE_MATRIX || is_spirv_number(type)))
        return value_place(type, value);
    struct place whole = new_temporary(l, type);
    for (uint32_t i = 0; i < part_count(type) && spend(l, 1); i++) {
        struct spelling s = {.instruction.opcode = SpvOpCompositeExtract};
        struct place part = part_of(l, whole, i);
        spell_value(l, &s, NULL, value);
        spell_word(l, &s, i);
        copy_place(l, part, decomposed(l, part.type, call_for_type(l, &s, part.type, IS_PURE)));
    }
    return whole;
}

/* A vector of one lane, or a matrix of one row, is that part itself. */
struct place step_through(struct lowering *l, struct place whole, TypeRef type, Value index)
{
    struct spelling s = {.instruction.opcode = SpvOpAccessChain};
    Type pointer = LLVMTypeOf(whole.base);
    Type wanted = spirv_type_for(l, type);
    struct place part = {AT_POINTER, type->plain, whole.base, .is_constant = whole.is_constant};
    if (wanted == inline_pointee(pointer))
        return part;
    spell_value(l, &s, NULL, whole.base);
    spell_value(l, &s, NULL, index);
    part.base =
        call_spelled(l, &s, inline_pointer_type(l, inline_storage_class(pointer), wanted), IS_PURE);
    return part;
}

static void spell_alignment(struct lowering *l, struct spelling *s, uint32_t alignment)
{
    if (!alignment)
        return;
    spell_word(l, s, SpvMemoryAccessAlignedMask);
    spell_word(l, s, alignment);
}

/* A copy takes booleans for words, so only the pointer tells. */
static bool points_to_truths(struct lowering *l, const struct place *place)
{
    return has_lanes(place->type) &&
           inline_pointee(LLVMTypeOf(place->base)) ==
               spirv_type_for(l, with_scalar(l->types, place->type, S_BOOL));
}

Value load_through(struct lowering *l, struct place place)
{
    bool has_truths = points_to_truths(l, &place);
    place.type = has_truths ? with_scalar(l->types, place.type, S_BOOL) : place.type;
    struct spelling s = {.instruction.opcode = SpvOpLoad};
    spell_value(l, &s, NULL, place.base);
    spell_alignment(l, &s, place.alignment);
    Value value = call_for_type(l, &s, place.type, ONLY_READS);
    value = read_place(l, decomposed(l, place.type, value));
    return has_truths ? resize(l->p, value, memory_type(l->p, LLVMTypeOf(value))) : value;
}

void store_through(struct lowering *l, struct place place, Value value)
{
    struct spelling s = {.instruction.opcode = SpvOpStore};
    if (points_to_truths(l, &place)) {
        place.type = with_scalar(l->types, place.type, S_BOOL);
        value = compare_to(l->p, LLVMIntNE, value, 0);
    }
    spell_value(l, &s, NULL, place.base);
    spell_value(l, &s, place.type, composed(l, value_place(place.type, value)));
    spell_alignment(l, &s, place.alignment);
    call_spelled(l, &s, l->p->void_type, MAY_DO_ANYTHING);
}
