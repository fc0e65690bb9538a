#include "common/flow/last_calls.h"

void end_block_after(struct pass *p, Value call, LLVMOpcode ending)
{
    if (opcode_of(LLVMGetNextInstruction(call)) == ending)
        return;
    ir_split_block(LLVMGetNextInstruction(call));
    build_at_end(p, LLVMGetInstructionParent(call));
    (ending == LLVMRet ? LLVMBuildRetVoid : LLVMBuildUnreachable)(p->builder);
}

void end_blocks_after(struct pass *p, Values calls, LLVMOpcode ending)
{
    EACH (call, calls)
        end_block_after(p, *call, ending);
    if (calls.count)
        ir_remove_unreachable_blocks(function_of(calls.at[0]));
}
