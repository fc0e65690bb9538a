#pragma once

#include <clang/AST/ASTMutationListener.h>

#include <string>
#include <vector>

namespace clang
{
class CompilerInstance;
class NamedDecl;
} // namespace clang

/// Clang 22 cannot copy a struct out of a cbuffer's address space, call its methods or index it
/// rightly. So each member's name is given to an ordinary variable, whose symbol is the member's
/// and
/// ".plain". common/handles/cbuffer_access.c puts that variable in the member's place.
class PlainMembers : public clang::ASTMutationListener
{
public:
    explicit PlainMembers(clang::CompilerInstance &Compiler) : Compiler(Compiler)
    {
    }
    void AddedVisibleDecl(const clang::DeclContext *, const clang::Decl *) override;

    /// Replaces the members that are complete. Must be called before the parser can name one.
    void catchUp();
    /// Has them all emitted, since even an unused one decides where the next lies.
    void define();

private:
    clang::CompilerInstance &Compiler;
    std::vector<clang::VarDecl *> Waiting, Made;
};

std::string symbolOf(const clang::NamedDecl *);
