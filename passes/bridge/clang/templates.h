#pragma once

namespace clang
{
class Decl;
}

/// Mends the expressions in a template that clang 22 cannot instantiate.
void fixTemplate(clang::Decl *);
