/* Leaves only what LLVM 3.7 and the validator know: no poison, no newer attributes, flags or
 * metadata, nothing unused, and blocks in an order where definitions come first.
 * Needs operations lowered. Keeps source locations, for the errors of `dxil-verify`. */
#include "common/flow/flow_hints.h"
#include "dxil/other_metadata.h"
#include "dxil/passes.h"
#include "dxil/program/dx_ops.h"
#include "dxil/program/program.h"
#include "model/libraries.h"
#include "model/source.h"

#include <string.h>

/* Read from the operations, since this pass also runs where there is no metadata. */
static bool is_byte_address_buffer(const struct program *program, Value handle)
{
    if (opcode_called(handle) == OP_ANNOTATE_HANDLE && LLVMIsAConstant(operand(handle, 2))) {
        Value word = LLVMGetAggregateElement(operand(handle, 2), 0);
        return word && is_constant_int(word) && (constant_u32(word) & 0xFF) == KIND_RAW_BUFFER;
    }
    const struct record *record = record_of_handle(program, handle);
    return record && record->kind == KIND_RAW_BUFFER;
}

/* In a buffer's coordinate, dxil-spirv, and so Proton, takes `C - x` for `x - C`, and `x | C` and
 * `x ^ C` for `x + C`. */
static bool is_misread(struct pass *p, Value index)
{
    LLVMOpcode opcode = opcode_of(index);
    if (opcode == LLVMSub)
        return is_constant_int(operand(index, 0));
    if (opcode != LLVMOr && opcode != LLVMXor)
        return false;
    return is_constant_int(operand(index, 0)) ||
           (is_constant_int(operand(index, 1)) &&
            constant_u32(operand(index, 1)) >= ir_known_factor(p->module, operand(index, 0)));
}

/* It looks no further than the first sum. */
static void shield_coordinate(struct pass *p, Value user, unsigned position)
{
    while ((opcode_of(operand(user, position)) == LLVMShl ||
            opcode_of(operand(user, position)) == LLVMMul) &&
           is_constant_int(operand(operand(user, position), 1))) {
        user = operand(user, position);
        position = 0;
    }
    Value index = operand(user, position);
    build_before(p, user);
    if (is_misread(p, index))
        LLVMSetOperand(user, position, LLVMBuildAdd(p->builder, index, u32(p, 0), ""));
}

/* It has one coordinate, and promises no more alignment than that of words. */
static void prepare_byte_access(struct pass *p, Value call)
{
    enum dx_opcode opcode = opcode_called(call);
    unsigned last = operand_count(call) - 1;
    LLVMSetOperand(call, 3, LLVMGetUndef(p->i32));
    if ((opcode == OP_RAW_BUFFER_LOAD || opcode == OP_RAW_BUFFER_STORE) &&
        operand(call, last) == u32(p, 8))
        LLVMSetOperand(call, last, u32(p, 4));
}

static void prepare_coordinates(struct pass *p, const struct program *program, Value call)
{
    enum dx_opcode opcode = opcode_called(call);
    bool has_one = opcode == OP_BUFFER_LOAD || opcode == OP_BUFFER_STORE ||
                   opcode == OP_RAW_BUFFER_LOAD || opcode == OP_RAW_BUFFER_STORE;
    if (has_one && is_byte_address_buffer(program, operand(call, 1)))
        prepare_byte_access(p, call);
    for (unsigned i = 2;
         (has_one || opcode == OP_ATOMIC || opcode == OP_COMPARE_EXCHANGE) && i <= 3; i++)
        shield_coordinate(p, call, i + (opcode == OP_ATOMIC));
}

/* The validator refuses `undef` as an operand of anything but a phi or a call. */
static void define_operands(Value instruction)
{
    bool may_be_undefined = LLVMIsAPHINode(instruction) || LLVMIsACallInst(instruction);
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        Type type = LLVMTypeOf(operand(instruction, i));
        if (!LLVMIsUndef(operand(instruction, i)))
            continue;
        bool is_number = scalar_bits(type) && !is_vector(type);
        LLVMSetOperand(instruction, i,
                       is_number && !may_be_undefined ? LLVMConstNull(type) : LLVMGetUndef(type));
    }
}

/* This pass may run again on what it has made. */
static enum branch_hint any_branch_hint(struct pass *p, Value instruction)
{
    Value own = attached_metadata(instruction, CONTROL_FLOW_HINTS);
    if (!own)
        return branch_hint_of(p, instruction);
    Values operands = metadata_operands(p->arena, own);
    return branch_hint_numbered(instruction, metadata_number(operands, MIN(operands.count - 1, 2)));
}

/* Of all metadata, only these are kept, in the forms that the validator knows. */
static void translate_hints(struct pass *p, struct map *new_loops, Value instruction)
{
    enum branch_hint hint = any_branch_hint(p, instruction);
    enum loop_hint loop = loop_hint_of(p, instruction);
    Value old_loop = attached_metadata(instruction, LOOP_METADATA);
    Value precise = attached_metadata(instruction, PRECISE_METADATA);
    ir_clear_metadata(instruction);
    if (precise)
        attach_metadata(instruction, PRECISE_METADATA, precise);
    if (hint && condition_of(instruction))
        attach_metadata(
            instruction, CONTROL_FLOW_HINTS,
            self_referring_node(p, LIST(string_node(p, CONTROL_FLOW_HINTS), u32(p, hint))));
    if (!loop)
        return;
    const char *request = loop == KEEP_LOOP ? "llvm.loop.unroll.disable" : "llvm.loop.unroll.full";
    if (!map_get(new_loops, old_loop))
        map_put(p->arena, new_loops, old_loop,
                self_referring_node(p, LIST(node_of(p, LIST(string_node(p, request))))));
    attach_metadata(instruction, LOOP_METADATA, map_get(new_loops, old_loop));
}

static void prepare_instruction(struct pass *p, struct map *new_loops,
                                const struct program *program, Value instruction)
{
    define_operands(instruction);
    prepare_coordinates(p, program, instruction);
    translate_hints(p, new_loops, instruction);
    bool is_in_bounds =
        LLVMIsAGetElementPtrInst(instruction) && (p->is_step || LLVMIsInBounds(instruction));
    ir_clear_attributes(instruction);
    if (is_in_bounds)
        LLVMSetIsInBounds(instruction, true);
    if (LLVMIsALoadInst(instruction))
        LLVMSetVolatile(instruction, false);
}

typedef VEC(LLVMAttributeRef) Attributes;

static bool is_unvalidated(struct pass *p)
{
    Values nodes = named_metadata(p->arena, p->module, "dx.valver");
    return nodes.count && !metadata_number(metadata_operands(p->arena, nodes.at[0]), 0);
}

/* Attributes named "exp-..." are for experiments, which no validator sees. */
static Attributes experimental_attributes(struct pass *p, Value function)
{
    Attributes found = {0};
    unsigned count =
        is_unvalidated(p) ? LLVMGetAttributeCountAtIndex(function, LLVMAttributeFunctionIndex) : 0;
    LLVMAttributeRef *all = NEW(p->arena, LLVMAttributeRef, count);
    if (count)
        LLVMGetAttributesAtIndex(function, LLVMAttributeFunctionIndex, all);
    for (unsigned i = 0, length; i < count; i++)
        if (LLVMIsStringAttribute(all[i]) &&
            after_prefix(LLVMGetStringAttributeKind(all[i], &length), "exp-"))
            PUSH(p->arena, found, all[i]);
    return found;
}

static void prepare_function(struct pass *p, struct map *new_loops, const struct program *program,
                             Value function)
{
    static const char *const kept[] = {"nounwind", "noduplicate", "convergent", "noreturn"};
    bool has[COUNT(kept)];
    bool is_entry = !LLVMIsDeclaration(function) && stage_of(function) != STAGE_LIBRARY;
    enum memory_use memory = is_entry ? WRITES_MEMORY : ir_memory_use(function);
    for (size_t i = 0; i < COUNT(kept); i++)
        has[i] = has_attribute(function, kept[i]) && (i == 0 || LLVMIsDeclaration(function));
    const struct entry_attributes asked = entry_attributes(function);
    const char *denormals = asked.denormals ? format(p->arena, "%s", asked.denormals) : NULL;
    const Attributes experiments = experimental_attributes(p, function);
    bool is_outlined = !p->is_step && has_attribute(function, "noinline");
    ir_clear_attributes(function);
    EACH (attribute, experiments)
        LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, *attribute);
    if (is_outlined)
        add_attribute(function, "noinline", 0);
    if (asked.has_helpers_in_waves)
        LLVMAddTargetDependentFunctionAttr(function, HELPER_WAVES_ATTRIBUTE, "");
    if (denormals)
        LLVMAddTargetDependentFunctionAttr(function, DENORMALS_ATTRIBUTE, denormals);
    ir_set_memory_use(function, memory);
    for (size_t i = 0; i < COUNT(kept); i++)
        if (has[i])
            add_attribute(function, kept[i], 0);
    LLVMSetUnnamedAddress(function, LLVMNoUnnamedAddr);
    BlockInfos blocks = describe_blocks(p->arena, function);
    for (size_t i = 1; i < blocks.count; i++)
        LLVMMoveBasicBlockAfter(blocks.at[i].block, blocks.at[i - 1].block);
    EACH_IN_FUNCTION (instruction, function)
        prepare_instruction(p, new_loops, program, instruction);
}

static bool is_allowed(const char *name)
{
    return after_prefix(name, "dx.") || same_text(name, "llvm.ident") ||
           same_text(name, "llvm.module.flags") || same_text(name, "llvm.dbg.cu");
}

static void drop_named_metadata(struct pass *p)
{
    EACH_LINKED(LLVMNamedMDNodeRef, node, LLVMGetFirstNamedMetadata(p->module),
                LLVMGetNextNamedMetadata)
    {
        size_t length;
        const char *name = LLVMGetNamedMetadataName(node, &length);
        name = format(p->arena, "%.*s", (int)length, name);
        if (!is_allowed(name))
            ir_erase_named_metadata(p->module, name);
    }
}

static void drop_unused_globals(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    EACH_GLOBAL (global, p->module) {
        ir_remove_dead_constant_users(global);
        bool is_symbol = LLVMIsDeclaration(global) && LLVMIsGlobalConstant(global) &&
                         !LLVMGetPointerAddressSpace(LLVMTypeOf(global));
        if (!is_symbol && !LLVMGetFirstUse(global) && !after_prefix(name_of(global), "llvm."))
            LLVMDeleteGlobal(global);
    }
}

void prepare_for_writing(struct pass *p)
{
    struct program program = {0};
    if (is_lowered(p->module) && !read_program(p, &program))
        return;
    struct map *new_loops =
        NEW(p->arena, struct map, 1); /* From a loop's old node to its new one. */
    if (!p->is_step && !is_lowered(p->module))
        translate_module_metadata(p);
    run_stock(p, "function(dce)");
    EACH_FUNCTION (function, p->module)
        prepare_function(p, new_loops, &program, function);
    drop_named_metadata(p);
    drop_unused_globals(p);
    list_stated_types(p->module);
}
