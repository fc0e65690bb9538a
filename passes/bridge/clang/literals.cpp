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

bool isBareInteger(const ASTContext &AST, const Expr *E)
{
    return isa<IntegerLiteral>(E) && spellingOf(AST, E).find_first_of("uUlL") == StringRef::npos;
}

bool isMadeOfLiterals(const ASTContext &AST, const Expr *E)
{
    E = E->IgnoreParenImpCasts();
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
        return isMadeOfLiterals(AST, Binary->getRHS()) && isMadeOfLiterals(AST, Binary->getLHS());
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    return Unary ? isMadeOfLiterals(AST, Unary->getSubExpr()) : isBareInteger(AST, E);
}

/// Arithmetic on literals without a suffix, done in a 64-bit type. Null for anything else.
Expr *widened(ASTContext &AST, Expr *E, QualType Type)
{
    E = E->IgnoreParens();
    const SourceLocation Place = E->getExprLoc();
    if (auto *Integer = dyn_cast<IntegerLiteral>(E))
        return Type->isIntegerType() && isBareInteger(AST, E)
                   ? IntegerLiteral::Create(AST, Integer->getValue().zext(64), Type, Place)
                   : nullptr;
    if (double Value = 0; isa<FloatingLiteral>(E))
        return spellingOf(AST, E).getAsDouble(Value) || !Type->isFloatingType()
                   ? nullptr
                   : FloatingLiteral::Create(AST, llvm::APFloat(Value), false, Type, Place);
    if (auto *Cast = dyn_cast<ImplicitCastExpr>(E))
        return Cast->getCastKind() == CK_IntegralToFloating && Type->isFloatingType() &&
                       widened(AST, Cast->getSubExpr(), AST.LongTy)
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
        return Matrix->getElementType()->getUnqualifiedDesugaredType();
    const auto *Vector = Shape->getAs<VectorType>();
    return (Vector ? Vector->getElementType() : Shape)->getUnqualifiedDesugaredType();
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

void markFloats(const ASTContext &AST, const Expr *E, Marks &Marked)
{
    const bool HasHalves = AST.getLangOpts().NativeHalfType;
    if (!HasHalves && !isa<CallExpr>(E))
        return;
    Sources Found;
    for (const Expr *Peer : peersIn(AST, E))
        findSources(AST, Peer, Marked, Found);
    mark Mark = Found.HasHalf && HasHalves ? HALF_MARK : NO_MARK;
    if (Found.HasDouble)
        Mark = isa<CallExpr>(E) ? DOUBLE_MARK : NO_MARK;
    for (const SourceLocation Place : Found.Literals)
        if (Mark && !Found.HasFloat)
            Marked.try_emplace(Place, Mark);
}

/// The operands of an integer operation, in which a literal takes the type of the others.
SmallVector<const Expr *> integerPeersIn(const ASTContext &AST, const Expr *E)
{
    if (const auto *Binary = dyn_cast<BinaryOperator>(E);
        Binary &&
        (Binary->isBitwiseOp() || (Binary->isCompoundAssignmentOp() && !Binary->isShiftAssignOp())))
        return {Binary->getLHS(), Binary->getRHS()};
    const auto *Call = dyn_cast<CallExpr>(E);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (Call && !(Callee && Callee->getIdentifier() &&
                  llvm::is_contained({"min", "max", "clamp", "mad"}, Callee->getName())))
        return {};
    return peersIn(AST, E);
}

mark markOfInteger(const Type *Scalar)
{
    static constexpr std::pair<BuiltinType::Kind, mark> Kinds[] = {
        {BuiltinType::Short, INT16_MARK},
        {BuiltinType::UShort, UINT16_MARK},
        {BuiltinType::Int, INT_MARK},
        {BuiltinType::UInt, UINT_MARK}};
    for (const auto &[Kind, Mark] : Kinds)
        if (Scalar->isSpecificBuiltinType(Kind))
            return Mark;
    return NO_MARK;
}

/// Gives the literals in `E`, which is made of them, an integer type.
void retype(const ASTContext &AST, const Expr *E, const Type *Scalar, Marks &Marked)
{
    E = E->IgnoreParenImpCasts();
    const mark Mark = markOfInteger(Scalar);
    if (const auto *Literal = dyn_cast<IntegerLiteral>(E)) {
        const mark Own = markOfInteger(Literal->getType().getTypePtr());
        const bool YieldsAlready = Own == Mark || (Own == INT_MARK && Mark == UINT_MARK);
        if (Mark && !YieldsAlready &&
            Literal->getValue().getActiveBits() <= AST.getTypeSize(Scalar))
            Marked.try_emplace(Literal->getLocation(), Mark);
        return;
    }
    // Only where that cannot change the low bits, or overflow.
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const bool Wraps = Unary || Binary->isAdditiveOp() || Binary->getOpcode() == BO_Mul;
    if ((Wraps && Mark != INT_MARK) ||
        (Unary ? Unary->getOpcode() == UO_Not : Binary->isBitwiseOp()))
        for (const Stmt *Child : E->children())
            retype(AST, cast<Expr>(Child), Scalar, Marked);
}

// In `hash * 2654435761 >> 16`, clang would multiply in 64 bits.
void markIntegers(const ASTContext &AST, const Expr *E, Marks &Marked)
{
    SmallVector<const Expr *> Literals;
    const Type *Scalar = nullptr;
    for (const Expr *Peer : integerPeersIn(AST, E)) {
        const Type *Own = scalarOf(Peer->IgnoreParenImpCasts()->getType());
        if (isMadeOfLiterals(AST, Peer))
            Literals.push_back(Peer);
        else if (Scalar && Scalar != Own)
            return;
        else
            Scalar = Own;
    }
    for (const Expr *Literal : Literals)
        if (Scalar)
            retype(AST, Literal, Scalar, Marked);
}

bool looksAtSign(const ASTContext &AST, const Expr *E)
{
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
        return Binary->isRelationalOp() ||
               llvm::is_contained({BO_Shr, BO_Div, BO_Rem}, Binary->getOpcode());
    if (const auto *Cast = dyn_cast<CastExpr>(E))
        return Cast->getCastKind() == CK_IntegralToFloating ||
               Cast->getCastKind() == CK_VectorSplat ||
               (Cast->getCastKind() == CK_IntegralCast &&
                AST.getTypeSize(scalarOf(E->getType())) == 64);
    return isa<CallExpr>(E);
}

/// A literal that is shifted takes the type of the count. `1 << bit` is too common to read a file
/// again for, so it is marked only where its sign is looked at.
void markShift(const ASTContext &AST, const Expr *E, bool SignMatters, Marks &Marked)
{
    E = E->IgnoreParens();
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (Binary && Binary->isShiftOp() && isMadeOfLiterals(AST, Binary->getLHS())) {
        const Expr *Literal = Binary->getLHS()->IgnoreParenImpCasts();
        const mark Own = markOfInteger(Literal->getType().getTypePtr());
        const mark Mark =
            markOfInteger(scalarOf(Binary->getRHS()->IgnoreParenImpCasts()->getType()));
        if (const auto *Unary = dyn_cast<UnaryOperator>(Literal))
            Literal = Unary->getSubExpr();
        const bool IsAlike = Own == INT_MARK && Mark == UINT_MARK && !SignMatters;
        if (Mark && Mark != Own && !IsAlike && isa<IntegerLiteral>(Literal) &&
            !isMadeOfLiterals(AST, Binary->getRHS()))
            Marked.try_emplace(Literal->getExprLoc(), Mark);
    } else if (SignMatters && E->getType()->isSignedIntegerType() && !isa<CastExpr, CallExpr>(E) &&
               !looksAtSign(AST, E)) {
        for (const Stmt *Child : E->children())
            if (isa_and_nonnull<BinaryOperator, UnaryOperator, ParenExpr>(Child))
                markShift(AST, cast<Expr>(Child), true, Marked);
    }
}

/// Computes `1 << 31` in 64 bits if it is made a float, or a vector of them.
void widenForFloats(ASTContext &AST, CastExpr *Cast)
{
    auto *Splat = dyn_cast<ImplicitCastExpr>(Cast->getSubExpr());
    const bool IsSpread = Splat && Splat->getCastKind() == CK_VectorSplat;
    Expr *Value = IsSpread ? Splat->getSubExpr() : Cast->getSubExpr();
    Expr *Wide =
        isa<BinaryOperator>(Value->IgnoreParens()) ? widened(AST, Value, AST.LongTy) : nullptr;
    if (!Wide)
        return;
    Cast->setSubExpr(
        IsSpread ? castTo(AST, {scalarOf(Cast->getType()), 0}, CK_IntegralToFloating, Wide) : Wide);
    Cast->setCastKind(IsSpread ? CK_VectorSplat : CK_IntegralToFloating);
}

} // namespace

void widenLiterals(ASTContext &AST, CastExpr *Cast)
{
    const QualType Type = Cast->getType();
    if (Cast->getCastKind() == CK_IntegralToFloating && !Type->isMatrixType())
        return widenForFloats(AST, Cast);
    const bool IsReal = Type->isSpecificBuiltinType(BuiltinType::Double);
    if (Cast->getCastKind() != (IsReal ? CK_FloatingCast : CK_IntegralCast) ||
        !Type->isBuiltinType() || AST.getTypeSize(Type) != 64)
        return;
    if (Expr *Wide = widened(AST, Cast->getSubExpr(), IsReal ? Type : AST.LongTy))
        Cast->setSubExpr(Wide);
}

void markLiterals(const ASTContext &AST, const Expr *E, Marks &Marked)
{
    markFloats(AST, E, Marked);
    markIntegers(AST, E, Marked);
    const auto *Shift = dyn_cast<BinaryOperator>(E);
    if (Shift && Shift->isShiftOp())
        markShift(AST, Shift, Shift->getOpcode() == BO_Shr, Marked);
    if (looksAtSign(AST, E))
        for (const Stmt *Child : E->children())
            markShift(AST, cast<Expr>(Child), true, Marked);
}
