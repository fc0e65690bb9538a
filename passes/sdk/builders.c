/* What a user's pass builds that LLVM-C has no short way to. */
#include "model/texture_call.h"
#include "sdk/session.h"

static bool is_placed(Value value)
{
    return value && LLVMIsAInstruction(value) && LLVMGetInstructionParent(value);
}

void sp_position_before(struct sp_pass *pass, Value instruction)
{
    if (REQUIRE(pass, is_placed(instruction), "an instruction"))
        (LLVMIsAPHINode(instruction) ? build_after : build_before)(session_of(pass)->p,
                                                                   instruction);
}

void sp_position_after(struct sp_pass *pass, Value instruction)
{
    if (REQUIRE(pass, is_placed(instruction) && LLVMGetNextInstruction(instruction),
                "an instruction that does not end its block"))
        build_after(session_of(pass)->p, instruction);
}

static Value call_named(struct pass *p, const char *name, Type result, const Value *arguments,
                        size_t count)
{
    const char *full = after_prefix(name, "llvm.")
                           ? name
                           : format(p->arena, "llvm.%s.%s", p->plugin->dialect, name);
    Value call = ir_call_intrinsic(p->builder, full, result, arguments, count);
    if (call)
        return call;
    Text types = {0};
    for (size_t i = 0; i < count; i++)
        append(p->arena, &types, "%s%s", i ? ", " : "",
               type_text(p->arena, LLVMTypeOf(arguments[i])));
    return fail(p, LLVMGetBasicBlockParent(LLVMGetInsertBlock(p->builder)),
                "there is no intrinsic %s that takes (%s) and gives %s", quoted(p->arena, full),
                count ? types.at : "", type_text(p->arena, result));
}

Value sp_build_operation(struct sp_pass *pass, const char *name, Type result,
                         const Value *arguments, size_t count)
{
    struct pass *p = session_of(pass)->p;
    Value call = NULL;
    if (REQUIRE(pass, LLVMGetInsertBlock(p->builder), A_POSITION) &&
        REQUIRE(pass, pass->target || after_prefix(name, "llvm."), "a triple for DXIL or SPIR-V"))
        call = call_named(p, name, result, arguments, count);
    return call ? call : LLVMGetPoison(is_void(result) ? p->i1 : result);
}

/* Leaves the builder at the start of the block after the branch. */
static void branch_around(struct pass *p, Value instruction, Value last, Value condition)
{
    Block head = LLVMGetInstructionParent(instruction);
    Block tail = ir_split_block(LLVMGetNextInstruction(last));
    build_before(p, instruction);
    build_at_end(p, head);
    LLVMBuildBr(p->builder, tail);
    Block body = ir_split_block(instruction);
    build_at_end(p, head);
    LLVMBuildCondBr(p->builder, condition, body, tail);
    build_before(p, LLVMGetFirstInstruction(tail));
}

static void merge_result(struct pass *p, Value result, Block skipping, Value otherwise)
{
    Block block = LLVMGetInstructionParent(result);
    Values users = users_of(p->arena, result);
    Value phi = NULL;
    EACH (user, users) {
        if (LLVMGetInstructionParent(*user) == block)
            continue;
        if (!phi) {
            phi = LLVMBuildPhi(p->builder, LLVMTypeOf(result), "");
            add_incoming(phi, result, block);
            add_incoming(phi, otherwise ? otherwise : LLVMConstNull(LLVMTypeOf(result)), skipping);
        }
        for (unsigned i = 0; i < operand_count(*user); i++)
            if (operand(*user, i) == result)
                LLVMSetOperand(*user, i, phi);
    }
}

/* A status can only be had of a lane that comes straight from its load, so both go with the load.
 */
static Values with_status_queries(struct pass *p, Value instruction)
{
    Values group = {0};
    PUSH(p->arena, group, instruction);
    Values queries = calls_to(p->arena, p->module, "resource.is.mapped");
    EACH (query, queries) {
        if (!is_operation(*query) || texel_source(operand(*query, 0)) != instruction)
            continue;
        build_after(p, group.at[group.count - 1]);
        Value lane = operand(*query, 0);
        if (lane != instruction)
            PUSH(p->arena, group, lane = copy_instruction(p, lane));
        LLVMSetOperand(*query, 0, lane);
        LLVMInstructionRemoveFromParent(*query);
        build_after(p, group.at[group.count - 1]);
        LLVMInsertIntoBuilder(p->builder, *query);
        PUSH(p->arena, group, *query);
    }
    return group;
}

static bool can_be_skipped(Value instruction)
{
    Type type = is_placed(instruction) ? LLVMTypeOf(instruction) : NULL;
    return type && LLVMGetNextInstruction(instruction) && !LLVMIsAPHINode(instruction) &&
           !is_handle(type) && !is_kind(type, LLVMTokenTypeKind);
}

void sp_run_only_if(struct sp_pass *pass, Value instruction, Value condition, Value otherwise)
{
    struct pass *p = session_of(pass)->p;
    if (!REQUIRE(pass, can_be_skipped(instruction),
                 "an instruction that is no phi, ends no block, and gives no handle or token") ||
        !REQUIRE(pass, condition && LLVMTypeOf(condition) == p->i1, "a condition of type i1") ||
        !REQUIRE(pass, !otherwise || LLVMTypeOf(otherwise) == LLVMTypeOf(instruction),
                 "null or a value of the instruction's type"))
        return;
    if (condition == integer(p->i1, 1)) {
        build_after(p, instruction);
        return;
    }
    Block head = LLVMGetInstructionParent(instruction);
    Values group = with_status_queries(p, instruction);
    branch_around(p, instruction, group.at[group.count - 1], condition);
    EACH (each, group)
        merge_result(p, *each, head, *each == instruction ? otherwise : NULL);
}
