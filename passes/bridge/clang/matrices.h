#pragma once

namespace clang
{
class Expr;
class Sema;
} // namespace clang

/// What to compile in place of one node that may subscript, load or cast a matrix.
clang::Expr *fixMatrices(clang::Sema &, clang::Expr *);
