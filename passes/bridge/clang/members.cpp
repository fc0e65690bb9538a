#include "bridge/clang/members.h"
#include "bridge/clang/shapes.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <llvm/Support/FormatVariadic.h>

using namespace clang;

static std::string wordFor(QualType Scalar, QualType Spelled)
{
    const char *Integer = Scalar->isSignedIntegerOrEnumerationType() ? " i" : " u";
    return std::string(Scalar->isFloatingType() ? " f" : Integer) +
           (hasMinimumPrecision(Spelled) ? "m" : "");
}

// The bit-fields of one word are one member, which has the first one's name.
static bool sharesAWord(const FieldDecl *Field, const FieldDecl *Previous)
{
    const ASTContext &AST = Field->getASTContext();
    const uint64_t Bits = AST.getTypeSize(Field->getType());
    return Previous && Previous->isBitField() && Field->isBitField() &&
           AST.getFieldOffset(Previous) / Bits == AST.getFieldOffset(Field) / Bits;
}

static std::string membersOf(const CXXRecordDecl *Record)
{
    std::string Words = " {" + Record->getName().str();
    const FieldDecl *Previous = nullptr;
    for (const CXXBaseSpecifier &Base : Record->bases())
        Words += " ." + membersOf(Record->getASTContext(), Base.getType());
    for (const FieldDecl *Field : Record->fields())
        if (!sharesAWord(Field, std::exchange(Previous, Field)))
            Words += " ." + Field->getName().str() +
                     membersOf(Record->getASTContext(), Field->getType());
    return Words + " }";
}

std::string membersOf(const ASTContext &AST, QualType Type)
{
    if (const ArrayType *Array = AST.getAsArrayType(Type))
        return " [" + membersOf(AST, Array->getElementType());
    if (const CXXRecordDecl *Record = Type->getAsCXXRecordDecl())
        return Record->hasDefinition() ? membersOf(Record) : " { }";
    if (const auto *Matrix = Type->getAs<ConstantMatrixType>())
        return llvm::formatv("{0}{1}x{2}", wordFor(Matrix->getElementType(), Type),
                             Matrix->getNumRows(), Matrix->getNumColumns());
    const auto *Vector = Type->getAs<VectorType>();
    return wordFor(Vector ? Vector->getElementType() : Type, Type);
}

std::string membersOf(const HLSLBufferDecl *Buffer)
{
    const auto Members = membersByOffset(Buffer);
    // A ConstantBuffer has become a cbuffer of one struct, and both have the place of its name.
    if (Members.size() == 1 && Members[0]->getLocation() == Buffer->getLocation())
        if (const CXXRecordDecl *Record = Members[0]->getType()->getAsCXXRecordDecl())
            return " type.ConstantBuffer." + Record->getName().str() + " ^" + membersOf(Record);
    std::string Words = " type." + Buffer->getName().str() + " {";
    for (const VarDecl *Member : Members)
        Words +=
            " ." + Member->getName().str() + membersOf(Buffer->getASTContext(), Member->getType());
    return Words + " }";
}
