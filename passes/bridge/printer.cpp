// LLVM's writer takes long to start, and spells a callee's name and type anew each time. So it
// prints only the first of the calls that are alike, whose text is the pattern for the rest.
#include "bridge/printer.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

using namespace llvm;

namespace
{

struct Pattern {
    const CallInst *First = nullptr;
    std::string BeforeArguments, AfterArguments;
};

bool hasOnlyPlainArguments(const CallInst &Call)
{
    return !Call.hasMetadata() && !Call.hasOperandBundles() &&
           none_of(seq(Call.arg_size()),
                   [&](unsigned I) { return Call.getAttributes().hasParamAttrs(I); });
}

} // namespace

struct call_printer {
    ModuleSlotTracker Slots;
    SmallString<256> Text;
    DenseMap<const Value *, Pattern> Patterns; // By callee.
    DenseMap<const Value *, std::string> Arguments;

    explicit call_printer(const Module &M) : Slots(&M)
    {
    }

    void printResult(const CallInst &Call, raw_ostream &Out)
    {
        Slots.incorporateFunction(*Call.getFunction());
        Call.printAsOperand(Out << "  ", /*PrintType=*/false, Slots);
    }

    void printArguments(const CallInst &Call, raw_ostream &Out)
    {
        for (const Use &Argument : Call.args()) {
            std::string &Known = Arguments[Argument];
            if (raw_string_ostream First(Known); Known.empty())
                Argument->printAsOperand(First, /*PrintType=*/true, Slots);
            Out << (Argument.getOperandNo() ? ", " : "") << Known;
        }
    }

    Pattern patternOf(const CallInst &Call)
    {
        std::string Whole, Result, List;
        raw_string_ostream WholeOut(Whole), ResultOut(Result), ListOut(List);
        Call.print(WholeOut, Slots);
        printResult(Call, ResultOut);
        printArguments(Call, ListOut);
        const size_t End = Whole.rfind(')');
        return {&Call, Whole.substr(Result.size(), End - List.size() - Result.size()),
                Whole.substr(End)};
    }

    void print(const CallInst &Call, raw_ostream &Out)
    {
        if (!hasOnlyPlainArguments(Call))
            return Call.print(Out, Slots);
        Pattern &Known = Patterns[Call.getCalledOperand()];
        if (!Known.First || !Known.First->hasSameSpecialState(&Call) ||
            Known.First->getTailCallKind() != Call.getTailCallKind())
            Known = patternOf(Call);
        printResult(Call, Out);
        printArguments(Call, Out << Known.BeforeArguments);
        Out << Known.AfterArguments;
    }
};

call_printer *call_printer_create(LLVMModuleRef M)
{
    return new call_printer(*unwrap(M));
}

const char *call_printer_print(call_printer *Printer, LLVMValueRef Call)
{
    Printer->Text.clear();
    raw_svector_ostream Out(Printer->Text);
    Printer->print(*unwrap<CallInst>(Call), Out);
    return Printer->Text.c_str();
}

void call_printer_dispose(call_printer *Printer)
{
    delete Printer;
}
