#include "bridge/clang/sizes.h"
#include "bridge/clang/messages.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>

using namespace clang;

namespace
{

struct Extent {
    uint64_t Bits = 0, Alignment = 8;

    void append(Extent Member)
    {
        Bits = llvm::alignTo(Bits, Member.Alignment) + Member.Bits;
        Alignment = std::max(Alignment, Member.Alignment);
    }
    Extent times(uint64_t Count) const
    {
        return {Bits * Count, Alignment};
    }
};

Extent extentOf(const ASTContext &AST, QualType Type);

Extent extentOf(const ASTContext &AST, const CXXRecordDecl *Record)
{
    Extent Whole;
    for (const CXXBaseSpecifier &Base : Record->bases())
        Whole.append(extentOf(AST, Base.getType()));
    for (const FieldDecl *Field : Record->fields()) {
        const Extent Member = extentOf(AST, Field->getType());
        const uint64_t Width = Field->isBitField() ? Field->getBitWidthValue() : Member.Bits;
        const bool SharesUnit =
            Field->isBitField() && Width && Whole.Bits % Member.Bits + Width <= Member.Bits;
        Whole.append({Width, SharesUnit ? 1 : Member.Alignment});
        Whole.Alignment = std::max(Whole.Alignment, Member.Alignment);
    }
    return {llvm::alignTo(Whole.Bits, Whole.Alignment), Whole.Alignment};
}

Extent extentOf(const ASTContext &AST, QualType Type)
{
    if (const ConstantArrayType *Array = AST.getAsConstantArrayType(Type))
        return extentOf(AST, Array->getElementType()).times(Array->getZExtSize());
    if (const auto *Vector = Type->getAs<VectorType>())
        return extentOf(AST, Vector->getElementType()).times(Vector->getNumElements());
    if (const auto *Matrix = Type->getAs<ConstantMatrixType>())
        return extentOf(AST, Matrix->getElementType()).times(Matrix->getNumElementsFlattened());
    if (const CXXRecordDecl *Record = Type->getAsCXXRecordDecl())
        return extentOf(AST, Record->getDefinition());
    return {AST.getTypeSize(Type), AST.getTypeAlign(Type)};
}

std::optional<uint64_t> correctedSize(const ASTContext &AST, const Expr *E)
{
    const auto *Query = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
    if (!Query || Query->getKind() != UETT_SizeOf || Query->isValueDependent() ||
        AST.getSourceManager().isInSystemHeader(
            AST.getSourceManager().getSpellingLoc(E->getExprLoc())))
        return std::nullopt;
    const QualType Type = Query->getTypeOfArgument().getNonReferenceType();
    const uint64_t Bits = extentOf(AST, Type).Bits;
    return Bits == AST.getTypeSize(Type) ? std::nullopt : std::optional(Bits / 8);
}

struct Finder : DynamicRecursiveASTVisitor {
    const ASTContext &AST;
    llvm::function_ref<bool(const Expr *)> IsFixed;

    Finder(const ASTContext &AST, llvm::function_ref<bool(const Expr *)> IsFixed)
        : AST(AST), IsFixed(IsFixed)
    {
    }
    bool TraverseDecl(Decl *D) override
    {
        return !D || D->isTemplated() || DynamicRecursiveASTVisitor::TraverseDecl(D);
    }
    bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *E) override
    {
        if (const auto Size = IsFixed(E) ? std::nullopt : correctedSize(AST, E))
            reportError(AST.getDiagnostics(), E->getExprLoc(),
                        "clang would pad this size; write " + std::to_string(*Size) +
                            ", or keep it in a 'static const uint' outside of any function");
        return true;
    }
};

} // namespace

Expr *fixSize(ASTContext &AST, Expr *E)
{
    const std::optional<uint64_t> Size = correctedSize(AST, E);
    return Size ? IntegerLiteral::Create(AST, llvm::APInt(AST.getIntWidth(E->getType()), *Size),
                                         E->getType(), E->getExprLoc())
                : E;
}

void refuseUsedSizes(Decl *D, llvm::function_ref<bool(const Expr *)> IsFixed)
{
    const ASTContext &AST = D->getASTContext();
    if (!AST.getDiagnostics().hasErrorOccurred() &&
        !AST.getSourceManager().isInSystemHeader(D->getLocation()))
        Finder(AST, IsFixed).TraverseDecl(D);
}
