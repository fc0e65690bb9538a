#include "bridge/ir.h"
#include "bridge/backports.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

static ArrayRef<Value *> unwrapAll(const LLVMValueRef *Values, size_t Count)
{
    return {unwrap(const_cast<LLVMValueRef *>(Values)), Count};
}

const char *ir_base_name(LLVMValueRef Callee)
{
    const Function *F = unwrap<Function>(Callee);
    if (const Intrinsic::ID ID = F->getIntrinsicID())
        return Intrinsic::getBaseName(ID).data();
    if (!F->isIntrinsic())
        return F->hasName() ? F->getName().data() : "";
    StringRef Rest = F->getName().drop_front(strlen("llvm."));
    Rest.consume_front("$");
    // The context keeps the string, with a zero after it.
    return MDString::get(F->getContext(), "llvm." + Rest.split('$').first.str())
        ->getString()
        .data();
}

bool ir_is_intrinsic(LLVMValueRef F)
{
    return unwrap<Function>(F)->getIntrinsicID() || bridge::isBackport(*unwrap<Function>(F));
}

LLVMValueRef ir_declare_intrinsic(LLVMModuleRef M, const char *Name, LLVMTypeRef Signature)
{
    if (bridge::isBackported(Name))
        return wrap(bridge::declareBackport(*unwrap(M), Name, unwrap<FunctionType>(Signature)));
    const Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Name);
    SmallVector<Type *> Overloads;
    if (!ID || !Intrinsic::getIntrinsicSignature(ID, unwrap<FunctionType>(Signature), Overloads))
        return nullptr;
    Function *Found = Intrinsic::getOrInsertDeclaration(unwrap(M), ID, Overloads);
    // A packed struct is mangled like a plain one, and LLVM 21 then returns the other's overload.
    if (Found->getFunctionType() != unwrap(Signature)) {
        Found->setName(Found->getName() + ".invalid");
        Found = Intrinsic::getOrInsertDeclaration(unwrap(M), ID, Overloads);
    }
    return wrap(Found);
}

LLVMValueRef ir_call_intrinsic(LLVMBuilderRef Builder, const char *Name, LLVMTypeRef Result,
                               const LLVMValueRef *Arguments, size_t Count)
{
    SmallVector<Type *> Parameters;
    for (const Value *Argument : unwrapAll(Arguments, Count))
        Parameters.push_back(Argument->getType());
    LLVMValueRef Callee =
        ir_declare_intrinsic(wrap(unwrap(Builder)->GetInsertBlock()->getModule()), Name,
                             wrap(FunctionType::get(unwrap(Result), Parameters, false)));
    if (!Callee)
        return nullptr;
    return wrap(unwrap(Builder)->CreateCall(unwrap<Function>(Callee), unwrapAll(Arguments, Count)));
}

LLVMValueRef ir_constant_integer(LLVMTypeRef Integer, uint64_t Value, bool IsSigned)
{
    return wrap(ConstantInt::get(unwrap(Integer), Value, IsSigned));
}

LLVMValueRef ir_build_gep(LLVMBuilderRef Builder, LLVMTypeRef Source, LLVMValueRef Base,
                          const LLVMValueRef *Indices, size_t Count)
{
    return wrap(unwrap(Builder)->Insert(
        GetElementPtrInst::Create(unwrap(Source), unwrap(Base), unwrapAll(Indices, Count))));
}

int64_t ir_gep_offset(LLVMModuleRef M, LLVMValueRef Gep,
                      void (*Term)(void *, LLVMValueRef, int64_t), void *State)
{
    const DataLayout &Layout = unwrap(M)->getDataLayout();
    const auto *Operator = unwrap<GEPOperator>(Gep);
    const unsigned Width = Layout.getIndexSizeInBits(Operator->getPointerAddressSpace());
    uint64_t Constant = 0;
    // Unlike `collectOffset`, this keeps apart the two indices of `a[i][i]`.
    for (auto Step = gep_type_begin(Operator); Step != gep_type_end(Operator); ++Step) {
        Value *Index = Step.getOperand();
        const auto *Known = dyn_cast<ConstantInt>(Index);
        if (StructType *Struct = Step.getStructTypeOrNull()) {
            const uint64_t Field = cast<llvm::Constant>(Index)->getUniqueInteger().getZExtValue();
            Constant += Layout.getStructLayout(Struct)->getElementOffset(Field).getKnownMinValue();
            continue;
        }
        const uint64_t Stride = Step.getSequentialElementStride(Layout).getKnownMinValue();
        if (Known)
            Constant += Stride * Known->getValue().sextOrTrunc(64).getZExtValue();
        else
            Term(State, wrap(Index), SignExtend64(Stride, std::min(Width, 64U)));
    }
    return SignExtend64(Constant, std::min(Width, 64U));
}

uint32_t ir_known_factor(LLVMModuleRef M, LLVMValueRef Integer)
{
    const KnownBits Known = computeKnownBits(unwrap(Integer), unwrap(M)->getDataLayout());
    return 1U << std::min(Known.countMinTrailingZeros(), 30U);
}

LLVMValueRef ir_fold(LLVMValueRef V)
{
    auto *I = unwrap<Instruction>(V);
    return wrap(ConstantFoldInstruction(I, I->getDataLayout()));
}

static Constant *zeroUndefined(Constant *C)
{
    Type *T = C->getType();
    if (!isa<UndefValue, ConstantAggregate>(C))
        return C;
    if (isa<UndefValue>(C) && !T->isStructTy()) {
        Type *Leaf = T;
        while (Leaf->isArrayTy())
            Leaf = Leaf->getArrayElementType();
        return Leaf->isIntOrIntVectorTy() || Leaf->isFPOrFPVectorTy() ? Constant::getNullValue(T)
                                                                      : C;
    }
    SmallVector<Constant *> Parts;
    while (Constant *Part = C->getAggregateElement(Parts.size()))
        Parts.push_back(zeroUndefined(Part));
    if (auto *Struct = dyn_cast<StructType>(T))
        return ConstantStruct::get(Struct, Parts);
    return T->isArrayTy() ? ConstantArray::get(cast<ArrayType>(T), Parts)
                          : ConstantVector::get(Parts);
}

LLVMValueRef ir_zero_undefined(LLVMValueRef V)
{
    auto *C = dyn_cast<Constant>(unwrap(V));
    return C ? wrap(zeroUndefined(C)) : V;
}

LLVMValueRef ir_read_constant(LLVMModuleRef M, LLVMValueRef From, LLVMTypeRef Wanted,
                              uint64_t Offset)
{
    return wrap(ConstantFoldLoadFromConst(unwrap<Constant>(From), unwrap(Wanted), APInt(64, Offset),
                                          unwrap(M)->getDataLayout()));
}

static SmallSetVector<Value *, 8> withConstantsAndPhisUsing(ArrayRef<Value *> Constants)
{
    SmallSetVector<Value *, 8> All(llvm::from_range, Constants);
    for (size_t I = 0; I < All.size(); I++)
        if (!isa<PHINode>(All[I]) && All[I]->hasUseList())
            for (User *U : All[I]->users())
                if (isa<ConstantExpr, ConstantAggregate, PHINode>(U))
                    All.insert(U);
    return All;
}

void ir_expand_constant_users(const LLVMValueRef *Constants, size_t Count)
{
    // LLVM 21 gives a phi another value each time that it names the same block.
    SmallVector<PHINode *> Phis;
    if (LLVM_VERSION_MAJOR < 22)
        for (Value *V : withConstantsAndPhisUsing(unwrapAll(Constants, Count)))
            if (auto *Phi = dyn_cast<PHINode>(V))
                Phis.push_back(Phi);
    SmallVector<Constant *> Roots;
    SmallVector<Constant *> Expressions;
    for (Value *Root : unwrapAll(Constants, Count))
        (isa<ConstantExpr>(Root) ? Expressions : Roots).push_back(cast<Constant>(Root));
    convertUsersOfConstantsToInstructions(Expressions, nullptr, /*RemoveDeadConstants=*/false,
                                          /*IncludeSelf=*/true);
    convertUsersOfConstantsToInstructions(Roots);
    for (PHINode *Phi : Phis)
        for (Use &Incoming : Phi->incoming_values()) {
            Value *Own = Incoming;
            Incoming = Phi->getIncomingValueForBlock(Phi->getIncomingBlock(Incoming));
            RecursivelyDeleteTriviallyDeadInstructions(Own);
        }
}

void ir_remove_dead_constant_users(LLVMValueRef Used)
{
    unwrap<Constant>(Used)->removeDeadConstantUsers();
}

LLVMBasicBlockRef ir_split_block(LLVMValueRef First)
{
    BasicBlock *Head = unwrap<Instruction>(First)->getParent();
    BasicBlock *Tail = Head->splitBasicBlock(unwrap<Instruction>(First));
    Head->getTerminator()->eraseFromParent();
    return wrap(Tail);
}

LLVMBasicBlockRef ir_merge_edges(LLVMBasicBlockRef Block, const LLVMBasicBlockRef *Sources,
                                 size_t Count)
{
    const ArrayRef<BasicBlock *> From(reinterpret_cast<BasicBlock *const *>(Sources), Count);
    return wrap(SplitBlockPredecessors(unwrap(Block), From, ""));
}

bool ir_merge_into_predecessor(LLVMBasicBlockRef Block)
{
    return MergeBlockIntoPredecessor(unwrap(Block));
}

void ir_erase_block_address(LLVMBasicBlockRef Block)
{
    if (BlockAddress *Address = BlockAddress::lookup(unwrap(Block))) {
        Address->replaceAllUsesWith(PoisonValue::get(Address->getType()));
        Address->destroyConstant();
    }
}

const char *ir_inline_call(LLVMValueRef Call)
{
    InlineFunctionInfo Info;
    const InlineResult Result = InlineFunction(*unwrap<CallBase>(Call), Info, false, nullptr,
                                               /*InsertLifetime=*/false);
    return Result.isSuccess() ? nullptr : Result.getFailureReason();
}

void ir_delete_bodies(LLVMModuleRef M)
{
    for (Function &F : *unwrap(M)) {
        F.deleteBody();
        F.setComdat(nullptr);
    }
}

void ir_remove_unreachable_blocks(LLVMValueRef F)
{
    EliminateUnreachableBlocks(*unwrap<Function>(F));
    // The verifier allows a phi without values in the entry block, and the inliner crashes on it.
    for (PHINode &Phi : make_early_inc_range(unwrap<Function>(F)->getEntryBlock().phis())) {
        Phi.replaceAllUsesWith(PoisonValue::get(Phi.getType()));
        Phi.eraseFromParent();
    }
}

static CallBase *withBundles(CallBase *Old, ArrayRef<OperandBundleDef> Bundles)
{
    CallBase *New = CallBase::Create(Old, Bundles, Old->getIterator());
    New->copyMetadata(*Old);
    New->takeName(Old);
    Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
    return New;
}

void ir_remove_operand_bundles(LLVMValueRef Call)
{
    withBundles(unwrap<CallBase>(Call), {});
}

LLVMValueRef ir_read_hidden_state(LLVMValueRef V, const char *Bundle)
{
    auto *Call = unwrap<CallBase>(V);
    const MemoryEffects Effects =
        Call->getMemoryEffects() | MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref);
    Call = withBundles(Call, OperandBundleDef(Bundle, ArrayRef<Value *>()));
    Call->setMemoryEffects(Effects);
    return wrap(Call);
}

LLVMValueRef ir_copy_call_context(LLVMValueRef Call, LLVMValueRef From)
{
    auto *To = dyn_cast<CallBase>(unwrap(Call));
    SmallVector<OperandBundleDef> Bundles;
    if (!To)
        return Call;
    To->copyIRFlags(unwrap(From));
    unwrap<CallBase>(From)->getOperandBundlesAsDefs(Bundles);
    return Bundles.empty() ? Call : wrap(withBundles(To, Bundles));
}

void ir_erase_named_metadata(LLVMModuleRef M, const char *Name)
{
    if (NamedMDNode *Node = unwrap(M)->getNamedMetadata(Name))
        unwrap(M)->eraseNamedMetadata(Node);
}

void ir_erase_if_unused(LLVMValueRef V)
{
    RecursivelyDeleteTriviallyDeadInstructions(unwrap(V));
}

const char *ir_opcode_name(LLVMValueRef V)
{
    return unwrap<Instruction>(V)->getOpcodeName();
}

void ir_move_to_front(LLVMValueRef Moved)
{
    auto *F = unwrap<Function>(Moved);
    auto &All = F->getParent()->getFunctionList();
    All.splice(All.begin(), All, F->getIterator());
}

void ir_take_name(LLVMValueRef To, LLVMValueRef From)
{
    unwrap(To)->takeName(unwrap(From));
}

memory_use ir_memory_use(LLVMValueRef F)
{
    const MemoryEffects Effects = unwrap<Function>(F)->getMemoryEffects();
    if (Effects.doesNotAccessMemory())
        return USES_NO_MEMORY;
    return Effects.onlyReadsMemory() ? READS_MEMORY : WRITES_MEMORY;
}

void ir_set_memory_use(LLVMValueRef F, memory_use Use)
{
    if (Use != WRITES_MEMORY)
        unwrap<Function>(F)->setMemoryEffects(Use == READS_MEMORY ? MemoryEffects::readOnly()
                                                                  : MemoryEffects::none());
}

static AttributeList withoutPromises(LLVMContext &Context, AttributeList List, unsigned Parameters)
{
    static constexpr Attribute::AttrKind OfValues[] = {
        Attribute::NoUndef,  Attribute::NonNull,         Attribute::Range,
        Attribute::NoAlias,  Attribute::Dereferenceable, Attribute::DereferenceableOrNull,
        Attribute::NoFPClass};
    for (const Attribute::AttrKind Kind : OfValues) {
        if (!List.hasAttrSomewhere(Kind))
            continue;
        List = List.removeRetAttribute(Context, Kind);
        for (unsigned I = 0; I < Parameters; I++)
            List = List.removeParamAttribute(Context, I, Kind);
    }
    return List;
}

static void dropPromises(Function &F)
{
    F.setAttributes(withoutPromises(F.getContext(), F.getAttributes(), F.arg_size()));
    F.removeFnAttr(Attribute::MustProgress);
    F.removeFnAttr(Attribute::WillReturn);
    F.removeFnAttr("no-infs-fp-math");
    F.removeFnAttr("no-nans-fp-math");
}

void ir_drop_promises(LLVMValueRef V)
{
    static constexpr unsigned Kinds[] = {LLVMContext::MD_range,
                                         LLVMContext::MD_nonnull,
                                         LLVMContext::MD_noundef,
                                         LLVMContext::MD_align,
                                         LLVMContext::MD_dereferenceable,
                                         LLVMContext::MD_dereferenceable_or_null,
                                         LLVMContext::MD_invariant_load,
                                         LLVMContext::MD_invariant_group,
                                         LLVMContext::MD_tbaa,
                                         LLVMContext::MD_tbaa_struct,
                                         LLVMContext::MD_alias_scope,
                                         LLVMContext::MD_noalias};
    if (auto *F = dyn_cast<Function>(unwrap(V)))
        return dropPromises(*F);
    auto *I = unwrap<Instruction>(V);
    I->dropPoisonGeneratingFlags();
    if (I->hasMetadataOtherThanDebugLoc())
        for (const unsigned Kind : Kinds)
            I->setMetadata(Kind, nullptr);
    if (auto *Call = dyn_cast<CallBase>(I))
        Call->setAttributes(
            withoutPromises(I->getContext(), Call->getAttributes(), Call->arg_size()));
}

void ir_drop_runtime_support(LLVMValueRef V)
{
    Function *F = unwrap<Function>(V);
    F->setPersonalityFn(nullptr);
    F->setPrefixData(nullptr);
    F->setPrologueData(nullptr);
    F->clearGC();
}

void ir_clear_attributes(LLVMValueRef V)
{
    if (auto *F = dyn_cast<Function>(unwrap(V)))
        F->setAttributes({});
    else if (auto *Call = dyn_cast<CallBase>(unwrap(V)))
        Call->setAttributes({});
    else if (!isa<FPMathOperator>(unwrap(V)))
        unwrap<Instruction>(V)->dropPoisonGeneratingFlags();
}

void ir_copy_attributes(LLVMValueRef F, LLVMValueRef From)
{
    Function *To = unwrap<Function>(F);
    To->addFnAttrs(
        AttrBuilder(To->getContext(), unwrap<Function>(From)->getAttributes().getFnAttrs()));
}

const void *ir_call_attributes(LLVMValueRef Call)
{
    return unwrap<CallBase>(Call)->getAttributes().getRawPointer();
}

void ir_set_call_attributes(LLVMValueRef Call, const void *Attributes)
{
    AttributeList List;
    static_assert(std::is_trivially_copyable_v<AttributeList> && sizeof List == sizeof Attributes);
    memcpy(static_cast<void *>(&List), static_cast<const void *>(&Attributes), sizeof List);
    unwrap<CallBase>(Call)->setAttributes(List);
}

void ir_set_fast_math(LLVMValueRef V, LLVMFastMathFlags Flags)
{
    unwrap<Instruction>(V)->copyFastMathFlags(FastMathFlags());
    LLVMSetFastMathFlags(V, Flags);
}

void ir_clear_metadata(LLVMValueRef V)
{
    unwrap<Instruction>(V)->dropUnknownNonDebugMetadata();
}

static LLVMBasicBlockRef headerOf(const Loop *L)
{
    return L ? wrap(L->getHeader()) : nullptr;
}

size_t ir_describe_blocks(LLVMValueRef F, block_info *Out)
{
    const DominatorTree Dominators(*unwrap<Function>(F));
    const LoopInfo Loops(Dominators);
    size_t Count = 0;
    for (const BasicBlock *Block : ReversePostOrderTraversal<Function *>(unwrap<Function>(F))) {
        const DomTreeNode *Parent = Dominators.getNode(Block)->getIDom();
        const Loop *L = Loops.getLoopFor(Block);
        Out[Count++] = {wrap(Block), Parent ? wrap(Parent->getBlock()) : nullptr, headerOf(L),
                        headerOf(L ? L->getParentLoop() : nullptr)};
    }
    return Count;
}
