/// What a buffer's layout depends on, but its type in IR does not say. docs/frontends.md has the
/// words.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/Lex/Pragma.h>

/// Describes types. It follows the default orientation of matrices, as `#pragma pack_matrix`
/// changes it.
class Shapes : public clang::PragmaHandler
{
public:
    explicit Shapes(bool RowMajor) : PragmaHandler("pack_matrix"), StartsRowMajor(RowMajor)
    {
    }
    void HandlePragma(clang::Preprocessor &, clang::PragmaIntroducer, clang::Token &) override;

    bool isRowMajor(const clang::Decl *, clang::QualType) const;
    /// A word for each matrix or array of numbers, which look alike in IR.
    std::string matricesIn(const clang::Decl *, clang::QualType) const;
    std::string describe(const clang::Decl *, clang::QualType) const;
    std::string describe(const clang::HLSLBufferDecl *) const;

private:
    std::string matricesIn(const clang::CXXRecordDecl *) const;

    std::vector<std::pair<clang::SourceLocation, bool>> Changes;
    bool StartsRowMajor;
};

/// HLSL's missing keywords are respelled as an attribute that generates no code.
bool hasKeyword(const clang::Decl *, clang::QualType, llvm::StringRef Word);

/// The element type of a resource with its keywords and aliases, which `Plain` has lost.
clang::QualType writtenElement(clang::QualType Resource, clang::QualType Plain);

/// Whether it is spelled as `min16float3` or the like.
bool hasMinimumPrecision(clang::QualType);

/// In the order that clang gives them.
std::vector<const clang::VarDecl *> membersByOffset(const clang::HLSLBufferDecl *);
