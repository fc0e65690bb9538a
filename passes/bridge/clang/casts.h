#pragma once

#include <clang/AST/Expr.h>

inline clang::Expr *castTo(clang::ASTContext &AST, clang::QualType Type, clang::CastKind Kind,
                           clang::Expr *Value)
{
    return clang::ImplicitCastExpr::Create(AST, Type, Kind, Value, nullptr, clang::VK_PRValue, {});
}
