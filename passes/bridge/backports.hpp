// The passes know LLVM 22's intrinsics. Where an older host lacks one, or defines it otherwise, a
// function named `llvm.$NAME$OVERLOADS` is its backport. On newer hosts there are no such ones.
#pragma once

#include <llvm/IR/Module.h>

namespace bridge
{

/// Whether the intrinsic of this name, with or without type suffixes, needs a backport.
bool isBackported(llvm::StringRef Name);

/// Null if the intrinsic has no overload of that type.
llvm::Function *declareBackport(llvm::Module &, llvm::StringRef Name, llvm::FunctionType *);

bool isBackport(const llvm::Function &);

/// Turns calls of the host's own, older definitions into calls of backports. True if any changed.
bool adoptBackports(llvm::Module &);

/// The text of IR, with the types and markers that the host would misread put in its own terms.
std::string backportText(llvm::StringRef Text);

} // namespace bridge
