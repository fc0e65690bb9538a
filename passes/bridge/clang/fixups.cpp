#include "bridge/clang/fixups.h"
#include "bridge/clang/messages.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclGroup.h>
#include <clang/AST/Expr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace
{

class Fixups : public ASTConsumer
{
    ASTContext *AST = nullptr;
    llvm::DenseMap<const Stmt *, Stmt *> Fixed; // An initializer list shares nodes.
    llvm::DenseMap<const Expr *, Expr *> Sums;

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

    // To swizzle a row whose index it knows, clang reads as many letters as the row has columns.
    // For any other row, it makes one letter a vector, and keeps only the last of several swizzles.
    Expr *fixRowSwizzle(ExtVectorElementExpr *Swizzle)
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
            return new (*AST) MatrixSubscriptExpr(
                Row->getBase(), Row->getRowIdx(),
                IntegerLiteral::Create(*AST, AST->MakeIntValue(Lanes[0], Type), Type, {}),
                Swizzle->getType(), Swizzle->getEndLoc());
        Expr *Copy = new (*AST) CompoundLiteralExpr({}, AST->getTrivialTypeSourceInfo(Type), Type,
                                                    VK_LValue, Row->getRowIdx(), false);
        Row->setRowIdx(castTo(Type, CK_LValueToRValue, Copy));
        std::string Letters;
        for (const uint32_t Lane : Lanes)
            Letters += "xyzw"[Lane];
        Swizzle->setBase(Row);
        Swizzle->setAccessor(&AST->Idents.get(Letters));
        return Swizzle;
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
        if (const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
            Class &&
            llvm::any_of(Class->bases(), [&](auto &Base) { return holdsMatrix(Base.getType()); }))
            return true;
        return Record ? llvm::any_of(Record->fields(),
                                     [&](FieldDecl *F) { return holdsMatrix(F->getType()); })
                      : Type->isMatrixType();
    }

    Expr *castTo(QualType Type, CastKind Kind, Expr *Value)
    {
        return ImplicitCastExpr::Create(*AST, Type, Kind, Value, nullptr, VK_PRValue, {});
    }

    /// A vector of `Count` elements of a matrix. Each index counts down the columns.
    Expr *gather(Expr *Matrix, unsigned Count, llvm::function_ref<unsigned(unsigned)> IndexOf)
    {
        const auto *Shape = Matrix->getType()->castAs<ConstantMatrixType>();
        const QualType Scalar = Shape->getElementType();
        const QualType Flat = AST->getExtVectorType(Scalar, Shape->getNumElementsFlattened());
        SmallVector<Expr *> Operands = {castTo(Flat, CK_BitCast, Matrix),
                                        new (*AST) ImplicitValueInitExpr(Flat)};
        for (unsigned I = 0; I < Count; ++I) {
            const llvm::APSInt Index = AST->MakeIntValue(IndexOf(I), AST->IntTy);
            Operands.push_back(ConstantExpr::Create(
                *AST, IntegerLiteral::Create(*AST, Index, AST->IntTy, {}), APValue(Index)));
        }
        return new (*AST) ShuffleVectorExpr(*AST, Operands, AST->getExtVectorType(Scalar, Count),
                                            Matrix->getBeginLoc(), Matrix->getEndLoc());
    }

    // Clang cuts a matrix as if it were held by rows, and cannot make a vector of one.
    Expr *reshape(CastExpr *Cast, const ConstantMatrixType *From)
    {
        const unsigned Rows = From->getNumRows(), Columns = From->getNumColumns();
        if (const auto *To = Cast->getType()->getAs<ConstantMatrixType>()) {
            Expr *Kept = gather(Cast->getSubExpr(), To->getNumElementsFlattened(), [&](unsigned I) {
                return I / To->getNumRows() * Rows + I % To->getNumRows();
            });
            return castTo(Cast->getType(), CK_BitCast, Kept);
        }
        Expr *Lanes =
            gather(Cast->getSubExpr(), Cast->getType()->castAs<VectorType>()->getNumElements(),
                   [&](unsigned I) { return I % Columns * Rows + I / Columns; });
        return ConvertVectorExpr::Create(
            *AST, Lanes, AST->getTrivialTypeSourceInfo(Cast->getType()), Cast->getType(),
            VK_PRValue, OK_Ordinary, Cast->getBeginLoc(), Cast->getEndLoc(), {});
    }

    StringRef spellingOf(const Expr *Literal) const
    {
        const SourceManager &Sources = AST->getSourceManager();
        const SourceLocation Place = Sources.getSpellingLoc(Literal->getExprLoc());
        return Place.isInvalid() ? ""
                                 : Lexer::getSourceText(CharSourceRange::getTokenRange(Place),
                                                        Sources, AST->getLangOpts());
    }

    /// Arithmetic on literals without a suffix, done in a 64-bit type. Null for anything else.
    Expr *widened(Expr *E, QualType Type)
    {
        E = E->IgnoreParens();
        const SourceLocation Place = E->getExprLoc();
        if (auto *Integer = dyn_cast<IntegerLiteral>(E))
            return Type->isIntegerType() && spellingOf(E).find_first_of("uUlL") == StringRef::npos
                       ? IntegerLiteral::Create(*AST, Integer->getValue().zext(64), Type, Place)
                       : nullptr;
        if (double Value = 0; isa<FloatingLiteral>(E))
            return spellingOf(E).getAsDouble(Value) || !Type->isFloatingType()
                       ? nullptr
                       : FloatingLiteral::Create(*AST, llvm::APFloat(Value), false, Type, Place);
        if (auto *Cast = dyn_cast<ImplicitCastExpr>(E))
            return Cast->getCastKind() == CK_IntegralToFloating && Type->isFloatingType() &&
                           isa<IntegerLiteral>(Cast->getSubExpr())
                       ? castTo(Type, CK_IntegralToFloating, Cast->getSubExpr())
                       : nullptr;
        if (auto *Unary = dyn_cast<UnaryOperator>(E); Unary && Unary->getOpcode() == UO_Minus) {
            Expr *Operand = widened(Unary->getSubExpr(), Type);
            return Operand ? UnaryOperator::Create(*AST, Operand, UO_Minus, Type, VK_PRValue,
                                                   OK_Ordinary, Place, false, {})
                           : nullptr;
        }
        auto *Binary = dyn_cast<BinaryOperator>(E);
        const bool IsArithmetic = Binary && (Binary->isAdditiveOp() ||
                                             Binary->isMultiplicativeOp() || Binary->isShiftOp());
        Expr *Left = IsArithmetic ? widened(Binary->getLHS(), Type) : nullptr;
        Expr *Right = Left ? widened(Binary->getRHS(), Type) : nullptr;
        return Right ? BinaryOperator::Create(*AST, Left, Right, Binary->getOpcode(), Type,
                                              VK_PRValue, OK_Ordinary, Place, {})
                     : nullptr;
    }

    // To DXC a literal has the precision of what it meets; clang gives it 32 bits first.
    void widenLiterals(CastExpr *Cast)
    {
        const QualType Type = Cast->getType();
        const bool IsReal = Type->isSpecificBuiltinType(BuiltinType::Double);
        if (Cast->getCastKind() != (IsReal ? CK_FloatingCast : CK_IntegralCast) ||
            !Type->isBuiltinType() || AST->getTypeSize(Type) != 64)
            return;
        if (Expr *Wide = widened(Cast->getSubExpr(), IsReal ? Type : AST->LongTy))
            Cast->setSubExpr(Wide);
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

    // Clang takes a matrix in a struct or array for one number.
    Expr *spreadZero(CastExpr *Cast)
    {
        if (bool IsSet = true; !Cast->getSubExpr()->EvaluateAsBooleanCondition(IsSet, *AST) ||
                               IsSet || Cast->HasSideEffects(*AST))
            reportError(
                AST->getDiagnostics(), Cast->getExprLoc(),
                "only 0 can be cast to a type that holds a matrix; use an initializer list");
        return new (*AST) ImplicitValueInitExpr(Cast->getType());
    }

    /// The integer that `promoteBools` made a `bool` of, or null.
    Expr *sumBehind(Expr *E) const
    {
        return Sums.lookup(E->IgnoreParens());
    }

    // Clang adds `bool`s in one bit. The result stays a `bool` only where one is wanted.
    Expr *promoteBools(Expr *E)
    {
        auto *Binary = dyn_cast<BinaryOperator>(E);
        auto *Unary = dyn_cast<UnaryOperator>(E);
        const QualType Bool = E->getType();
        if (!(Bool->isBooleanType() || Bool->isExtVectorBoolType()) ||
            !((Binary &&
               (Binary->isAdditiveOp() || Binary->isMultiplicativeOp() || Binary->isShiftOp())) ||
              (Unary && (Unary->getOpcode() == UO_Minus || Unary->getOpcode() == UO_Not))))
            return E;
        const auto *Vector = Bool->getAs<VectorType>();
        E->setType(Vector ? AST->getExtVectorType(AST->IntTy, Vector->getNumElements())
                          : AST->IntTy);
        for (Stmt *&Child : E->children()) {
            auto *Operand = cast<Expr>(Child);
            Child = sumBehind(Operand) ? sumBehind(Operand)
                                       : castTo(E->getType(), CK_IntegralCast, Operand);
        }
        Expr *Truth = castTo(Bool, CK_IntegralToBoolean, E);
        Sums[Truth] = E;
        return Truth;
    }

    Expr *fixCast(CastExpr *Cast)
    {
        const QualType From = Cast->getSubExpr()->getType(), To = Cast->getType();
        const bool IsElementwise = Cast->getCastKind() == CK_HLSLElementwiseCast;
        if (const auto *Matrix = From->getAs<ConstantMatrixType>();
            Matrix &&
            (IsElementwise ? To->isVectorType()
                           : Cast->getCastKind() == CK_HLSLMatrixTruncation && To->isMatrixType()))
            return reshape(Cast, Matrix);
        if (IsElementwise && (holdsMatrix(From) || (!To->isMatrixType() && holdsMatrix(To))))
            reportError(AST->getDiagnostics(), Cast->getExprLoc(),
                        "clang cannot take a matrix apart in this cast; use an initializer list, "
                        "as in 'T x = {value};'");
        if (Cast->getCastKind() == CK_HLSLAggregateSplatCast && !To->isMatrixType() &&
            holdsMatrix(To))
            return spreadZero(Cast);
        if (Expr *Sum = sumBehind(Cast->getSubExpr());
            Sum &&
            llvm::is_contained({CK_IntegralCast, CK_IntegralToFloating}, Cast->getCastKind()))
            Cast->setSubExpr(Sum);
        widenLiterals(Cast);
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
        if (const auto *Binary = dyn_cast<BinaryOperator>(S))
            refuseLossyOperand(Binary);
        if (auto *Choice = dyn_cast<ConditionalOperator>(S))
            fixLaneChoice(Choice);
        Stmt *Result = S;
        if (auto *Cast = dyn_cast<CastExpr>(S))
            Result = fixCast(Cast);
        else if (auto *Swizzle = dyn_cast<ExtVectorElementExpr>(S))
            Result = fixRowSwizzle(Swizzle);
        else if (auto *E = dyn_cast<Expr>(S))
            Result = promoteBools(evaluateAll(fixComparison(E)));
        Fixed[Result] = Result;
        return Fixed[S] = Result;
    }

    // Clang turns `float2(1, 2)` into a list, and then refuses to instantiate a list in brackets.
    static void fixConstructors(Stmt *S)
    {
        if (auto *Cast = dyn_cast_or_null<CXXFunctionalCastExpr>(S);
            Cast && isa<InitListExpr>(Cast->getSubExprAsWritten()))
            Cast->setLParenLoc({});
        if (S)
            llvm::for_each(S->children(), fixConstructors);
    }

    static void fixTemplate(Decl *D)
    {
        if (const auto *Template = dyn_cast<TemplateDecl>(D);
            Template && Template->getTemplatedDecl())
            fixTemplate(Template->getTemplatedDecl());
        else if (const auto *Function = dyn_cast<FunctionDecl>(D))
            fixConstructors(Function->getBody());
        else if (const auto *Scope = dyn_cast<DeclContext>(D))
            llvm::for_each(Scope->noload_decls(), fixTemplate);
    }

    void fix(Decl *D)
    {
        if (D->isTemplated())
            fixTemplate(D);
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

ASTConsumer *createFixups()
{
    return new Fixups;
}
