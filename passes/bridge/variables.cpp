#include "bridge/variables.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

void ir_set_variable_type(LLVMValueRef Variable, LLVMTypeRef Held)
{
    if (auto *Local = dyn_cast<AllocaInst>(unwrap(Variable))) {
        Local->setAllocatedType(unwrap(Held));
        return;
    }
    auto *Global = unwrap<GlobalVariable>(Variable);
    const bool IsDefined = Global->hasInitializer();
    Global->replaceInitializer(PoisonValue::get(unwrap(Held)));
    if (!IsDefined)
        Global->setInitializer(nullptr);
}
