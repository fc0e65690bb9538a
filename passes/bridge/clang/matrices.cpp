#include "bridge/clang/matrices.h"
#include "bridge/clang/casts.h"
#include "bridge/clang/messages.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace
{

// Clang takes a matrix in an initializer list apart by columns, where HLSL goes by rows.
// Only in those subscripts do both indices have one place in the source.
void fixElementOrder(ASTContext &AST, MatrixSubscriptExpr *E)
{
    auto *Row = dyn_cast<IntegerLiteral>(E->getRowIdx()->IgnoreImpCasts());
    auto *Column = dyn_cast<IntegerLiteral>(E->getColumnIdx()->IgnoreImpCasts());
    if (!Row || !Column || Row->getLocation() != Column->getLocation())
        return;
    const auto *Matrix = E->getBase()->getType()->castAs<ConstantMatrixType>();
    const uint64_t Position =
        Column->getValue().getZExtValue() * Matrix->getNumRows() + Row->getValue().getZExtValue();
    const auto Literal = [&](uint64_t Value) {
        return IntegerLiteral::Create(AST, {Row->getValue().getBitWidth(), Value}, Row->getType(),
                                      E->getBeginLoc());
    };
    E->setRowIdx(Literal(Position / Matrix->getNumColumns()));
    E->setColumnIdx(Literal(Position % Matrix->getNumColumns()));
}

// To swizzle a row whose index it knows, clang reads as many letters as the row has columns.
// For any other row, it makes one letter a vector, and keeps only the last of several swizzles.
Expr *fixRowSwizzle(ASTContext &AST, ExtVectorElementExpr *Swizzle)
{
    SmallVector<uint32_t> Lanes;
    Swizzle->getEncodedElementAccess(Lanes);
    Expr *Base = Swizzle->getBase()->IgnoreParens();
    while (auto *Inner = dyn_cast<ExtVectorElementExpr>(Base)) {
        SmallVector<uint32_t> InnerLanes;
        Inner->getEncodedElementAccess(InnerLanes);
        for (uint32_t &Lane : Lanes)
            Lane = InnerLanes[Lane];
        Base = Inner->getBase()->IgnoreParens();
    }
    auto *Row = dyn_cast<MatrixSingleSubscriptExpr>(Base);
    if (!Row || (!Swizzle->isGLValue() && Lanes.size() == 1))
        return Swizzle;
    const QualType Type = Row->getRowIdx()->getType();
    if (Lanes.size() == 1)
        return new (AST) MatrixSubscriptExpr(
            Row->getBase(), Row->getRowIdx(),
            IntegerLiteral::Create(AST, AST.MakeIntValue(Lanes[0], Type), Type, {}),
            Swizzle->getType(), Swizzle->getEndLoc());
    Expr *Copy = new (AST) CompoundLiteralExpr({}, AST.getTrivialTypeSourceInfo(Type), Type,
                                               VK_LValue, Row->getRowIdx(), false);
    Row->setRowIdx(castTo(AST, Type, CK_LValueToRValue, Copy));
    std::string Letters;
    for (const uint32_t Lane : Lanes)
        Letters += "xyzw"[Lane];
    Swizzle->setBase(Row);
    Swizzle->setAccessor(&AST.Idents.get(Letters));
    return Swizzle;
}

// Clang forgets that a `bool` in a matrix is a word in memory.
Expr *loadBoolMatrix(ASTContext &AST, Expr *Place)
{
    const auto *Shape = Place->getType()->castAs<ConstantMatrixType>();
    const auto MatrixOf = [&](QualType Element) {
        return AST.getConstantMatrixType(Element, Shape->getNumRows(), Shape->getNumColumns());
    };
    Expr *Words = ImplicitCastExpr::Create(AST, MatrixOf(AST.IntTy), CK_LValueToRValue, Place,
                                           nullptr, VK_PRValue, {});
    return ImplicitCastExpr::Create(AST, MatrixOf(AST.BoolTy), CK_IntegralToBoolean, Words, nullptr,
                                    VK_PRValue, {});
}

bool isBoolMatrixPlace(const Expr *E)
{
    const auto *Matrix = E->getType()->getAs<ConstantMatrixType>();
    return Matrix && Matrix->getElementType()->isBooleanType() && E->isGLValue();
}

template <typename Subscript>
Expr *loadBoolElement(ASTContext &AST, Expr *Place)
{
    auto *E = dyn_cast<Subscript>(Place->IgnoreParens());
    if (!E || !isBoolMatrixPlace(E->getBase()))
        return nullptr;
    E->setBase(loadBoolMatrix(AST, E->getBase()));
    E->setValueKind(VK_PRValue);
    return E;
}

void fixBoolRowStore(ASTContext &AST, BinaryOperator *Store)
{
    const auto *Row = dyn_cast<MatrixSingleSubscriptExpr>(Store->getLHS()->IgnoreParens());
    if (!Row || !isBoolMatrixPlace(Row->getBase()) || !Row->getType()->isVectorType())
        return;
    const QualType Words =
        AST.getExtVectorType(AST.IntTy, Row->getType()->castAs<VectorType>()->getNumElements());
    Store->setRHS(castTo(AST, Words, CK_IntegralCast, Store->getRHS()));
}

bool holdsMatrix(ASTContext &AST, QualType Type)
{
    Type = AST.getBaseElementType(Type);
    const RecordDecl *Record = Type->getAsRecordDecl();
    if (const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
        Class &&
        llvm::any_of(Class->bases(), [&](auto &Base) { return holdsMatrix(AST, Base.getType()); }))
        return true;
    return Record ? llvm::any_of(Record->fields(),
                                 [&](FieldDecl *F) { return holdsMatrix(AST, F->getType()); })
                  : Type->isMatrixType();
}

/// A vector of `Count` elements of a matrix. Each index counts down the columns.
Expr *gather(ASTContext &AST, Expr *Matrix, unsigned Count,
             llvm::function_ref<unsigned(unsigned)> IndexOf)
{
    const auto *Shape = Matrix->getType()->castAs<ConstantMatrixType>();
    const QualType Scalar = Shape->getElementType();
    const QualType Flat = AST.getExtVectorType(Scalar, Shape->getNumElementsFlattened());
    SmallVector<Expr *> Operands = {castTo(AST, Flat, CK_BitCast, Matrix),
                                    new (AST) ImplicitValueInitExpr(Flat)};
    for (unsigned I = 0; I < Count; ++I) {
        const llvm::APSInt Index = AST.MakeIntValue(IndexOf(I), AST.IntTy);
        Operands.push_back(ConstantExpr::Create(
            AST, IntegerLiteral::Create(AST, Index, AST.IntTy, {}), APValue(Index)));
    }
    return new (AST) ShuffleVectorExpr(AST, Operands, AST.getExtVectorType(Scalar, Count),
                                       Matrix->getBeginLoc(), Matrix->getEndLoc());
}

Expr *gatherByRows(ASTContext &AST, Expr *Matrix, unsigned Count)
{
    const auto *Shape = Matrix->getType()->castAs<ConstantMatrixType>();
    const unsigned Rows = Shape->getNumRows(), Columns = Shape->getNumColumns();
    return gather(AST, Matrix, Count, [&](unsigned I) { return I % Columns * Rows + I / Columns; });
}

Expr *convertLanes(ASTContext &AST, Expr *Lanes, QualType Scalar)
{
    const QualType Type =
        AST.getExtVectorType(Scalar, Lanes->getType()->castAs<VectorType>()->getNumElements());
    return ConvertVectorExpr::Create(AST, Lanes, AST.getTrivialTypeSourceInfo(Type), Type,
                                     VK_PRValue, OK_Ordinary, Lanes->getBeginLoc(),
                                     Lanes->getEndLoc(), {});
}

// Clang cuts a matrix as if it were held by rows, forgets to if it also converts the elements, and
// cannot make a vector of one.
Expr *reshape(ASTContext &AST, CastExpr *Cast, const ConstantMatrixType *From)
{
    const QualType Type = Cast->getType();
    if (const auto *To = Type->getAs<ConstantMatrixType>()) {
        Expr *Kept =
            gather(AST, Cast->getSubExpr(), To->getNumElementsFlattened(), [&](unsigned I) {
                return I / To->getNumRows() * From->getNumRows() + I % To->getNumRows();
            });
        return castTo(AST, Type, CK_BitCast, convertLanes(AST, Kept, To->getElementType()));
    }
    const auto *Vector = Type->getAs<VectorType>();
    Expr *Lanes = gatherByRows(AST, Cast->getSubExpr(), Vector ? Vector->getNumElements() : 1);
    return Vector ? convertLanes(AST, Lanes, Vector->getElementType())
                  : castTo(AST, Type, CK_HLSLVectorTruncation, convertLanes(AST, Lanes, Type));
}

// Clang also tests floats for zero as if they were integers.
bool needsReshaping(const ConstantMatrixType *From, QualType Type)
{
    const auto *To = Type->getAs<ConstantMatrixType>();
    if (To && To->getElementType()->isBooleanType() && From->getElementType()->isFloatingType())
        return true;
    return To ? To->getNumRows() != From->getNumRows() ||
                    To->getNumColumns() != From->getNumColumns()
              : Type->isVectorType() || Type->isArithmeticType();
}

// Clang takes a matrix in a struct or array for one number.
Expr *spreadZero(ASTContext &AST, CastExpr *Cast)
{
    if (bool IsSet = true; !Cast->getSubExpr()->EvaluateAsBooleanCondition(IsSet, AST) || IsSet ||
                           Cast->HasSideEffects(AST))
        reportError(AST.getDiagnostics(), Cast->getExprLoc(),
                    "only 0 can be cast to a type that holds a matrix; use an initializer list");
    return new (AST) ImplicitValueInitExpr(Cast->getType());
}

// To spread a scalar of another type, clang first casts it as if it were a matrix already.
bool posesAsMatrix(const Expr *E)
{
    const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
    return Cast && Cast->getCastKind() != CK_HLSLAggregateSplatCast &&
           Cast->getType()->isMatrixType() && Cast->getSubExpr()->getType()->isScalarType();
}

void fixSplat(Sema &S, CastExpr *Splat)
{
    for (auto *Cast = dyn_cast<ImplicitCastExpr>(Splat->getSubExpr()); Cast;
         Cast = dyn_cast<ImplicitCastExpr>(Cast->getSubExpr())) {
        if (!posesAsMatrix(Cast))
            continue;
        const QualType Element = Splat->getType()->castAs<MatrixType>()->getElementType();
        ExprResult Value = Cast->getSubExpr();
        const CastKind Kind = S.PrepareScalarCast(Value, Element);
        return Splat->setSubExpr(castTo(S.Context, Element, Kind, Value.get()));
    }
}

// Clang's own splat of a `bool` has words where a value has bits.
Expr *spread(Sema &S, CastExpr *Splat)
{
    fixSplat(S, Splat);
    const auto *Shape = Splat->getType()->castAs<ConstantMatrixType>();
    if (!Shape->getElementType()->isBooleanType())
        return Splat;
    const QualType Flat =
        S.Context.getExtVectorType(S.Context.BoolTy, Shape->getNumElementsFlattened());
    return castTo(S.Context, Splat->getType(), CK_BitCast,
                  castTo(S.Context, Flat, CK_VectorSplat, Splat->getSubExpr()));
}

Expr *fixLoad(ASTContext &AST, CastExpr *Load)
{
    Expr *Place = Load->getSubExpr();
    if (isBoolMatrixPlace(Place))
        return loadBoolMatrix(AST, Place);
    Expr *Element = loadBoolElement<MatrixSubscriptExpr>(AST, Place);
    Element = Element ? Element : loadBoolElement<MatrixSingleSubscriptExpr>(AST, Place);
    return Element ? Element : Load;
}

Expr *fixCast(Sema &S, CastExpr *Cast)
{
    ASTContext &AST = S.Context;
    const QualType From = Cast->getSubExpr()->getType(), To = Cast->getType();
    const CastKind Kind = Cast->getCastKind();
    const bool IsElementwise = Kind == CK_HLSLElementwiseCast;
    const auto *Matrix = From->getAs<ConstantMatrixType>();
    if (Matrix && needsReshaping(Matrix, To) && !posesAsMatrix(Cast->getSubExpr()))
        return reshape(AST, Cast, Matrix);
    // It follows a conversion that `reshape` has made do both, and has a wrong type.
    if (Kind == CK_HLSLMatrixTruncation && !Matrix)
        return Cast->getSubExpr();
    if (Matrix && IsElementwise && !holdsMatrix(AST, To))
        Cast->setSubExpr(gatherByRows(AST, Cast->getSubExpr(), Matrix->getNumElementsFlattened()));
    else if (IsElementwise &&
             (holdsMatrix(AST, From) || (!To->isMatrixType() && holdsMatrix(AST, To))))
        reportError(AST.getDiagnostics(), Cast->getExprLoc(),
                    "clang cannot take a matrix apart in this cast; use an initializer list, "
                    "as in 'T x = {value};'");
    if (Kind == CK_HLSLAggregateSplatCast && To->isMatrixType())
        return spread(S, Cast);
    if (Kind == CK_HLSLAggregateSplatCast && holdsMatrix(AST, To))
        return spreadZero(AST, Cast);
    return Kind == CK_LValueToRValue ? fixLoad(AST, Cast) : Cast;
}

} // namespace

Expr *fixMatrices(Sema &S, Expr *E)
{
    if (auto *Subscript = dyn_cast<MatrixSubscriptExpr>(E))
        fixElementOrder(S.Context, Subscript);
    if (auto *Store = dyn_cast<BinaryOperator>(E); Store && Store->getOpcode() == BO_Assign)
        fixBoolRowStore(S.Context, Store);
    if (auto *Swizzle = dyn_cast<ExtVectorElementExpr>(E))
        return fixRowSwizzle(S.Context, Swizzle);
    auto *Cast = dyn_cast<CastExpr>(E);
    return Cast ? fixCast(S, Cast) : E;
}
