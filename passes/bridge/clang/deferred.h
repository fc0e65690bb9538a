#pragma once

#include <clang/Lex/Preprocessor.h>

/// A declaration of the library that is still the call of a macro, `MACRO(name, ...)`. Expanding
/// them all would take longer than compiling an ordinary shader.
class DeferredDeclaration
{
public:
    /// Reads the calls in the brackets that follow `__HLSL_IF_USED`.
    static std::vector<DeferredDeclaration> readAll(clang::Preprocessor &);

    const clang::Token &name() const
    {
        return Tokens[NamePosition];
    }

    /// The call, and after `expand` what it stands for.
    llvm::ArrayRef<clang::Token> tokens() const
    {
        return Tokens;
    }

    /// Needs the whole file read, and `forgetShadersMacros` called.
    void expand(clang::Preprocessor &);

private:
    enum { NamePosition = 2 };
    std::vector<clang::Token> Tokens;
};

/// A macro such as `T` must not change what is expanded after the shader.
void forgetShadersMacros(clang::Preprocessor &);
