// Clang aligns a vector to its size, and gives one of three lanes a fourth. In HLSL, `sizeof` is
// what a value takes in a ByteAddressBuffer, where each scalar has only its own alignment.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>

/// HLSL's value in place of a `sizeof` that clang gets wrong; any other expression as it is.
clang::Expr *fixSize(clang::ASTContext &AST, clang::Expr *E);

/// Reports each wrong `sizeof` whose value clang has used already, as in an array's length.
void refuseUsedSizes(clang::Decl *D, llvm::function_ref<bool(const clang::Expr *)> IsFixed);
