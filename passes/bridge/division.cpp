#include "bridge/division.h"

#include <llvm/IR/InstrTypes.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>

using namespace llvm;

void ir_expand_division(LLVMValueRef V)
{
    auto *Division = unwrap<BinaryOperator>(V);
    const unsigned Opcode = Division->getOpcode();
    if (Opcode == Instruction::UDiv || Opcode == Instruction::SDiv)
        expandDivision(Division);
    else
        expandRemainder(Division);
}
