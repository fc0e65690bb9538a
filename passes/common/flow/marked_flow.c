/* Flow with jumps, whose constructs are marked; see structure.h. */
#include "common/flow/structure.h"

static Block block_named_by(Value mark, unsigned position)
{
    return LLVMGetBlockAddressBasicBlock(operand(mark, position));
}

bool is_merge_mark(Value value)
{
    return is_call_to(value, "llvm.spv.loop.merge") ||
           is_call_to(value, "llvm.spv.selection.merge");
}

struct construct marked_construct(Block block)
{
    Value mark = LLVMGetPreviousInstruction(LLVMGetBasicBlockTerminator(block));
    if (!mark || !is_merge_mark(mark))
        return (struct construct){0};
    bool is_loop = is_call_to(mark, "llvm.spv.loop.merge");
    return (struct construct){block_named_by(mark, 0), is_loop ? block_named_by(mark, 1) : NULL};
}

void remove_merge_marks(struct pass *p)
{
    const Values lists[] = {calls_to(p->arena, p->module, "loop.merge"),
                            calls_to(p->arena, p->module, "selection.merge")};
    EACH_ROW (marks, lists)
        EACH (mark, *marks)
            erase_instruction(*mark);
    EACH_FUNCTION (function, p->module)
        EACH_BLOCK (block, function)
            ir_erase_block_address(block);
}

static void drop_negation(Value branch)
{
    Value condition = LLVMIsABranchInst(branch) ? condition_of(branch) : NULL;
    if (!condition || opcode_of(condition) != LLVMXor || !is_constant_int(operand(condition, 1)) ||
        LLVMIsNull(operand(condition, 1)))
        return;
    Block taken = LLVMGetSuccessor(branch, 0);
    LLVMSetCondition(branch, operand(condition, 0));
    LLVMSetSuccessor(branch, 0, LLVMGetSuccessor(branch, 1));
    LLVMSetSuccessor(branch, 1, taken);
}

/* A loop's header can take the test that leaves the loop, but no second construct. */
static bool absorb_successor(struct pass *p, Block block)
{
    Value end = LLVMGetBasicBlockTerminator(block);
    if (!LLVMIsABranchInst(end) || LLVMIsConditional(end))
        return false;
    Block next = LLVMGetSuccessor(end, 0);
    Value mark = marked_construct(block).merge ? LLVMGetPreviousInstruction(end) : NULL;
    if (mark &&
        (marked_construct(next).merge || !LLVMIsABranchInst(LLVMGetBasicBlockTerminator(next))))
        return false;
    if (!ir_merge_into_predecessor(next))
        return false;
    if (mark) {
        build_before(p, LLVMGetBasicBlockTerminator(block));
        copy_instruction(p, mark);
        erase_instruction(mark);
    }
    return true;
}

void tidy_marked_flow(struct pass *p, Value function)
{
    for (Block block = LLVMGetEntryBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        while (absorb_successor(p, block))
            continue;
        drop_negation(LLVMGetBasicBlockTerminator(block));
    }
}
