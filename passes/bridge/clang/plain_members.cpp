#include "bridge/clang/plain_members.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Mangle.h>
#include <clang/Frontend/CompilerInstance.h>

using namespace clang;

std::string symbolOf(const NamedDecl *D)
{
    const std::unique_ptr<MangleContext> Mangler(D->getASTContext().createMangleContext());
    std::string Symbol;
    llvm::raw_string_ostream Out(Symbol);
    if (Mangler->shouldMangleDeclName(D))
        Mangler->mangleName(GlobalDecl(D), Out);
    else
        Out << D->getName();
    return Symbol;
}

static bool isMember(const VarDecl *Variable)
{
    return Variable->getType().getAddressSpace() == LangAS::hlsl_constant;
}

// The members of a cbuffer get their address space at its closing brace.
static bool isUndecided(const VarDecl *Variable)
{
    const auto *Buffer = dyn_cast<HLSLBufferDecl>(Variable->getDeclContext());
    return Buffer && !Buffer->getLayoutStruct();
}

// A struct is not `const`, as HLSL's methods seldom are. The passes refuse a write to it.
static VarDecl *replace(ASTContext &AST, VarDecl *Member)
{
    Qualifiers Dropped;
    QualType Type = AST.getUnqualifiedArrayType(Member->getType(), Dropped);
    Type = AST.getBaseElementType(Type)->isRecordType() ? Type : Type.withConst();
    DeclContext *Scope = Member->getDeclContext()->getRedeclContext();
    VarDecl *Plain =
        VarDecl::Create(AST, Scope, Member->getBeginLoc(), Member->getLocation(),
                        Member->getIdentifier(), Type, AST.getTrivialTypeSourceInfo(Type), SC_None);
    Plain->addAttr(AsmLabelAttr::CreateImplicit(AST, symbolOf(Member) + ".plain"));
    Plain->addAttr(UsedAttr::CreateImplicit(AST));
    Member->clearIdentifierNamespace();
    Scope->makeDeclVisibleInContext(Plain);
    return Plain;
}

void PlainMembers::AddedVisibleDecl(const DeclContext *, const Decl *D)
{
    // Nothing can refer to a cbuffer, but its name would hide a struct's.
    if (isa<HLSLBufferDecl>(D))
        const_cast<Decl *>(D)->clearIdentifierNamespace();
    auto *Variable = dyn_cast<VarDecl>(const_cast<Decl *>(D));
    if (Variable && (isMember(Variable) || isUndecided(Variable)) &&
        (Waiting.empty() || Waiting.back() != Variable))
        Waiting.push_back(Variable);
}

void PlainMembers::catchUp()
{
    if (Waiting.empty() || isUndecided(Waiting.back()))
        return;
    // Of a struct that holds resources, only the numbers are in the cbuffer.
    for (VarDecl *Variable : std::exchange(Waiting, {}))
        if (isMember(Variable) && !Variable->isInvalidDecl() &&
            Variable->getIdentifierNamespace() && !Variable->getType()->isHLSLIntangibleType())
            Made.push_back(replace(Compiler.getASTContext(), Variable));
}

void PlainMembers::define()
{
    for (VarDecl *Plain : Made)
        Compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(Plain));
}
