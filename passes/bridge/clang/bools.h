// Clang adds `bool`s in one bit, where HLSL makes them integers first.
#pragma once

#include <clang/AST/Expr.h>

class BoolSums
{
    llvm::DenseMap<const clang::Expr *, clang::Expr *> Sums;

    clang::Expr *withoutTemporary(clang::Expr *) const;
    bool widenOperands(clang::ASTContext &, llvm::ArrayRef<clang::Stmt **>, bool Always);

public:
    /// Computes with integers if `E` is arithmetic on `bool`s, or passes such a sum on. What it
    /// returns has the type of `E`, for a parent that wants a `bool`.
    clang::Expr *promote(clang::ASTContext &, clang::Expr *E);

    /// The integer that `promote` made this `bool` of, or null.
    clang::Expr *behind(const clang::Expr *E) const
    {
        return Sums.lookup(E->IgnoreParens());
    }
};
