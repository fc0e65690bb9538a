#include "bridge/clang/bools.h"
#include "bridge/clang/casts.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

using namespace clang;

static bool isBool(QualType Type)
{
    return Type->isBooleanType() || Type->isExtVectorBoolType();
}

static QualType integersLike(ASTContext &AST, QualType Shape)
{
    const auto *Vector = Shape->getAs<VectorType>();
    return Vector ? AST.getExtVectorType(AST.IntTy, Vector->getNumElements()) : AST.IntTy;
}

static bool isArithmetic(const Expr *E)
{
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
        return Binary->isAdditiveOp() || Binary->isMultiplicativeOp() || Binary->isShiftOp();
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    return Unary && (Unary->getOpcode() == UO_Minus || Unary->getOpcode() == UO_Not);
}

/// The operands whose type is that of the result.
static ArrayRef<Stmt **> carriedBy(const Expr *E, ArrayRef<Stmt **> Operands)
{
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
    if (isa<ConditionalOperator>(E) || (Binary && Binary->isCommaOp()))
        return Operands.drop_front();
    if (isa<ExtVectorElementExpr, ArraySubscriptExpr>(E) ||
        (Cast &&
         llvm::is_contained({CK_VectorSplat, CK_HLSLVectorTruncation}, Cast->getCastKind())))
        return Operands.take_front();
    return isArithmetic(E) || (Binary && Binary->isBitwiseOp()) ? Operands : Operands.take_front(0);
}

bool BoolSums::widenOperands(ASTContext &AST, ArrayRef<Stmt **> Operands, bool Always)
{
    if (!Always &&
        llvm::none_of(Operands, [&](Stmt **Operand) { return behind(cast<Expr>(*Operand)); }))
        return false;
    for (Stmt **Operand : Operands) {
        auto *Old = cast<Expr>(*Operand);
        *Operand = behind(Old)
                       ? behind(Old)
                       : castTo(AST, integersLike(AST, Old->getType()), CK_IntegralCast, Old);
    }
    return true;
}

/// Clang takes a lane of a value by way of a temporary, which a sum cannot be put in.
Expr *BoolSums::withoutTemporary(Expr *E) const
{
    auto *Load = dyn_cast<ImplicitCastExpr>(E);
    auto *Lane = Load && Load->getCastKind() == CK_LValueToRValue
                     ? dyn_cast<ArraySubscriptExpr>(Load->getSubExpr()->IgnoreParens())
                     : nullptr;
    auto *Temporary =
        Lane ? dyn_cast<MaterializeTemporaryExpr>(Lane->getLHS()->IgnoreParens()) : nullptr;
    if (!Temporary || !behind(Temporary->getSubExpr()))
        return E;
    Lane->setLHS(Temporary->getSubExpr());
    Lane->setValueKind(VK_PRValue);
    Lane->setObjectKind(OK_Ordinary);
    return Lane;
}

Expr *BoolSums::promote(ASTContext &AST, Expr *E)
{
    E = withoutTemporary(E);
    SmallVector<Stmt **, 4> Operands;
    for (Stmt *&Child : E->children())
        Operands.push_back(&Child);
    if (isa<ArraySubscriptExpr>(E))
        widenOperands(AST, Operands.back(), false);
    if (const auto *Test = dyn_cast<BinaryOperator>(E); Test && Test->isComparisonOp())
        widenOperands(AST, Operands, false);
    if (auto *Update = dyn_cast<CompoundAssignOperator>(E);
        Update && Update->getComputationResultType()->isBooleanType()) {
        widenOperands(AST, Operands.back(), true);
        Update->setComputationLHSType(AST.IntTy);
        Update->setComputationResultType(AST.IntTy);
    }
    const QualType Bool = E->getType();
    if (!isBool(Bool) || !widenOperands(AST, carriedBy(E, Operands), isArithmetic(E)))
        return E;
    E->setType(integersLike(AST, Bool));
    Expr *Truth = castTo(AST, Bool, CK_IntegralToBoolean, E);
    Sums[Truth] = E;
    return Truth;
}
