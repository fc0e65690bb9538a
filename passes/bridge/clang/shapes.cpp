#include "bridge/clang/shapes.h"
#include "bridge/clang/messages.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

using namespace clang;

enum : unsigned { Uncountable = 1U << 30, Unplaced = UINT_MAX };

bool hasKeyword(const Decl *D, QualType Type, StringRef Word)
{
    const auto IsWord = [&](const Attr *A) {
        return isa_and_nonnull<SwiftAttrAttr>(A) && cast<SwiftAttrAttr>(A)->getAttribute() == Word;
    };
    if (llvm::any_of(D->attrs(), IsWord))
        return true;
    // On a parameter it belongs to the type.
    if (const auto *Marked = Type->getAs<AttributedType>();
        Marked && (IsWord(Marked->getAttr()) || hasKeyword(D, Marked->getModifiedType(), Word)))
        return true;
    if (const auto *Alias = Type->getAs<TypedefType>())
        return hasKeyword(Alias->getDecl(), Alias->desugar(), Word);
    return Type->isArrayType() &&
           hasKeyword(D, Type->getAsArrayTypeUnsafe()->getElementType(), Word);
}

QualType writtenElement(QualType Resource, QualType Plain)
{
    while (Resource->isArrayType())
        Resource = Resource->getAsArrayTypeUnsafe()->getElementType();
    const auto *Written = Resource->getAs<TemplateSpecializationType>();
    if (!Written || Written->template_arguments().empty())
        return Plain;
    const TemplateArgument &First = Written->template_arguments().front();
    return First.getKind() == TemplateArgument::Type &&
                   ASTContext::hasSameUnqualifiedType(First.getAsType(), Plain)
               ? First.getAsType()
               : Plain;
}

void Shapes::HandlePragma(Preprocessor &PP, PragmaIntroducer Start, Token &Next)
{
    PP.LexUnexpandedToken(Next);
    if (Next.is(tok::l_paren))
        PP.LexUnexpandedToken(Next);
    const std::string Word = PP.getSpelling(Next);
    if (Word == "row_major" || Word == "column_major")
        Changes.emplace_back(Start.Loc, Word == "row_major");
    else
        PP.Diag(Next, PP.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Error,
                                                          "expected row_major or column_major"));
}

bool Shapes::isRowMajor(const Decl *D, QualType Type) const
{
    bool ByDefault = StartsRowMajor;
    for (const auto &[Place, Value] : Changes)
        if (D->getASTContext().getSourceManager().isBeforeInTranslationUnit(Place,
                                                                            D->getLocation()))
            ByDefault = Value;
    // An alias of a buffer's type may have the word for its elements.
    const auto *Declared = dyn_cast<ValueDecl>(D);
    const auto Has = [&](StringRef Word) {
        return hasKeyword(D, Type, Word) || (Declared && hasKeyword(D, Declared->getType(), Word));
    };
    return Has("row_major") || (ByDefault && !Has("column_major"));
}

std::string Shapes::matricesIn(const CXXRecordDecl *Record) const
{
    std::string Words;
    for (const CXXBaseSpecifier &Base : Record->bases())
        Words += matricesIn(Base.getType()->getAsCXXRecordDecl());
    for (const FieldDecl *Field : Record->fields())
        Words += matricesIn(Field, Field->getType());
    return Words;
}

std::string Shapes::matricesIn(const Decl *D, QualType Type) const
{
    const QualType Element = D->getASTContext().getBaseElementType(Type);
    if (const CXXRecordDecl *Record = Element->getAsCXXRecordDecl())
        return Record->hasDefinition() ? matricesIn(Record) : "";
    const auto *Matrix = Element->getAs<ConstantMatrixType>();
    if (!Matrix)
        return Type->isArrayType() ? " -" : "";
    const bool RowMajor = isRowMajor(D, Type);
    return llvm::formatv(" {0}x{1}{2}", Matrix->getNumRows(), Matrix->getNumColumns(),
                         RowMajor ? 'r' : 'c');
}

static std::string offsetsIn(QualType, unsigned &Count);

/// "@N=OFFSET" for each `vk::offset`, where N counts all members, a struct before its own.
static std::string offsetsIn(const ValueDecl *Member, unsigned &Count)
{
    std::string Words;
    for (const auto *Attribute : Member->specific_attrs<SwiftAttrAttr>())
        if (StringRef Text = Attribute->getAttribute(); Text.consume_front("offset "))
            Words = llvm::formatv(" @{0}={1}", Count, Text);
    if (!Words.empty() && Count >= Uncountable)
        reportError(Member->getASTContext().getDiagnostics(), Member->getLocation(),
                    "'vk::offset' cannot follow a bit-field, a base class or an empty struct");
    const auto *Field = dyn_cast<FieldDecl>(Member);
    Count = Field && Field->isBitField() ? Uncountable : Count + 1;
    return Words + offsetsIn(Member->getType(), Count);
}

static std::string offsetsIn(QualType Type, unsigned &Count)
{
    const CXXRecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!Record || !Record->hasDefinition())
        return "";
    Count = Record->getNumBases() || Record->field_empty() ? Uncountable : Count;
    std::string Words;
    for (const CXXBaseSpecifier &Base : Record->bases())
        Words += offsetsIn(Base.getType(), Count);
    for (const FieldDecl *Field : Record->fields())
        Words += offsetsIn(Field, Count);
    return Words;
}

std::string Shapes::describe(const Decl *D, QualType Type) const
{
    unsigned Count = 0;
    return matricesIn(D, Type) + offsetsIn(Type, Count);
}

static unsigned givenOffset(const VarDecl *Member)
{
    enum { RowSize = 16 };
    if (auto *Offset = Member->getAttr<HLSLPackOffsetAttr>())
        return Offset->getOffsetInBytes();
    const auto *Register = Member->getAttr<HLSLResourceBindingAttr>();
    return Register && Register->hasRegisterSlot() &&
                   Register->getRegisterType() == HLSLResourceBindingAttr::RegisterType::C
               ? Register->getSlotNumber() * RowSize
               : Unplaced;
}

std::vector<const VarDecl *> membersByOffset(const HLSLBufferDecl *Buffer)
{
    std::multimap<unsigned, const VarDecl *> Members;
    for (const Decl *D : Buffer->buffer_decls())
        if (const auto *Member = dyn_cast<VarDecl>(D);
            Member && Member->getType().getAddressSpace() == LangAS::hlsl_constant)
            Members.emplace(givenOffset(Member), Member);
    const auto InOrder = llvm::make_second_range(Members);
    return {InOrder.begin(), InOrder.end()};
}

std::string Shapes::describe(const HLSLBufferDecl *Buffer) const
{
    std::string Places, Matrices, Offsets;
    unsigned Count = 0;
    for (const VarDecl *Member : membersByOffset(Buffer)) {
        Places += givenOffset(Member) == Unplaced ? "" : " +" + std::to_string(givenOffset(Member));
        Matrices += matricesIn(Member, Member->getType());
        Offsets += offsetsIn(Member, Count);
    }
    return Places + Matrices + Offsets;
}

bool hasMinimumPrecision(QualType Type)
{
    const auto *Alias = Type->getAs<TypedefType>();
    return Alias && (Alias->getDecl()->getName().starts_with("min1") ||
                     hasMinimumPrecision(Alias->desugar()));
}
