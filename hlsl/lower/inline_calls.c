/* Calls of functions that stand for an instruction or an execution mode of SPIR-V. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/vulkan.h"

/* A thread's own value that the instruction sees in a variable made for the call. */
struct loan {
    struct place owner;
    Value variable;
};

struct instruction_call {
    struct spelling spelling;
    VEC(struct loan) loans;
    bool gives_pointer, has_reference;
};

/* Whether the result depends only on the operands. Any other instruction stays where it is, and
 * among the threads that reach it. */
static bool is_pure(const struct inline_instruction *instruction)
{
    enum { FIRST_INTERPOLATION = 76, LAST_INTERPOLATION = 78 };
    static const struct {
        SpvOp first, last;
    } pure[] = {{SpvOpConstantTrue, SpvOpConstantNull},
                {SpvOpVectorExtractDynamic, SpvOpTranspose},
                {SpvOpConvertFToU, SpvOpBitCount}};
    uint32_t opcode = instruction->opcode;
    if (*instruction->set)
        return same_text(instruction->set, "GLSL.std.450") &&
               (opcode < FIRST_INTERPOLATION || opcode > LAST_INTERPOLATION);
    EACH_ROW (range, pure)
        if (opcode >= range->first && opcode <= range->last)
            return true;
    return false;
}

static void spell_literal(struct lowering *l, struct spelling *s, Expr constant)
{
    uint32_t words[2];
    for (unsigned i = 0, count = literal_words(l, constant, words); i < count; i++)
        spell_word(l, s, words[i]);
}

static void spell_pointer(struct lowering *l, struct spelling *s, TypeRef type, Value pointer)
{
    spell_operand(l, s,
                  (struct inline_operand){INLINE_REFERENCE, .type = composed_type(l, type),
                                          .is_signed = is_signed_number(type)},
                  pointer);
}

/* Whether its pointer in the IR leads to just the value that SPIR-V has for it. */
static bool lies_as_in_spirv(const struct place *place)
{
    TypeRef type = place->type;
    if ((place->kind != AT_MEMORY && place->kind != AT_BUFFER) || place->whole || place->bit_field)
        return false;
    if (type->spirv)
        return place->kind == AT_MEMORY;
    return is_spirv_number(type) && type->kind != TYPE_MATRIX && type->scalar != S_BOOL &&
           (!place->placement || type->columns == 1 ||
            place->placement->lane_stride == scalar_rows[type->scalar].bits / 8);
}

static bool is_own_memory(const struct place *place)
{
    return place->kind == AT_VALUE || place->kind == AT_RAY_DATA ||
           (place->kind == AT_MEMORY &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(place->base)) != SHARED_SPACE);
}

static void spell_reference(struct lowering *l, struct instruction_call *call, Expr argument)
{
    struct place place = addressed_lane(l, lower_place(l, argument));
    TypeRef type = place.type;
    bool is_lent =
        is_own_memory(&place) && !call->gives_pointer && !(type->spirv && place.kind == AT_MEMORY);
    call->has_reference = true;
    if (type->spirv && is_at_address(&place))
        place = with_inline_pointer(l, place);
    if (place.kind == AT_POINTER && !place.whole && !place.bit_field) {
        spell_value(l, &call->spelling, NULL, place.base);
    } else if (type->kind == TYPE_OBJECT && type->object->methods & M_RAY_QUERY) {
        spell_operand(l, &call->spelling, (struct inline_operand){.kind = INLINE_QUERY},
                      read_place(l, place));
    } else if (type->kind == TYPE_OBJECT && !type->spirv) {
        Value handle = handle_in(l, read_place(l, place));
        spell_operand(l, &call->spelling,
                      (struct inline_operand){INLINE_REFERENCE, .type = LLVMTypeOf(handle)},
                      handle);
    } else if (is_lent || place.kind == AT_VALUE) {
        struct loan loan = {place, new_local(l, composed_type(l, type))};
        store(l->p, composed(l, place), loan.variable);
        spell_pointer(l, &call->spelling, type, loan.variable);
        if (!argument->is_read_only)
            PUSH(l->arena, call->loans, loan);
    } else if (lies_as_in_spirv(&place)) {
        spell_pointer(l, &call->spelling, type, place.base);
    } else {
        cannot(l, argument->at,
               "this '%s' has no pointer in SPIR-V; take the reference of a scalar or a vector "
               "that lies whole in a buffer or a variable",
               spell_type(l->arena, type));
    }
}

static void spell_argument(struct lowering *l, struct instruction_call *call, Expr argument,
                           const struct label *parameter)
{
    require(l, parameter->annotations);
    if (annotation_of(parameter->annotations, A_LITERAL))
        spell_literal(l, &call->spelling, argument);
    else if (annotation_of(parameter->annotations, A_REFERENCE))
        spell_reference(l, call, argument);
    else if (argument->kind == E_STRING)
        spell_operand(l, &call->spelling,
                      (struct inline_operand){INLINE_TEXT, .text = argument->text}, NULL);
    else
        spell_value(l, &call->spelling, argument->type,
                    composed(l, is_composite(argument->type)
                                    ? lower_place(l, argument)
                                    : value_place(argument->type, lower_value(l, argument))));
}

struct place lower_instruction(struct lowering *l, Expr e)
{
    const struct function *f = e->function;
    const struct annotation *named = annotation_of(f->result.annotations, A_INSTRUCTION);
    require(l, f->result.annotations);
    lose_decorations_of(l, f);
    if (!named)
        return value_place(l->types->nothing, NULL);
    struct instruction_call call = {.spelling.instruction = {(uint32_t)named->numbers[0],
                                                             .set = named->text ? named->text : ""},
                                    .gives_pointer = e->type->spirv &&
                                                     e->type->spirv->opcode == SpvOpTypePointer};
    if (!named->text && named->numbers[0] > SpvOpCodeMask)
        cannot(l, named->at, "an opcode has at most 16 bits");
    if (f->type_operand)
        spell_operand(
            l, &call.spelling,
            (struct inline_operand){INLINE_TYPE_ID, .type = spirv_type_for(l, f->type_operand)},
            NULL);
    bool takes_pointer = false;
    for (size_t i = 0; i < f->parameters.count; i++) {
        Expr argument = e->operands.at[i + (f->self != NULL)];
        takes_pointer |= argument->type->spirv && argument->type->spirv->opcode == SpvOpTypePointer;
        spell_argument(l, &call, argument, &f->parameters.at[i]->label);
    }
    locate(l, e->at);
    bool has_no_effects = !call.has_reference && !takes_pointer && e->type->kind != TYPE_VOID &&
                          is_pure(&call.spelling.instruction);
    Value result =
        call_for_type(l, &call.spelling, e->type, has_no_effects ? IS_PURE : MAY_DO_ANYTHING);
    EACH (loan, call.loans)
        copy_place(l, loan->owner,
                   decomposed(l, loan->owner.type,
                              load(l->p, LLVMGetAllocatedType(loan->variable), loan->variable)));
    struct place given = decomposed(l, e->type, result);
    if (!(f->result.modifiers & IS_PRECISE) || !e->type->holds_numbers)
        return given;
    struct place kept = new_temporary(l, e->type);
    kept.is_precise = true;
    copy_place(l, kept, given);
    return kept;
}

Value lower_execution_mode(struct site *s)
{
    bool takes_ids = same_text(s->word, "ids");
    struct spelling mode = {.instruction.opcode =
                                takes_ids ? SpvOpExecutionModeId : SpvOpExecutionMode};
    for (size_t i = 0; i < s->count; i++) {
        Expr argument = s->call->operands.at[i];
        bool is_specialized = takes_ids && i && argument->kind == E_VARIABLE &&
                              argument->variable->storage == IN_SPECIALIZATION;
        if ((!argument->value && !is_specialized) || argument->type->leaves != 1)
            cannot(s->l, argument->at, "an operand of an execution mode must be a constant scalar");
        else if (takes_ids && i)
            spell_value(s->l, &mode, argument->type, s->a[i]);
        else
            spell_literal(s->l, &mode, argument);
    }
    call_spelled(s->l, &mode, s->p->void_type, MAY_DO_ANYTHING);
    return NULL;
}
