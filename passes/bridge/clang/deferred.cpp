#include "bridge/clang/deferred.h"

using namespace clang;

std::vector<DeferredDeclaration> DeferredDeclaration::readAll(Preprocessor &PP)
{
    std::vector<DeferredDeclaration> Calls;
    Token Next;
    int Depth = 0;
    do {
        PP.LexUnexpandedToken(Next);
        if (Depth == 1 && Next.is(tok::identifier))
            Calls.emplace_back();
        Depth += Next.is(tok::l_paren) - Next.is(tok::r_paren);
        if (Depth && !Calls.empty())
            Calls.back().Tokens.push_back(Next);
    } while (Depth > 0 && Next.isNot(tok::eof));
    llvm::erase_if(
        Calls, [](const DeferredDeclaration &Call) { return Call.Tokens.size() <= NamePosition; });
    return Calls;
}

void DeferredDeclaration::expand(Preprocessor &PP)
{
    std::vector<Token> Call = std::exchange(Tokens, {});
    Token End;
    End.startToken();
    End.setKind(tok::eof);
    End.setLocation(Call.back().getLocation());
    Call.push_back(End);
    PP.EnterTokenStream(Call, /*DisableMacroExpansion=*/false, /*IsReinject=*/false);
    for (Token Next; PP.Lex(Next), Next.isNot(tok::eof);)
        Tokens.push_back(Next);
    PP.RemoveTopOfLexerStack();
}

void forgetShadersMacros(Preprocessor &PP)
{
    for (const auto &Macro : PP.macros())
        if (!Macro.first->getName().starts_with("__"))
            const_cast<IdentifierInfo *>(Macro.first)->setHasMacroDefinition(false);
}
