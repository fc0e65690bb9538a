/// The names and signs of what a buffer holds, as the words of a `members` fact.
/// docs/frontends.md has them.
#pragma once

#include <clang/AST/Decl.h>

std::string membersOf(const clang::ASTContext &, clang::QualType);
std::string membersOf(const clang::HLSLBufferDecl *);
