#include "model/inline_spirv.h"

#include "model/handle_type.h"
#include "model/operations.h"

enum { OPCODE_SIZE_AND_ALIGNMENT = 3 };

static const char *const operand_words[] = {[INLINE_TEXT] = "text",
                                            [INLINE_TYPE_ID] = "type",
                                            [INLINE_VALUE] = "value",
                                            [INLINE_QUERY] = "query",
                                            [INLINE_REFERENCE] = "reference"};

bool is_inline_type(Type type)
{
    return is_target_type(type, INLINE_TYPE) &&
           LLVMGetTargetExtTypeNumIntParams(type) == OPCODE_SIZE_AND_ALIGNMENT;
}

bool is_inline_call(Value call)
{
    const struct operation *operation = operation_of(call);
    return operation && operation->spirv.kind == SPIRV_INLINE;
}

bool is_inline_variable(Value call)
{
    return is_inline_call(call) && operation_of(call)->spirv.number == SpvOpVariable;
}

static bool is_spirv_type_within(Type, unsigned *parts);

static bool is_type_operand(Type type, unsigned *parts)
{
    bool is_target = is_kind(type, LLVMTargetExtTypeKind);
    unsigned words = is_target ? LLVMGetTargetExtTypeNumIntParams(type) : 0;
    if (is_target_type(type, LITERAL_TYPE))
        return words;
    if (is_target_type(type, MEMBER_DECORATION_TYPE))
        return words >= 2;
    if (is_target_type(type, CONSTANT_TYPE))
        return words && LLVMGetTargetExtTypeNumTypeParams(type) == 1 &&
               is_spirv_type_within(LLVMGetTargetExtTypeTypeParam(type, 0), parts);
    return is_spirv_type_within(type, parts);
}

static bool is_spirv_type_within(Type type, unsigned *parts)
{
    struct handle_type handle;
    if (is_handle(type))
        return !decode_handle_type(type, &handle) &&
               (is_typed(handle.kind) || handle.kind == KIND_SAMPLER);
    if (!is_inline_type(type))
        return is_void(type) || (is_among(type, OF_I1 | OF_NUMBERS) && lane_count(type) <= 4 &&
                                 is_vector(type) == (lane_count(type) > 1));
    for (unsigned i = 0; i < LLVMGetTargetExtTypeNumTypeParams(type); i++)
        if (++*parts > MAX_INLINE_TYPE_PARTS ||
            !is_type_operand(LLVMGetTargetExtTypeTypeParam(type, i), parts))
            return false;
    return inline_opcode_of(type) && inline_opcode_of(type) <= SpvOpCodeMask;
}

bool is_spirv_type(Type type)
{
    return is_spirv_type_within(type, &(unsigned){0});
}

uint32_t inline_opcode_of(Type type)
{
    return is_inline_type(type) ? LLVMGetTargetExtTypeIntParam(type, 0) : 0;
}

Type inline_pointee(Type type)
{
    bool is_pointer_type = inline_opcode_of(type) == SpvOpTypePointer &&
                           LLVMGetTargetExtTypeNumTypeParams(type) == 2 &&
                           is_target_type(LLVMGetTargetExtTypeTypeParam(type, 0), LITERAL_TYPE);
    return is_pointer_type ? LLVMGetTargetExtTypeTypeParam(type, 1) : NULL;
}

uint32_t inline_storage_class(Type pointer)
{
    return LLVMGetTargetExtTypeIntParam(LLVMGetTargetExtTypeTypeParam(pointer, 0), 0);
}

static bool is_word(Value value)
{
    return value && is_constant_int(value) && integer_width(LLVMTypeOf(value)) == 32;
}

static Values parts_of(struct arena *arena, Value node)
{
    return node && LLVMIsAMDNode(node) ? metadata_operands(arena, node) : (Values){0};
}

static bool has_detail(enum inline_operand_kind kind)
{
    return kind != INLINE_VALUE && kind != INLINE_QUERY;
}

static bool read_operand(struct arena *arena, Value node, struct inline_operand *out)
{
    if (is_word(node)) {
        *out = (struct inline_operand){INLINE_WORD, .word = constant_u32(node)};
        return true;
    }
    Values parts = parts_of(arena, node);
    *out = (struct inline_operand){0};
    for (unsigned kind = INLINE_TEXT; parts.count && kind < COUNT(operand_words); kind++)
        if (same_text(metadata_text(arena, parts.at[0]), operand_words[kind]))
            out->kind = kind;
    size_t needed = 1 + has_detail(out->kind);
    if (!out->kind || parts.count < needed)
        return false;
    out->is_signed =
        parts.count > needed && same_text(metadata_text(arena, parts.at[needed]), "signed");
    if (out->kind == INLINE_TEXT)
        out->text = metadata_text(arena, parts.at[1]);
    else if (has_detail(out->kind) && parts.at[1] && LLVMIsAConstant(parts.at[1]))
        out->type = LLVMTypeOf(parts.at[1]);
    return parts.count == needed + out->is_signed &&
           (out->type || out->text || !has_detail(out->kind));
}

bool read_inline_instruction(struct arena *arena, Value call, struct inline_instruction *out)
{
    enum { OPCODE, SET, SIGN, OPERANDS };
    Values parts = is_inline_call(call) && !is_inline_variable(call)
                       ? parts_of(arena, operand(call, 0))
                       : (Values){0};
    if (parts.count < OPERANDS || !is_word(parts.at[OPCODE]))
        return false;
    *out = (struct inline_instruction){
        constant_u32(parts.at[OPCODE]), metadata_text(arena, parts.at[SET]),
        .is_signed = same_text(metadata_text(arena, parts.at[SIGN]), "signed")};
    unsigned position = 1;
    for (size_t i = OPERANDS; i < parts.count; i++) {
        struct inline_operand each;
        if (!read_operand(arena, parts.at[i], &each))
            return false;
        each.word = each.kind >= INLINE_VALUE ? position++ : each.word;
        PUSH(arena, out->operands, each);
    }
    return position == operand_count(call) && (*out->set || out->opcode <= SpvOpCodeMask);
}

static Value operand_node(struct pass *p, const struct inline_operand *each)
{
    if (each->kind == INLINE_WORD)
        return u32(p, each->word);
    Value parts[3] = {string_node(p, operand_words[each->kind])};
    size_t count = 1;
    if (has_detail(each->kind))
        parts[count++] = each->text ? string_node(p, each->text) : LLVMGetPoison(each->type);
    if (each->is_signed)
        parts[count++] = string_node(p, "signed");
    return node_of(p, parts, count);
}

Value inline_instruction_node(struct pass *p, const struct inline_instruction *instruction)
{
    Values parts = {0};
    PUSH(p->arena, parts, u32(p, instruction->opcode));
    PUSH(p->arena, parts, string_node(p, instruction->set ? instruction->set : ""));
    PUSH(p->arena, parts, string_node(p, instruction->is_signed ? "signed" : ""));
    EACH (each, instruction->operands)
        PUSH(p->arena, parts, operand_node(p, each));
    return node_of(p, parts.at, parts.count);
}

static bool read_decoration(struct arena *arena, Value node, struct inline_decoration *out)
{
    *out = (struct inline_decoration){.operands = parts_of(arena, node)};
    out->has_ids =
        out->operands.count && same_text(metadata_text(arena, out->operands.at[0]), "id");
    out->operands.at += out->has_ids;
    out->operands.count -= out->has_ids;
    EACH (each, out->operands) {
        bool is_text = *each && LLVMIsAMDString(*each);
        out->has_text |= is_text;
        if (!is_text && !is_word(*each))
            return false;
    }
    return out->operands.count && is_word(out->operands.at[0]) && !(out->has_ids && out->has_text);
}

bool read_inline_decorations(struct arena *arena, Value node, size_t first, InlineDecorations *out)
{
    Values parts = parts_of(arena, node);
    for (size_t i = first; i < parts.count; i++) {
        struct inline_decoration each;
        if (!read_decoration(arena, parts.at[i], &each))
            return false;
        PUSH(arena, *out, each);
    }
    return node && LLVMIsAMDNode(node) && parts.count >= first;
}
