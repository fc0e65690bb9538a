/// To DXC a literal without a suffix has the precision of what it meets; clang gives it 32 bits.
#pragma once

#include "bridge/clang/messages.h"

#include <clang/AST/Expr.h>

/// Computes the operand of a cast to 64 bits or to a float in 64 bits, if it is made of literals.
void widenLiterals(clang::ASTContext &, clang::CastExpr *);

/// Marks the literals that made clang choose another type for an operator or a call of the library.
/// Those that are marked already count as if they had their new type.
void markLiterals(const clang::ASTContext &, const clang::Expr *, Marks &);
