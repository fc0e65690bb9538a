#include "bridge/clang/fixups.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclGroup.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>

using namespace clang;

namespace
{

class Fixups : public ASTConsumer
{
    ASTContext *AST = nullptr;
    llvm::DenseMap<const Stmt *, Stmt *> Fixed; // An initializer list shares nodes.

    // Clang makes a true lane -1, as OpenCL does.
    Expr *fixComparison(Expr *E)
    {
        const auto *Binary = dyn_cast<BinaryOperator>(E);
        const auto *Unary = dyn_cast<UnaryOperator>(E);
        const bool IsTest =
            (Binary && Binary->isComparisonOp()) || (Unary && Unary->getOpcode() == UO_LNot);
        if (!IsTest || !E->getType()->isVectorType() || E->getType()->isExtVectorBoolType())
            return E;
        return UnaryOperator::Create(*AST, E, UO_Minus, E->getType(), VK_PRValue, OK_Ordinary,
                                     E->getExprLoc(), false, {});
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

    // Clang takes a matrix in an initializer list apart by columns, where HLSL goes by rows.
    // Only in those subscripts do both indices have one place in the source.
    void fixElementOrder(MatrixSubscriptExpr *E)
    {
        auto *Row = dyn_cast<IntegerLiteral>(E->getRowIdx()->IgnoreImpCasts());
        auto *Column = dyn_cast<IntegerLiteral>(E->getColumnIdx()->IgnoreImpCasts());
        if (!Row || !Column || Row->getLocation() != Column->getLocation())
            return;
        const auto *Matrix = E->getBase()->getType()->castAs<ConstantMatrixType>();
        const uint64_t Position = Column->getValue().getZExtValue() * Matrix->getNumRows() +
                                  Row->getValue().getZExtValue();
        const auto Literal = [&](uint64_t Value) {
            return IntegerLiteral::Create(*AST, {Row->getValue().getBitWidth(), Value},
                                          Row->getType(), E->getBeginLoc());
        };
        E->setRowIdx(Literal(Position / Matrix->getNumColumns()));
        E->setColumnIdx(Literal(Position % Matrix->getNumColumns()));
    }

    // Clang forgets that a `bool` in a matrix is a word in memory.
    Expr *loadBoolMatrix(Expr *Place)
    {
        const auto *Shape = Place->getType()->castAs<ConstantMatrixType>();
        const auto MatrixOf = [&](QualType Element) {
            return AST->getConstantMatrixType(Element, Shape->getNumRows(), Shape->getNumColumns());
        };
        Expr *Words = ImplicitCastExpr::Create(*AST, MatrixOf(AST->IntTy), CK_LValueToRValue, Place,
                                               nullptr, VK_PRValue, {});
        return ImplicitCastExpr::Create(*AST, MatrixOf(AST->BoolTy), CK_IntegralToBoolean, Words,
                                        nullptr, VK_PRValue, {});
    }

    static bool isBoolMatrixPlace(const Expr *E)
    {
        const auto *Matrix = E->getType()->getAs<ConstantMatrixType>();
        return Matrix && Matrix->getElementType()->isBooleanType() && E->isGLValue();
    }

    template <typename Subscript>
    Expr *loadBoolElement(Expr *Place)
    {
        auto *E = dyn_cast<Subscript>(Place->IgnoreParens());
        if (!E || !isBoolMatrixPlace(E->getBase()))
            return nullptr;
        E->setBase(loadBoolMatrix(E->getBase()));
        E->setValueKind(VK_PRValue);
        return E;
    }

    bool holdsMatrix(QualType Type) const
    {
        Type = AST->getBaseElementType(Type);
        const RecordDecl *Record = Type->getAsRecordDecl();
        return Record ? llvm::any_of(Record->fields(),
                                     [&](FieldDecl *F) { return holdsMatrix(F->getType()); })
                      : Type->isMatrixType();
    }

    Expr *fixCast(CastExpr *Cast)
    {
        const QualType From = Cast->getSubExpr()->getType();
        const bool IntoMatrix = Cast->getType()->isMatrixType();
        if (Cast->getCastKind() == CK_HLSLElementwiseCast &&
            (holdsMatrix(From) || (!IntoMatrix && holdsMatrix(Cast->getType())))) {
            DiagnosticsEngine &Diagnostics = AST->getDiagnostics();
            Diagnostics.Report(Cast->getExprLoc(),
                               Diagnostics.getCustomDiagID(
                                   DiagnosticsEngine::Error,
                                   "clang cannot take a matrix apart in a "
                                   "cast; use an initializer list, as in 'T x = {value};'"));
        }
        if (Cast->getCastKind() != CK_LValueToRValue)
            return Cast;
        Expr *Place = Cast->getSubExpr();
        if (isBoolMatrixPlace(Place))
            return loadBoolMatrix(Place);
        Expr *Element = loadBoolElement<MatrixSubscriptExpr>(Place);
        Element = Element ? Element : loadBoolElement<MatrixSingleSubscriptExpr>(Place);
        return Element ? Element : Cast;
    }

    Stmt *fix(Stmt *S)
    {
        if (!S || Fixed.contains(S))
            return Fixed.lookup(S);
        if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(S))
            fix(Opaque->getSourceExpr());
        for (Stmt *&Child : S->children())
            Child = fix(Child);
        if (auto *Subscript = dyn_cast<MatrixSubscriptExpr>(S))
            fixElementOrder(Subscript);
        Stmt *Result = S;
        if (auto *Cast = dyn_cast<CastExpr>(S))
            Result = fixCast(Cast);
        else if (auto *E = dyn_cast<Expr>(S))
            Result = evaluateAll(fixComparison(E));
        Fixed[Result] = Result;
        return Fixed[S] = Result;
    }

    void fix(Decl *D)
    {
        if (D->isTemplated() || D->isInvalidDecl() || AST->getDiagnostics().hasErrorOccurred())
            return;
        if (auto *Variable = dyn_cast<VarDecl>(D); Variable && Variable->getInit())
            *Variable->getInitAddress() = fix(static_cast<Stmt *>(Variable->getInit()));
        else if (const auto *Function = dyn_cast<FunctionDecl>(D))
            fix(Function->getBody());
        else if (const auto *Scope = dyn_cast<DeclContext>(D))
            for (Decl *Member : Scope->noload_decls())
                fix(Member);
    }

public:
    void Initialize(ASTContext &Context) override
    {
        AST = &Context;
    }
    bool HandleTopLevelDecl(DeclGroupRef Group) override
    {
        for (Decl *D : Group)
            fix(D);
        return true;
    }
    void HandleInlineFunctionDefinition(FunctionDecl *Method) override
    {
        fix(Method);
    }
};

} // namespace

ASTConsumer *createFixups()
{
    return new Fixups;
}
