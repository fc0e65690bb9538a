/* In `while (...) { if (c) { wave(); break; } }` the call cannot reach the loop's header, so to
 * the CFG it lies after the loop, among the threads of all iterations. Its token says otherwise.
 * A branch to the header that is never taken makes the CFG agree. */
#include "common/flow/convergence.h"

#include "common/flow/flow_hints.h"
#include "common/flow/wave_loops.h"
#include "model/operations.h"

#define TOKEN_PREFIX "llvm.experimental.convergence."

static bool makes_token(Value instruction)
{
    return after_prefix(callee_name(instruction), TOKEN_PREFIX);
}

bool has_convergence_tokens(struct pass *p)
{
    return calls_to(p->arena, p->module, TOKEN_PREFIX).count;
}

static Value token_of(Value call)
{
    for (int i = (int)operand_count(call); i + 1 < LLVMGetNumOperands(call); i++)
        if (makes_token(operand(call, (unsigned)i)))
            return operand(call, (unsigned)i);
    return NULL;
}

/* Going backwards, each call is still in the block that `blocks` describes. What follows the call
 * stays outside: inlining may have joined it to the code after the loop. */
static void extend_loops(struct pass *p, Value function, Values calls)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    struct map nodes = loop_nodes(p, blocks, &info_of);
    struct map done = {0}; /* From a block to the token last handled in it. */
    for (size_t i = calls.count; i--;) {
        Value call = calls.at[i];
        const struct block_info *block = map_get(&info_of, LLVMGetInstructionParent(call));
        if (!block || !is_wave_operation(call) || map_get(&done, block) == token_of(call))
            continue;
        map_put(p->arena, &done, block, token_of(call));
        for (Value token = token_of(call); token; token = token_of(token)) {
            const struct block_info *heart = map_get(&info_of, LLVMGetInstructionParent(token));
            if (heart && heart->loop == heart->block && token_of(token) &&
                !is_in_loop(&info_of, block->block, heart->block))
                branch_back(p, LLVMGetNextInstruction(call), heart->block,
                            map_get(&nodes, heart->block));
        }
    }
}

static Value new_heart(struct pass *p, Block header, Value outer)
{
    static const char name[] = TOKEN_PREFIX "loop", tag[] = "convergencectrl";
    Type type = LLVMFunctionType(LLVMTypeOf(outer), NULL, 0, false);
    LLVMOperandBundleRef bundle = LLVMCreateOperandBundle(tag, sizeof tag - 1, &outer, 1);
    build_before(p, first_after_phis(header));
    Value heart = LLVMBuildCallWithOperandBundles(
        p->builder, type, ir_declare_intrinsic(p->module, name, type), NULL, 0, &bundle, 1, "");
    LLVMDisposeOperandBundle(bundle);
    return heart;
}

/* The token that stands for `token` in the loop of `header`, and in the loops between the two. */
static Value token_in_loop(struct pass *p, const struct map *info_of, Block header, Value token)
{
    if (!header || is_in_loop(info_of, LLVMGetInstructionParent(token), header))
        return token;
    if (makes_token(first_after_phis(header)))
        return first_after_phis(header);
    const struct block_info *info = map_get(info_of, header);
    return new_heart(p, header, token_in_loop(p, info_of, info->outer_loop, token));
}

void add_missing_loop_tokens(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    EACH (info, blocks) {
        EACH_IN_BLOCK (call, info->block) {
            Value token = info->loop && LLVMIsACallInst(call) ? token_of(call) : NULL;
            Block loop = makes_token(call) ? info->outer_loop : info->loop;
            for (int i = 0; token && i < LLVMGetNumOperands(call); i++)
                if (operand(call, (unsigned)i) == token)
                    LLVMSetOperand(call, (unsigned)i, token_in_loop(p, &info_of, loop, token));
        }
    }
}

void drop_stray_loop_tokens(Value function)
{
    EACH_BLOCK (block, function) {
        bool is_first = true;
        EACH_IN_BLOCK (call, block) {
            if (!LLVMIsACallInst(call) || !(token_of(call) || makes_token(call)))
                continue;
            if (!is_first && token_of(call) && makes_token(call))
                replace_instruction(call, token_of(call));
            is_first = false;
        }
    }
}

void resolve_convergence_tokens(struct pass *p, Value function)
{
    Values calls = {0};
    Values tokens = {0};
    EACH_IN_FUNCTION (instruction, function) {
        if (makes_token(instruction))
            PUSH(p->arena, tokens, instruction);
        else if (LLVMIsACallInst(instruction) && token_of(instruction))
            PUSH(p->arena, calls, instruction);
    }
    if (calls.count)
        extend_loops(p, function, calls);
    EACH (call, calls)
        ir_remove_operand_bundles(*call);
    EACH (token, tokens)
        LLVMReplaceAllUsesWith(*token, LLVMConstNull(LLVMTypeOf(*token)));
    EACH (token, tokens)
        LLVMInstructionEraseFromParent(*token);
}
