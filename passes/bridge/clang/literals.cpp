#include "bridge/clang/literals.h"
#include "bridge/clang/casts.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace
{

StringRef spellingOf(const ASTContext &AST, const Expr *Literal)
{
    const SourceManager &Sources = AST.getSourceManager();
    const SourceLocation Place = Sources.getSpellingLoc(Literal->getExprLoc());
    return Place.isInvalid() ? ""
                             : Lexer::getSourceText(CharSourceRange::getTokenRange(Place), Sources,
                                                    AST.getLangOpts());
}

/// Arithmetic on literals without a suffix, done in a 64-bit type. Null for anything else.
Expr *widened(ASTContext &AST, Expr *E, QualType Type)
{
    E = E->IgnoreParens();
    const SourceLocation Place = E->getExprLoc();
    if (auto *Integer = dyn_cast<IntegerLiteral>(E))
        return Type->isIntegerType() && spellingOf(AST, E).find_first_of("uUlL") == StringRef::npos
                   ? IntegerLiteral::Create(AST, Integer->getValue().zext(64), Type, Place)
                   : nullptr;
    if (double Value = 0; isa<FloatingLiteral>(E))
        return spellingOf(AST, E).getAsDouble(Value) || !Type->isFloatingType()
                   ? nullptr
                   : FloatingLiteral::Create(AST, llvm::APFloat(Value), false, Type, Place);
    if (auto *Cast = dyn_cast<ImplicitCastExpr>(E))
        return Cast->getCastKind() == CK_IntegralToFloating && Type->isFloatingType() &&
                       isa<IntegerLiteral>(Cast->getSubExpr())
                   ? castTo(AST, Type, CK_IntegralToFloating, Cast->getSubExpr())
                   : nullptr;
    if (auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_Minus) {
        Expr *Operand = widened(AST, Unary->getSubExpr(), Type);
        return Operand ? UnaryOperator::Create(AST, Operand, UO_Minus, Type, VK_PRValue,
                                               OK_Ordinary, Place, false, {})
                       : nullptr;
    }
    auto *Binary = dyn_cast<BinaryOperator>(E);
    const bool IsArithmetic =
        Binary && (Binary->isAdditiveOp() || Binary->isMultiplicativeOp() || Binary->isShiftOp());
    Expr *Left = IsArithmetic ? widened(AST, Binary->getLHS(), Type) : nullptr;
    Expr *Right = Left ? widened(AST, Binary->getRHS(), Type) : nullptr;
    return Right ? BinaryOperator::Create(AST, Left, Right, Binary->getOpcode(), Type, VK_PRValue,
                                          OK_Ordinary, Place, {})
                 : nullptr;
}

/// The operands that must agree on a type.
SmallVector<const Expr *> peersIn(const ASTContext &AST, const Expr *E)
{
    if (const auto *Binary = dyn_cast<BinaryOperator>(E);
        Binary &&
        (Binary->isAdditiveOp() || Binary->isMultiplicativeOp() || Binary->isComparisonOp()))
        return {Binary->getLHS(), Binary->getRHS()};
    if (const auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_Minus)
        return {Unary->getSubExpr()};
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
        return {Choice->getTrueExpr(), Choice->getFalseExpr()};
    const auto *Call = E->getStmtClass() == Stmt::CallExprClass ? cast<CallExpr>(E) : nullptr;
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (Callee && Callee->getPrimaryTemplate() &&
        AST.getSourceManager().isInSystemHeader(Callee->getLocation()))
        return {Call->arg_begin(), Call->arg_end()};
    return {};
}

/// The floats that an expression is computed from.
struct Sources {
    SmallVector<SourceLocation> Literals;
    bool HasHalf = false, HasFloat = false, HasDouble = false;
};

const Type *scalarOf(QualType Shape)
{
    if (const auto *Matrix = Shape->getAs<MatrixType>())
        return Matrix->getElementType().getTypePtr();
    const auto *Vector = Shape->getAs<VectorType>();
    return (Vector ? Vector->getElementType() : Shape).getTypePtr();
}

void findSources(const ASTContext &AST, const Expr *E, const Marks &Marked, Sources &Found)
{
    E = E->IgnoreParenImpCasts();
    const Type *Scalar = scalarOf(E->getType());
    if (!Scalar->isSpecificBuiltinType(BuiltinType::Float)) {
        Found.HasHalf |= Scalar->isHalfType();
        Found.HasDouble |= Scalar->isDoubleType();
    } else if (isa<FloatingLiteral>(E) &&
               spellingOf(AST, E).find_first_of("fF") == StringRef::npos) {
        Found.HasHalf |= Marked.lookup(E->getExprLoc()) == HALF_MARK;
        Found.Literals.push_back(E->getExprLoc());
    } else {
        // What a call returns is known only in the next reading.
        const auto Peers = isa<CallExpr>(E) ? SmallVector<const Expr *>() : peersIn(AST, E);
        Found.HasFloat |= Peers.empty();
        for (size_t I = 0; I < Peers.size() && !Found.HasFloat; ++I)
            findSources(AST, Peers[I], Marked, Found);
    }
}

} // namespace

void widenLiterals(ASTContext &AST, CastExpr *Cast)
{
    const QualType Type = Cast->getType();
    const bool IsReal = Type->isSpecificBuiltinType(BuiltinType::Double);
    if (Cast->getCastKind() != (IsReal ? CK_FloatingCast : CK_IntegralCast) ||
        !Type->isBuiltinType() || AST.getTypeSize(Type) != 64)
        return;
    if (Expr *Wide = widened(AST, Cast->getSubExpr(), IsReal ? Type : AST.LongTy))
        Cast->setSubExpr(Wide);
}

void markLiterals(const ASTContext &AST, const Expr *E, Marks &Marked)
{
    const bool HasHalves = AST.getLangOpts().NativeHalfType;
    if (!HasHalves && !isa<CallExpr>(E))
        return;
    Sources Found;
    for (const Expr *Peer : peersIn(AST, E))
        findSources(AST, Peer, Marked, Found);
    const mark Mark = Found.HasDouble              ? (isa<CallExpr>(E) ? DOUBLE_MARK : NO_MARK)
                      : Found.HasHalf && HasHalves ? HALF_MARK
                                                   : NO_MARK;
    for (const SourceLocation Place : Found.Literals)
        if (Mark && !Found.HasFloat)
            Marked.try_emplace(Place, Mark);
}
