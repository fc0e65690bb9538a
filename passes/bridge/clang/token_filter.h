#pragma once

#include "bridge/clang/deferred.h"
#include "bridge/clang/messages.h"

#include <clang/Lex/Preprocessor.h>

#include <functional>

/// Stands between the preprocessor and the parser, and lets hlsl/tokens.h rewrite the whole file.
class TokenFilter
{
public:
    /// `Epilogue` is called once the file is parsed, and gives source text to parse after it.
    using Epilogue = std::function<std::string(clang::SourceLocation &Blamed)>;
    TokenFilter(clang::Preprocessor &, Epilogue);
    ~TokenFilter();
    TokenFilter(const TokenFilter &) = delete;
    TokenFilter &operator=(const TokenFilter &) = delete;

    std::function<void()> BeforeToken;
    Marks Marked;
    bool IsPrecise = false;

private:
    std::vector<token> readFile(const clang::Token &First);
    const char *const *expand(size_t At);
    void rewriteFile(clang::Token &First);
    void finishFile();
    void append(std::vector<clang::Token> &, llvm::StringRef Text, clang::SourceLocation);

    clang::Preprocessor &PP;
    Epilogue MakeEpilogue;
    arena *Arena;
    enum { Waiting, Lexing, Parsing, Finished } Phase = Waiting;
    std::vector<clang::Token> Input, Body, Tail;
    llvm::DenseMap<size_t, DeferredDeclaration> Deferred; ///< By the position of its name.
    clang::Token End;
    std::string EpilogueText;
};
