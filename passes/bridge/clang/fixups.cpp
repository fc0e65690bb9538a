#include "bridge/clang/fixups.h"
#include "bridge/clang/bools.h"
#include "bridge/clang/casts.h"
#include "bridge/clang/literals.h"
#include "bridge/clang/matrices.h"
#include "bridge/clang/messages.h"
#include "bridge/clang/sizes.h"
#include "bridge/clang/templates.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclGroup.h>
#include <clang/AST/Expr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>

using namespace clang;

namespace
{

class Fixups : public ASTConsumer
{
    CompilerInstance &Compiler;
    ASTContext *AST = nullptr;
    Marks Marked;
    bool MayMarkLiterals = false;
    llvm::DenseMap<const Stmt *, Stmt *> Fixed; // An initializer list shares nodes.
    BoolSums Sums;

    // Clang makes a true lane -1, as OpenCL does.
    Expr *fixComparison(Expr *E)
    {
        const auto *Binary = dyn_cast<BinaryOperator>(E);
        const auto *Unary = dyn_cast<UnaryOperator>(E);
        const bool IsTest = (Binary && (Binary->isComparisonOp() || Binary->isLogicalOp())) ||
                            (Unary && Unary->getOpcode() == UO_LNot);
        if (!IsTest || !E->getType()->isVectorType() || E->getType()->isExtVectorBoolType())
            return E;
        return UnaryOperator::Create(*AST, E, UO_Minus, E->getType(), VK_PRValue, OK_Ordinary,
                                     E->getExprLoc(), false, {});
    }

    // As in OpenCL, clang's `?:` looks only at the sign of each lane. Its own `!=` sets that.
    void fixLaneChoice(ConditionalOperator *Choice)
    {
        const QualType Type = Choice->getCond()->getType();
        if (Type->isVectorType() && !Type->isExtVectorBoolType())
            *Choice->children().begin() = BinaryOperator::Create(
                *AST, Choice->getCond(), new (*AST) ImplicitValueInitExpr(Type), BO_NE, Type,
                VK_PRValue, OK_Ordinary, Choice->getExprLoc(), {});
    }

    // Before HLSL 2021, `&&`, `||` and `?:` evaluate all their operands. Clang never does.
    bool mustEvaluateAll(const Expr *E) const
    {
        return AST->getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021 &&
               E->HasSideEffects(*AST) &&
               !AST->getSourceManager().isInSystemHeader(
                   AST->getSourceManager().getExpansionLoc(E->getExprLoc()));
    }

    Expr *evaluateAll(Expr *E)
    {
        if (auto *Logical = dyn_cast<BinaryOperator>(E); Logical && Logical->isLogicalOp() &&
                                                         E->getType()->isBooleanType() &&
                                                         mustEvaluateAll(E))
            Logical->setOpcode(Logical->getOpcode() == BO_LAnd ? BO_And : BO_Or);
        auto *Choice = dyn_cast<ConditionalOperator>(E);
        const QualType Type = E->getType();
        if (!Choice || !Choice->getCond()->getType()->isBooleanType() ||
            !(Type->isArithmeticType() || Type->isVectorType()) || !mustEvaluateAll(E))
            return E;
        // A value that is bound to a name is evaluated once, where the name is introduced.
        SmallVector<Expr *, 4> Steps;
        for (Expr *Operand : {Choice->getCond(), Choice->getTrueExpr(), Choice->getFalseExpr()})
            Steps.push_back(new (*AST) OpaqueValueExpr(Operand->getExprLoc(), Operand->getType(),
                                                       Operand->getValueKind(),
                                                       Operand->getObjectKind(), Operand));
        Steps.push_back(new (*AST) ConditionalOperator(Steps[0], E->getExprLoc(), Steps[1],
                                                       E->getExprLoc(), Steps[2], Type,
                                                       E->getValueKind(), E->getObjectKind()));
        return PseudoObjectExpr::Create(*AST, E, Steps, Steps.size() - 1);
    }

    // In `integers *= 0.5` and `integerMatrix * 0.5`, clang rounds the 0.5 first.
    void refuseLossyOperand(const BinaryOperator *E)
    {
        if (E->getOpcode() == BO_Assign || E->isCommaOp() ||
            !(E->getType()->isMatrixType() || E->getType()->isVectorType()))
            return;
        for (const Expr *Operand : {E->getLHS(), E->getRHS()})
            for (auto *Cast = dyn_cast<ImplicitCastExpr>(Operand); Cast;
                 Cast = dyn_cast<ImplicitCastExpr>(Cast->getSubExpr()))
                if (llvm::is_contained(
                        {CK_FloatingToIntegral, CK_FloatingToBoolean, CK_IntegralToBoolean},
                        Cast->getCastKind()) &&
                    !E->isLogicalOp() && !E->isBitwiseOp())
                    AST->getDiagnostics().Report(E->getOperatorLoc(),
                                                 diag::err_typecheck_invalid_operands)
                        << E->getLHS()->IgnoreImpCasts()->getType()
                        << E->getRHS()->IgnoreImpCasts()->getType();
    }

    // A template or an overload has been chosen for a `bool` by now, so the operator is respelled.
    void refuseSums(const CallExpr *Call)
    {
        const FunctionDecl *Callee = Call->getDirectCallee();
        if (!Callee || (!Callee->getPrimaryTemplate() && Callee->getDeclContext()
                                                             ->getRedeclContext()
                                                             ->lookup(Callee->getDeclName())
                                                             .isSingleResult()))
            return;
        for (const Expr *Argument : Call->arguments()) {
            const Expr *Sum = Sums.behind(Argument);
            if (!Sum)
                continue;
            if (isa<UnaryOperator, BinaryOperator>(Sum))
                Marked.try_emplace(Sum->getExprLoc(),
                                   isa<UnaryOperator>(Sum) ? PREFIX_MARK : INFIX_MARK);
            reportError(AST->getDiagnostics(), Sum->getExprLoc(),
                        "clang passes this as a 'bool'; cast an operand to 'int'");
        }
    }

    // Clang crashes on a swizzle of a bit-field, so that is read first.
    Expr *fixSwizzle(ExtVectorElementExpr *Swizzle)
    {
        auto *Splat = dyn_cast<ImplicitCastExpr>(Swizzle->getBase());
        if (!Splat || !Splat->getSubExpr()->refersToBitField())
            return Swizzle;
        Expr *Field = Splat->getSubExpr();
        if (!Swizzle->getType()->isVectorType())
            return Field;
        Swizzle->setBase(
            castTo(*AST, Splat->getType(), CK_VectorSplat,
                   castTo(*AST, Field->getType().getUnqualifiedType(), CK_LValueToRValue, Field)));
        return Swizzle;
    }

    void fixConversion(CastExpr *Cast)
    {
        if (Expr *Sum = Sums.behind(Cast->getSubExpr());
            Sum &&
            llvm::is_contained({CK_IntegralCast, CK_IntegralToFloating}, Cast->getCastKind()))
            Cast->setSubExpr(Sum);
        widenLiterals(*AST, Cast);
    }

    Expr *fixNode(Expr *E)
    {
        if (MayMarkLiterals)
            markLiterals(*AST, E, Marked);
        if (const auto *Binary = dyn_cast<BinaryOperator>(E))
            refuseLossyOperand(Binary);
        else if (const auto *Call = dyn_cast<CallExpr>(E))
            refuseSums(Call);
        else if (auto *Choice = dyn_cast<ConditionalOperator>(E))
            fixLaneChoice(Choice);
        else if (auto *Cast = dyn_cast<CastExpr>(E))
            fixConversion(Cast);
        else if (auto *Swizzle = dyn_cast<ExtVectorElementExpr>(E))
            E = fixSwizzle(Swizzle);
        else if (isa<UnaryExprOrTypeTraitExpr>(E))
            E = fixSize(*AST, E);
        return Sums.promote(*AST, evaluateAll(fixComparison(fixMatrices(Compiler.getSema(), E))));
    }

    // Clang may have computed a constant before its initializer was fixed.
    static void forgetValue(const Decl *D)
    {
        const auto *Variable = dyn_cast<VarDecl>(D);
        if (EvaluatedStmt *Known = Variable ? Variable->getEvaluatedStmt() : nullptr)
            Known->WasEvaluated = false;
    }

    Stmt *fix(Stmt *S)
    {
        if (!S || Fixed.contains(S))
            return Fixed.lookup(S);
        if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(S))
            fix(Opaque->getSourceExpr());
        for (Stmt *&Child : S->children())
            Child = fix(Child);
        if (const auto *Declarations = dyn_cast<DeclStmt>(S))
            llvm::for_each(Declarations->decls(), forgetValue);
        Stmt *Result = isa<Expr>(S) ? fixNode(cast<Expr>(S)) : S;
        Fixed[Result] = Result;
        return Fixed[S] = Result;
    }

    void fix(Decl *D)
    {
        if (D->isTemplated())
            fixTemplate(D);
        if (D->isTemplated() || D->isInvalidDecl() || AST->getDiagnostics().hasErrorOccurred())
            return;
        // The instances of a template share its literals.
        const auto *Function = dyn_cast<FunctionDecl>(D);
        MayMarkLiterals =
            Function ? !Function->isTemplateInstantiation() : D->getDeclContext()->isFileContext();
        if (auto *Variable = dyn_cast<VarDecl>(D); Variable && Variable->getInit())
            *Variable->getInitAddress() = fix(static_cast<Stmt *>(Variable->getInit()));
        else if (Function)
            fix(Function->getBody());
        else if (const auto *Scope = dyn_cast<DeclContext>(D))
            for (Decl *Member : Scope->noload_decls())
                fix(Member);
        forgetValue(D);
    }

public:
    explicit Fixups(CompilerInstance &Compiler) : Compiler(Compiler)
    {
    }
    void HandleTranslationUnit(ASTContext &) override
    {
        addMarks(Compiler, Marked);
    }
    void Initialize(ASTContext &Context) override
    {
        AST = &Context;
    }
    bool HandleTopLevelDecl(DeclGroupRef Group) override
    {
        for (Decl *D : Group) {
            fix(D);
            refuseUsedSizes(D, [this](const Expr *E) { return Fixed.contains(E); });
        }
        return true;
    }
    // Clang makes an enum unsigned if it can, and HLSL does not promote it to `int` again.
    void HandleTagDeclDefinition(TagDecl *Tag) override
    {
        if (auto *Enum = dyn_cast<EnumDecl>(Tag);
            Enum && !Enum->isFixed() && Enum->getNumPositiveBits() < 32)
            Enum->setIntegerType(AST->IntTy);
    }
    void HandleInlineFunctionDefinition(FunctionDecl *Method) override
    {
        fix(Method);
    }
};

} // namespace

ASTConsumer *createFixups(CompilerInstance &Compiler)
{
    return new Fixups(Compiler);
}
