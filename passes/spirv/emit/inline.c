/* The instructions and variables that the IR spells out. */
#include "spirv/emit/inline.h"

#include "spirv/emit/pointers.h"
#include "spirv/emit/rays.h"

static Id handle_operand(struct emitter *e, Value handle, bool is_reference)
{
    struct descriptor_use use = use_whole_descriptor(e, handle);
    return is_reference ? descriptor_pointer(e, use, 0, NULL, 0) : load_descriptor(e, use);
}

static uint32_t operand_word(struct emitter *e, Value call, const struct inline_operand *each)
{
    if (each->kind == INLINE_WORD)
        return each->word;
    if (each->kind == INLINE_TYPE_ID)
        return spv_value_type(e->module, each->type, each->is_signed);
    Value given = operand(call, each->word);
    if (each->kind == INLINE_QUERY)
        return pointer_to_query(e, given);
    if (is_handle(LLVMTypeOf(given)))
        return handle_operand(e, given, each->kind == INLINE_REFERENCE);
    return each->kind == INLINE_REFERENCE ? pointer_as(e, given, each->type, each->is_signed).id
                                          : value_with_sign(e, given, each->is_signed);
}

static void add_operands(struct emitter *e, Value call, const struct inline_instruction *source,
                         Code *operands)
{
    EACH (each, source->operands) {
        if (each->kind == INLINE_TEXT) {
            spv_put_text(e->module, operands, each->text);
            continue;
        }
        uint32_t word = operand_word(e, call, each);
        PUSH(e->arena, *operands, word);
    }
}

/* So that a complaint of the validator can be traced to the call. */
static void record(struct emitter *e, Value call, SpvOp opcode, Id type, Id result, Code operands)
{
    struct inline_words made = {.call = call};
    if (result)
        spv_put_result(e->module, &made.words, opcode, type, result, operands.at, operands.count);
    else
        spv_put(e->module, &made.words, opcode, operands.at, operands.count);
    PUSH(e->arena, e->module->inlined, made);
}

static void emit_mode(struct emitter *e, Value call, const struct inline_instruction *source)
{
    Code operands = {0};
    PUSH(e->arena, operands, e->function_id);
    add_operands(e, call, source, &operands);
    if (!is_entry_point(e->function) || operands.count < 2 || operands.at[1] > LAST_ENUMERANT) {
        fail(e->pass, call, "an execution mode needs a number of SPIR-V's, and an entry point");
        return;
    }
    require_for_mode(e->module, operands.at[1]);
    spv_put(e->module, &e->module->inline_modes, source->opcode, operands.at, operands.count);
    record(e, call, source->opcode, 0, 0, operands);
}

static bool can_be_contracted(Value call, SpvOp opcode)
{
    return !integer_width(scalar_of(LLVMTypeOf(call))) &&
           ((opcode >= SpvOpFNegate && opcode <= SpvOpDot) || opcode == SpvOpExtInst);
}

static Id put_instruction(struct emitter *e, Value call, SpvOp opcode, Id type, Code operands)
{
    if (!type) {
        emit_statement(e, opcode, operands.at, operands.count);
        return 0;
    }
    if (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantNull)
        return spv_constant(e->module, opcode, type, operands.at, operands.count);
    if (opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstantOp)
        return spv_own_global(e->module, opcode, type, operands.at, operands.count);
    if (operation_of(call)->effects == READS_STATE)
        return emit_in_block(e, opcode, type, operands.at, operands.count);
    if (operation_of(call)->effects != WRITES_STATE)
        return (can_be_contracted(call, opcode) ? emit_arithmetic : emit_pure)(
            e, opcode, type, operands.at, operands.count);
    e->writes++;
    return emit(e, opcode, type, operands.at, operands.count);
}

static void emit_instruction(struct emitter *e, Value call, const struct inline_instruction *source)
{
    Type type = LLVMTypeOf(call);
    bool is_signed = source->is_signed && integer_width(type) > 1;
    Code operands = {0};
    if (*source->set) {
        PUSH(e->arena, operands, spv_import(e->module, source->set));
        PUSH(e->arena, operands, source->opcode);
    }
    add_operands(e, call, source, &operands);
    require_for_instruction(e->module, source);
    SpvOp opcode = *source->set ? SpvOpExtInst : source->opcode;
    Id result_type =
        is_void(type) && !*source->set ? 0 : spv_value_type(e->module, type, is_signed);
    if (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor && integer_width(type) == 64)
        spv_require(e->module, SpvCapabilityInt64Atomics);
    Id id = put_instruction(e, call, opcode, result_type, operands);
    result_of(e, call)->number = (struct number){id, type, is_signed};
    record(e, call, opcode, result_type, id, operands);
}

/* The emitter may have said the same for reasons of its own. */
static bool is_decorated(const struct spv_module *m, Code operands, size_t compared)
{
    Code all = m->sections[ANNOTATIONS];
    uint32_t first = (uint32_t)(operands.count + 1) << SpvWordCountShift | SpvOpDecorate;
    for (size_t at = 0; !m->is_too_long && at < all.count; at += all.at[at] >> SpvWordCountShift)
        if (all.at[at] == first &&
            !memcmp(all.at + at + 1, operands.at, compared * sizeof *operands.at))
            return true;
    return false;
}

static void decorate(struct emitter *e, Id target, const struct inline_decoration *decoration)
{
    struct spv_module *m = e->module;
    Code operands = {0};
    PUSH(e->arena, operands, target);
    EACH (each, decoration->operands) {
        if (LLVMIsAMDString(*each)) {
            spv_put_text(m, &operands, metadata_text(e->arena, *each));
            continue;
        }
        bool is_id = decoration->has_ids && each != decoration->operands.at;
        uint32_t word = is_id ? spv_word(m, constant_u32(*each)) : constant_u32(*each);
        PUSH(e->arena, operands, word);
    }
    if (decoration->has_text && m->minor < 4)
        spv_require_extension(m, "SPV_GOOGLE_hlsl_functionality1");
    m->has_inline_decorations = true;
    if (decoration->has_ids || decoration->has_text)
        spv_put(m, &m->sections[ANNOTATIONS],
                decoration->has_ids ? SpvOpDecorateId : SpvOpDecorateString, operands.at,
                operands.count);
    else if (!is_decorated(m, operands, 2))
        spv_decorate(m, operands.at, operands.count);
    else if (!is_decorated(m, operands, operands.count))
        fail(e->pass, NULL,
             "the inline decoration %u contradicts one that its variable already has, such as a "
             "binding or a location",
             operands.at[1]);
}

void decorate_inline(struct emitter *e, Id target, InlineDecorations decorations)
{
    EACH (each, decorations)
        decorate(e, target, each);
}

void decorate_element(struct emitter *e, const struct element *element, Id variable,
                      SpvStorageClass class)
{
    Values nodes = named_metadata(e->arena, e->pass->module, DECORATIONS_METADATA);
    InlineDecorations decorations = {0};
    if (element->decorations > nodes.count ||
        !read_inline_decorations(e->arena, nodes.at[element->decorations - 1], 0, &decorations))
        fail(e->pass, NULL, "the semantic '%s' names no well-formed node of !" DECORATIONS_METADATA,
             element->name);
    if (element->built_in != NO_BUILT_IN)
        require_for_built_in(e, element->built_in, class);
    decorate_inline(e, variable, decorations);
}

static SpvBuiltIn built_in_among(InlineDecorations decorations)
{
    EACH (each, decorations)
        if (constant_u32(each->operands.at[0]) == SpvDecorationBuiltIn &&
            each->operands.count == 2 && !each->has_text)
            return constant_u32(each->operands.at[1]);
    return SpvBuiltInMax;
}

/* A built-in of plain numbers is the one that the rest of the shader may use too, since an entry
 * point can list it only once. */
static Id emit_declared_variable(struct emitter *e, Value call)
{
    Type pointee = inline_pointee(LLVMTypeOf(call));
    SpvStorageClass class = inline_storage_class(LLVMTypeOf(call));
    InlineDecorations decorations = {0};
    read_inline_decorations(e->arena, operand(call, 0), 1, &decorations);
    SpvBuiltIn name = built_in_among(decorations);
    if (name != SpvBuiltInMax)
        require_for_built_in(e, name, class);
    const void *key = node_of(e->pass, LIST(operand(call, 0), LLVMGetPoison(LLVMTypeOf(call))));
    Id id = name != SpvBuiltInMax && decorations.count == 1 && scalar_bits(pointee) &&
                    class == SpvStorageClassInput
                ? built_in_variable(e, name, pointee, class)
                : known_variable(e, key, class);
    if (!id) {
        id = new_global_variable(
            e, key, class, type_of(e, pointee), 0,
            metadata_text(e->arena, metadata_operands(e->arena, operand(call, 0)).at[0]));
        decorate_inline(e, id, decorations);
    }
    record(e, call, SpvOpVariable, type_of(e, LLVMTypeOf(call)), id,
           (Code){(uint32_t[]){class}, 1, 0});
    return id;
}

Id emit_inline(struct emitter *e, Value call)
{
    struct inline_instruction source;
    if (!read_inline_instruction(e->arena, call, &source))
        return emit_declared_variable(e, call);
    if (!*source.set &&
        (source.opcode == SpvOpExecutionMode || source.opcode == SpvOpExecutionModeId))
        emit_mode(e, call, &source);
    else
        emit_instruction(e, call, &source);
    return 0;
}
