#pragma once

#include <clang/Sema/Sema.h>

#include <functional>

/// Clang 22 miscompiles the signatures of vertex and pixel shaders. So the user's entry point stays
/// an ordinary function, and clang is given one without parameters that calls it.
struct EntryWrapper {
    static constexpr const char *Name = "__hlsl_entry";

    std::string Source;
    clang::SourceLocation Place;
    std::vector<std::string> Facts;
};

struct DeclarationQueries {
    std::function<bool(const clang::Decl *, clang::QualType, llvm::StringRef Word)> HasKeyword;
    std::function<bool(const clang::Decl *, clang::QualType)> IsRowMajor;
};

/// Clang crashes on some structs among a compute shader's parameters, and refuses an `int`. If this
/// is an entry point that has either, it becomes an ordinary function, which must then be wrapped.
bool demoteComputeEntry(clang::FunctionDecl *);

/// Reports what is wrong with the signature, and then gives no source.
EntryWrapper wrapEntry(clang::Sema &, llvm::StringRef EntryName, const DeclarationQueries &);
