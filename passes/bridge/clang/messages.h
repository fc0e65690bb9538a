#pragma once

#include "hlsl/tokens.h"

#include <clang/Basic/Diagnostic.h>

namespace clang
{
class CompilerInstance;
}

/// A file's tokens have the same places each time that it is read.
using Marks = llvm::DenseMap<clang::SourceLocation, mark>;

/// Prints messages, each at a line of the user's; and adds to `Marks` what can be respelled.
clang::DiagnosticConsumer *createPrinter(llvm::raw_ostream &, clang::CompilerInstance &, Marks &);

/// What was marked when that printer was made, or added since.
Marks marksOf(clang::CompilerInstance &);
void addMarks(clang::CompilerInstance &, const Marks &);

inline void reportError(clang::DiagnosticsEngine &Diagnostics, clang::SourceLocation Place,
                        llvm::StringRef Message)
{
    Diagnostics.Report(Place, Diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << Message;
}
