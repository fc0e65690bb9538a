#pragma once

namespace clang
{
class ASTConsumer;
}

/// Rewrites the expressions that clang 22 would compile wrongly, before it generates their code.
clang::ASTConsumer *createFixups();
