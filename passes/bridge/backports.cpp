#include "bridge/backports.hpp"
#include "bridge/padding.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace
{

enum Effects { Pure, Reads, CrossesLanes, Synchronizes };

// A signature is the result, then the operands. Fixed types: v void, b i1, c i8, i i32, p ptr,
// 4 <4 x i32>. Overloads: A any, F floats, I integers, P a pointer. Derived ones: = the first
// overload; t and f the last operand's lanes as `i1` and as `float`.
struct Backport {
    StringLiteral Name, Signature;
    Effects Kind = Pure;
};

#define IN_BOTH(Name, ...)                                                                         \
    {"llvm.dx." Name, __VA_ARGS__},                                                                \
    {                                                                                              \
        "llvm.spv." Name, __VA_ARGS__                                                              \
    }

constexpr Backport NewIn22[] = {
    IN_BOTH("resource.handlefrombinding", "Aiiiip"),
    IN_BOTH("resource.handlefromimplicitbinding", "Aiiiip"),
    IN_BOTH("resource.nonuniformindex", "ii"),
    IN_BOTH("resource.getdimensions.x", "iA", Reads),
    IN_BOTH("group.memory.barrier.with.group.sync", "v", Synchronizes),
    IN_BOTH("wave.ballot", "4b", CrossesLanes),
    IN_BOTH("wave.reduce.min", "A=", CrossesLanes),
    IN_BOTH("wave.reduce.umin", "I=", CrossesLanes),
    IN_BOTH("ddx.coarse", "F="),
    IN_BOTH("ddy.coarse", "F="),
    IN_BOTH("ddx.fine", "F="),
    IN_BOTH("ddy.fine", "F="),
    IN_BOTH("isnan", "tF"),
    {"llvm.dx.legacyf16tof32", "fI"},
    {"llvm.dx.load.input", "Aiiici", Synchronizes},
    {"llvm.dx.store.output", "viiiciA", Synchronizes},
    {"llvm.spv.ddx", "F="},
    {"llvm.spv.ddy", "F="},
    {"llvm.spv.fwidth", "F="},
    {"llvm.spv.isinf", "tF"},
    {"llvm.spv.refract", "F==F"},
    {"llvm.spv.unpackhalf2x16", "Fi"},
    {"llvm.spv.pushconstant.getpointer", "PA"},
    {"llvm.spv.resource.counterhandlefrombinding", "AAii"},
    {"llvm.spv.resource.counterhandlefromimplicitbinding", "AAii"},
};

constexpr StringLiteral Prefix = "llvm.$";

const Backport *backportNamed(StringRef Name)
{
    const Backport *Longest = nullptr;
    if (LLVM_VERSION_MAJOR < 22)
        for (const Backport &Row : NewIn22) {
            StringRef Rest = Name;
            if (Rest.consume_front(Row.Name) && (Rest.empty() || Rest[0] == '.') &&
                (!Longest || Row.Name.size() > Longest->Name.size()))
                Longest = &Row;
        }
    return Longest;
}

bool fits(char Letter, Type *T, Type *FirstOverload, Type *Last)
{
    LLVMContext &Context = T->getContext();
    const std::pair<char, bool> Verdicts[] = {
        {'v', T->isVoidTy()},
        {'b', T->isIntegerTy(1)},
        {'c', T->isIntegerTy(8)},
        {'i', T->isIntegerTy(32)},
        {'p', T == PointerType::get(Context, 0)},
        {'4', T == FixedVectorType::get(Type::getInt32Ty(Context), 4)},
        {'A', !T->isVoidTy()},
        {'F', T->isFPOrFPVectorTy()},
        {'I', T->isIntOrIntVectorTy()},
        {'P', T->isPointerTy()},
        {'=', T == FirstOverload},
        {'t', T == Last->getWithNewType(Type::getInt1Ty(Context))},
        {'f', T == Last->getWithNewType(Type::getFloatTy(Context))},
    };
    return is_contained(Verdicts, std::pair(Letter, true));
}

bool matches(const Backport &Row, FunctionType *Signature, SmallVectorImpl<Type *> &Overloads)
{
    const ArrayRef<Type *> Types = Signature->subtypes();
    if (Signature->isVarArg() || Types.size() != Row.Signature.size())
        return false;
    for (const auto [Letter, T] : zip(Row.Signature, Types)) {
        if (!fits(Letter, T, Overloads.empty() ? nullptr : Overloads[0], Types.back()))
            return false;
        if (isUpper(Letter))
            Overloads.push_back(T);
    }
    return true;
}

// LLVM mangles types only as part of an intrinsic's name, so one lends its own.
std::string suffixOf(Module &M, ArrayRef<Type *> Overloads, FunctionType *Signature)
{
    return Intrinsic::getName(Intrinsic::is_constant, Overloads, &M, Signature)
        .substr(Intrinsic::getBaseName(Intrinsic::is_constant).size());
}

void describe(Function &F, Effects Kind)
{
    F.setDoesNotThrow();
    F.setWillReturn();
    if (Kind == CrossesLanes || Kind == Synchronizes)
        F.setConvergent();
    if (Kind != Synchronizes)
        F.setMemoryEffects(Kind == Reads ? MemoryEffects::readOnly() : MemoryEffects::none());
}

CallInst *callBackport(CallInst &Old, StringRef Name, Type *Result, ArrayRef<Value *> Arguments,
                       ArrayRef<OperandBundleDef> Bundles = {})
{
    const auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
    Function *Callee =
        bridge::declareBackport(*Old.getModule(), Name, FunctionType::get(Result, Types, false));
    return Callee ? IRBuilder<>(&Old).CreateCall(Callee, Arguments, Bundles) : nullptr;
}

// A binding had a flag after its index, for what `nonuniformindex` now says.
void adoptCall(CallInst &Old, StringRef Name)
{
    enum { Index = 3, Flag };
    SmallVector<Value *> Arguments(Old.args());
    if (Arguments.size() > Flag && Arguments[Flag]->getType()->isIntegerTy(1)) {
        const std::string Mark = Name.split("handlefrom").first.str() + "nonuniformindex";
        if (Arguments[Flag] != ConstantInt::getFalse(Old.getContext()))
            Arguments[Index] =
                callBackport(Old, Mark, Arguments[Index]->getType(), Arguments[Index]);
        Arguments.erase(Arguments.begin() + Flag);
    }
    SmallVector<OperandBundleDef> Bundles;
    Old.getOperandBundlesAsDefs(Bundles);
    if (CallInst *New = callBackport(Old, Name, Old.getType(), Arguments, Bundles)) {
        New->takeName(&Old);
        Old.replaceAllUsesWith(New);
        Old.eraseFromParent();
    }
}

// LLVM 21 gives padding the size of a pointer. Its backport is an inline SPIR-V type of the right
// size and an alignment of 8 bits, with the size once more in place of the opcode. DXIL's has an
// `i8` operand, which only tells the two apart.
constexpr bool KnowsPadding = LLVM_VERSION_MAJOR >= 22;

bool holdsMissizedPadding(Type *T)
{
    return (T->isTargetExtTy() && T->getTargetExtName().ends_with(".Padding")) ||
           any_of(T->subtypes(), holdsMissizedPadding);
}

std::string replaceAll(StringRef Text, const Regex &Pattern, StringRef Replacement)
{
    std::string Done;
    for (SmallVector<StringRef> Found; Pattern.match(Text, &Found);) {
        const size_t Start = Found[0].data() - Text.data();
        Done += Text.take_front(Start).str() + Pattern.sub(Replacement, Found[0]);
        Text = Text.drop_front(Start + Found[0].size());
    }
    return Done + Text.str();
}

} // namespace

LLVMTypeRef ir_padding_type(LLVMContextRef Context, bool IsForDxil, unsigned Size)
{
    const SmallVector<Type *, 1> Operands(IsForDxil, Type::getInt8Ty(*unwrap(Context)));
    if (!KnowsPadding)
        return wrap(TargetExtType::get(*unwrap(Context), "spirv.Type", Operands, {Size, Size, 8}));
    const char *Name = IsForDxil ? "dx.Padding" : "spirv.Padding";
    return wrap(TargetExtType::get(*unwrap(Context), Name, {}, {Size}));
}

bool ir_is_padding(LLVMTypeRef Ref)
{
    const auto *T = dyn_cast<TargetExtType>(unwrap(Ref));
    return T && (T->getName() == "dx.Padding" || T->getName() == "spirv.Padding" ||
                 (!KnowsPadding && T->getNumIntParameters() == 3 &&
                  Ref == ir_padding_type(wrap(&T->getContext()), T->getNumTypeParameters(),
                                         T->getIntParameter(0))));
}

std::string bridge::backportText(StringRef Text)
{
    static constexpr std::pair<StringLiteral, StringLiteral> Rules[] = {
        {R"(target *\( *"spirv\.Padding" *, *([0-9]+) *\))", R"(target("spirv.Type", \1, \1, 8))"},
        {R"(target *\( *"dx\.Padding" *, *([0-9]+) *\))", R"(target("spirv.Type", i8, \1, \1, 8))"},
        // A lifetime marker still has a size.
        {R"((declare void @llvm\.lifetime\.[a-z0-9.]+\()ptr)", R"(\g<1>i64, ptr)"},
        {R"((call void @llvm\.lifetime\.[a-z0-9.]+\()ptr)", R"(\g<1>i64 -1, ptr)"},
    };
    std::string Done = Text.str();
    if (LLVM_VERSION_MAJOR < 22)
        for (const auto &[Pattern, Replacement] : Rules)
            Done = replaceAll(Done, Regex(Pattern), Replacement);
    return Done;
}

bool bridge::isBackported(StringRef Name)
{
    return backportNamed(Name);
}

Function *bridge::declareBackport(Module &M, StringRef Name, FunctionType *Signature)
{
    const Backport *Row = backportNamed(Name);
    SmallVector<Type *> Overloads;
    if (!Row || !matches(*Row, Signature, Overloads))
        return nullptr;
    const std::string Full =
        (Prefix + Row->Name.split('.').second + "$" + suffixOf(M, Overloads, Signature)).str();
    Function *F = M.getFunction(Full);
    if (!F || F->getFunctionType() != Signature) {
        F = Function::Create(Signature, Function::ExternalLinkage, Full, M);
        describe(*F, Row->Kind);
    }
    return F;
}

bool bridge::isBackport(const Function &F)
{
    StringRef Rest = F.getName();
    if (!Rest.consume_front(Prefix))
        return false;
    const std::string Name = "llvm." + Rest.split('$').first.str();
    const Backport *Row = backportNamed(Name);
    SmallVector<Type *> Overloads;
    return Row && Row->Name == Name && matches(*Row, F.getFunctionType(), Overloads);
}

bool bridge::adoptBackports(Module &M)
{
    bool Changed = false;
    for (Function &F : make_early_inc_range(M)) {
        if (!KnowsPadding && F.isIntrinsic() && holdsMissizedPadding(F.getReturnType())) {
            M.getContext().emitError("LLVM 21 does not know the size of padding types; pass "
                                     "the IR through ll-upgrade first");
            break;
        }
        // By name, since the host takes some of 22's intrinsics for unknown functions.
        if (!isBackported(F.getName()))
            continue;
        for (User *Call : make_early_inc_range(F.users()))
            if (isa<CallInst>(Call) && cast<CallInst>(Call)->getCalledOperand() == &F)
                adoptCall(*cast<CallInst>(Call), F.getName());
        if (F.use_empty())
            F.eraseFromParent();
        Changed = true;
    }
    return Changed;
}
