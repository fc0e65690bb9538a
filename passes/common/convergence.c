/* In `while (...) { if (c) { wave(); break; } }` the call cannot reach the loop's header, so to
 * the CFG it lies after the loop, among the threads of all iterations. Its token says otherwise.
 * A branch to the header that is never taken makes the CFG agree. */
#include "common/convergence.h"

static bool makes_token(Value instruction)
{
    return after_prefix(callee_name(instruction), "llvm.experimental.convergence.");
}

static Value token_of(Value call)
{
    for (int i = (int)operand_count(call); i + 1 < LLVMGetNumOperands(call); i++)
        if (makes_token(operand(call, (unsigned)i)))
            return operand(call, (unsigned)i);
    return NULL;
}

void branch_back(struct pass *p, Value call, Block header, Value never)
{
    Block head = LLVMGetInstructionParent(call);
    Block tail = ir_split_block(LLVMGetBasicBlockTerminator(head));
    build_at_end(p, head);
    LLVMBuildCondBr(p->builder, never, header, tail);
    for (Value phi = LLVMGetFirstInstruction(header); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        add_incoming(phi, LLVMGetUndef(LLVMTypeOf(phi)), head);
}

/* Clang gives every call a token, whether or not the callee needs one. */
static bool needs_its_token(Value call)
{
    Value callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    return callee && !makes_token(call) && has_attribute(callee, "convergent");
}

static void extend_loops(struct pass *p, Value function, Values calls)
{
    struct map facts_of = facts_by_block(p->arena, describe_blocks(p->arena, function));
    struct map done = {0};
    EACH (call, calls) {
        const struct block_facts *block = map_get(&facts_of, LLVMGetInstructionParent(*call));
        if (!block || !needs_its_token(*call) || !map_add(p->arena, &done, block))
            continue;
        for (Value token = token_of(*call); token; token = token_of(token)) {
            const struct block_facts *heart = map_get(&facts_of, LLVMGetInstructionParent(token));
            if (heart->loop == heart->block && token_of(token) &&
                !is_in_loop(&facts_of, block->block, heart->block))
                branch_back(p, *call, heart->block, integer(p->i1, 0));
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
