#include "bridge/clang/frontend.h"
#include "bridge/clang/library.h"
#include "bridge/clang/messages.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

using namespace clang;

namespace
{

struct Preprocess : PreprocessorFrontendAction {
    std::string Text;

    void ExecuteAction() override
    {
        getCompilerInstance().getLangOpts().MicrosoftExt = true; // As in the token filter.
        llvm::raw_string_ostream Out(Text);
        PreprocessorOutputOptions Options;
        Options.ShowCPP = true;
        Options.UseLineDirectives = true;
        DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &Out, Options);
    }
};

const char *keep(arena *Arena, StringRef Text)
{
    return arena_copy_text(Arena, Text.data(), Text.size());
}

const char *const *filesOf(arena *Arena, const DependencyCollector &Collector, StringRef Library)
{
    const ArrayRef<std::string> Files = Collector.getDependencies();
    auto *List =
        static_cast<const char **>(arena_allocate(Arena, sizeof(char *) * (Files.size() + 1)));
    const char **Next = List;
    for (const StringRef File : Files)
        if (!File.starts_with(Library))
            *Next++ = keep(Arena, File);
    return List;
}

/// What lasts from one reading of a file to the next.
struct Readings {
    Marks Marked;
    std::unique_ptr<llvm::MemoryBuffer> StandardInput;
};

void keepStandardInput(FrontendInputFile &Input, Readings &Earlier)
{
    if (Input.getFile() == "-" && !Earlier.StandardInput)
        if (auto Buffer = llvm::MemoryBuffer::getSTDIN())
            Earlier.StandardInput = std::move(*Buffer);
    if (Earlier.StandardInput)
        Input = FrontendInputFile(*Earlier.StandardInput, Input.getKind());
}

clang_output readFile(arena *Arena, LLVMContextRef Context, ArrayRef<const char *> Arguments,
                      bool OnlyPreprocesses, Readings &Earlier)
{
    std::string Messages;
    llvm::raw_string_ostream Out(Messages);
    CompilerInstance Compiler;
    DiagnosticOptions PlainOptions;
    TextDiagnosticPrinter PlainPrinter(Out, PlainOptions);
    DiagnosticsEngine Parsing(DiagnosticIDs::create(), PlainOptions, &PlainPrinter,
                              /*ShouldOwnClient=*/false);
    Parsing.setIgnoreAllWarnings(true);
    if (!CompilerInvocation::CreateFromArgs(Compiler.getInvocation(), Arguments, Parsing))
        return {nullptr, nullptr, keep(Arena, StringRef(Messages).rtrim()), nullptr, true};

    Out.enable_colors(Compiler.getDiagnosticOpts().ShowColors);
    Compiler.createVirtualFileSystem(llvm::vfs::getRealFileSystem());
    Compiler.createDiagnostics(createPrinter(Out, Compiler, Earlier.Marked));
    keepStandardInput(Compiler.getFrontendOpts().Inputs.front(), Earlier);
    Compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
    const auto Collector = std::make_shared<DependencyCollector>();
    Compiler.addDependencyCollector(Collector);
    const std::string Library = libraryFolder();
    if (!OnlyPreprocesses)
        Compiler.getPreprocessorOpts().Includes.push_back(Library + "/hlsl.h");

    Preprocess Preprocessing;
    EmitLLVMOnlyAction Compiling(llvm::unwrap(Context));
    const bool Succeeded = Compiler.ExecuteAction(
        OnlyPreprocesses ? static_cast<FrontendAction &>(Preprocessing) : Compiling);
    Earlier.Marked.insert_range(marksOf(Compiler));
    return {Succeeded ? llvm::wrap(Compiling.takeModule().release()) : nullptr,
            keep(Arena, Preprocessing.Text), keep(Arena, StringRef(Messages).rtrim()),
            filesOf(Arena, *Collector, Library), !Succeeded};
}

} // namespace

// Each reading that finds more for the token filter to respell is followed by another.
clang_output clang_compile(arena *Arena, LLVMContextRef Context, const char *const *Arguments,
                           size_t Count, bool OnlyPreprocesses)
{
    for (Readings Earlier;;) {
        const size_t Known = Earlier.Marked.size();
        const clang_output Output =
            readFile(Arena, Context, {Arguments, Count}, OnlyPreprocesses, Earlier);
        if (Earlier.Marked.size() == Known)
            return Output;
        delete llvm::unwrap(Output.module);
    }
}
