#pragma once

namespace clang
{
class ASTConsumer;
class CompilerInstance;
} // namespace clang

/// Rewrites the expressions that clang 22 would compile wrongly, before it generates their code.
clang::ASTConsumer *createFixups(clang::CompilerInstance &);
