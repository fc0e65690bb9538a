// The clang plugin. It compiles an HLSL file with the project's front end, gives clang an empty one
// in its place, and puts the result into clang's module before any other pass sees that.
#include "hlsl/compile.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/StringSaver.h>

using namespace clang;

namespace
{

/// Clang's flags as the front end's options, with the texts that those point to.
struct Request {
    CompilerInstance &Compiler;
    llvm::BumpPtrAllocator Memory;
    llvm::StringSaver Saver{Memory};
    std::vector<const char *> Defines, Folders, Warnings;
    std::unique_ptr<llvm::MemoryBuffer> LastRead;
    sp_hlsl_options Options = {};

    const char *keep(const llvm::Twine &Text)
    {
        return Saver.save(Text).data();
    }

    void readTarget()
    {
        const llvm::Triple &Triple = Compiler.getTarget().getTriple();
        const StringRef Stage = Triple.getEnvironmentName();
        const unsigned Minor = Triple.getOSVersion().getMinor().value_or(0);
        const std::string Prefix = Stage == "library" ? "lib" : Stage.take_front().str() + "s";
        Options.profile = keep(Prefix + "_6_" + llvm::Twine(Triple.isDXIL() ? Minor : 8));
        if (!Triple.isDXIL())
            Options.vulkan = keep("vulkan1." + llvm::Twine(Minor ? Minor : 3));
        // Vulkan's triple has no shader model to say if they are needed, and they do nothing there.
        Options.disables_payload_qualifiers = !Triple.isDXIL();
        if (!Compiler.getTargetOpts().HLSLEntry.empty())
            Options.entry = Compiler.getTargetOpts().HLSLEntry.c_str();
    }

    void readLanguage()
    {
        const LangOptions &Language = Compiler.getLangOpts();
        const unsigned Year = Language.getHLSLVersion();
        Options.version = Year > 2021 ? "202x" : keep(llvm::Twine(Year));
        Options.has_16_bit_types = Language.NativeHalfType;
        Options.is_row_major = Language.getDefaultMatrixMemoryLayout() ==
                               LangOptions::MatrixMemoryLayout::MatrixRowMajor;
        Options.is_precise = Language.getDefaultFPContractMode() == LangOptions::FPM_Off;
        Options.has_source_lines =
            Compiler.getCodeGenOpts().getDebugInfo() != llvm::codegenoptions::NoDebugInfo;
        Options.for_vulkan.has_unknown_image_formats = Language.HLSLSpvUseUnknownImageFormat;
        Options.for_vulkan.reconverges_maximally = Language.HLSLSpvEnableMaximalReconvergence;
        if (!Language.HLSLRootSigOverride.empty())
            Options.root_signature_macro = keep(Language.HLSLRootSigOverride);
        if (Language.HLSLRootSigVer == llvm::dxbc::RootSignatureVersion::V1_0)
            Options.root_signature_version = "rootsig_1_0";
    }

    void readLists()
    {
        for (const auto &[Definition, IsUndefined] : Compiler.getPreprocessorOpts().Macros)
            if (!IsUndefined)
                Defines.push_back(Definition.c_str());
        for (const HeaderSearchOptions::Entry &Folder : Compiler.getHeaderSearchOpts().UserEntries)
            Folders.push_back(Folder.Path.c_str());
        for (const std::string &Name : Compiler.getDiagnosticOpts().Warnings)
            Warnings.push_back(keep("-W" + Name));
        if (Compiler.getDiagnosticOpts().IgnoreWarnings)
            Warnings.push_back("-w");
        for (std::vector<const char *> *List : {&Defines, &Folders, &Warnings})
            List->push_back(nullptr);
        Options.defines = Defines.data();
        Options.include_folders = Folders.data();
        Options.warning_flags = Warnings.data();
    }

    /// The source may have come from standard input, which cannot be read twice.
    static bool readFile(void *Reader, const char *Path, sp_buffer *Out)
    {
        Request &R = *static_cast<Request *>(Reader);
        const SourceManager &Sources = R.Compiler.getSourceManager();
        auto File =
            Path == StringRef(R.Options.path)
                ? llvm::MemoryBuffer::getMemBuffer(Sources.getBufferData(Sources.getMainFileID()))
                : R.Compiler.getVirtualFileSystem().getBufferForFile(Path);
        if (!File)
            return false;
        R.LastRead = std::move(*File);
        *Out = {R.LastRead->getBufferStart(), R.LastRead->getBufferSize()};
        return true;
    }

    Request(CompilerInstance &Compiler, StringRef Path) : Compiler(Compiler)
    {
        readTarget();
        readLanguage();
        readLists();
        Options.path = keep(Path);
        Options.has_colors = Compiler.getDiagnosticOpts().ShowColors;
        Options.read_file = readFile;
        Options.reader = this;
    }
};

/// The front end has printed its errors, and clang need only know that there were some.
void failSilently(DiagnosticsEngine &Diagnostics)
{
    const bool IsOwned = Diagnostics.ownsClient();
    DiagnosticConsumer *Printer =
        IsOwned ? Diagnostics.takeClient().release() : Diagnostics.getClient();
    Diagnostics.setClient(new IgnoringDiagConsumer);
    Diagnostics.Report(Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "failed"));
    Diagnostics.setClient(Printer, IsOwned);
    Printer->DiagnosticConsumer::HandleDiagnostic(
        DiagnosticsEngine::Error, Diagnostic(&Diagnostics, SourceLocation(), 0, {}, ""));
}

/// Clang has no module yet, and keeps its context to itself, so the result waits as bitcode.
std::string compileToBitcode(CompilerInstance &Compiler, StringRef Path)
{
    const Request Asked(Compiler, Path);
    const std::unique_ptr<arena, void (*)(arena *)> Arena(arena_create(), arena_dispose);
    llvm::LLVMContext Context;
    sp_hlsl_result Result = {};
    std::string Bitcode;
    const char *Errors =
        compile_hlsl(Arena.get(), wrap(&Context), &Asked.Options, LOWERING_TO_IR, &Result);
    if (Errors || *Result.warnings)
        llvm::errs() << (Errors ? Errors : Result.warnings) << '\n';
    if (Errors) {
        failSilently(Compiler.getDiagnostics());
        return Bitcode;
    }
    llvm::raw_string_ostream Out(Bitcode);
    WriteBitcodeToFile(*llvm::unwrap(Result.module), Out, /*ShouldPreserveUseListOrder=*/true);
    return Bitcode;
}

/// The linker would merge structs of one shape, and drop the repeated nodes of a list.
void moveContents(llvm::Module &To, llvm::Module &From)
{
    for (llvm::GlobalVariable &Global : llvm::make_early_inc_range(From.globals())) {
        Global.removeFromParent();
        To.insertGlobalVariable(&Global);
    }
    To.getFunctionList().splice(To.end(), From.getFunctionList());
    llvm::SmallVector<llvm::Module::ModuleFlagEntry> Flags;
    From.getModuleFlagsMetadata(Flags);
    for (const llvm::Module::ModuleFlagEntry &Flag : Flags)
        To.setModuleFlag(Flag.Behavior, Flag.Key->getString(), Flag.Val);
    for (llvm::NamedMDNode &List : From.named_metadata())
        if (&List != From.getModuleFlagsMetadata())
            for (llvm::MDNode *Node : List.operands())
                To.getOrInsertNamedMetadata(List.getName())->addOperand(Node);
}

struct Insert : llvm::PassInfoMixin<Insert> {
    std::string Bitcode;

    static bool isRequired()
    {
        return true;
    }
    llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager & /*unused*/) const
    {
        auto Own = cantFail(llvm::parseBitcodeFile({Bitcode, M.getName()}, M.getContext()));
        // The passes would take it for clang's work, and repair it.
        if (llvm::NamedMDNode *Producer = M.getNamedMetadata("llvm.ident"))
            M.eraseNamedMetadata(Producer);
        moveContents(M, *Own);
        return llvm::PreservedAnalyses::none();
    }
};

/// The pass plugin's own early pass comes first, and finds the module still empty.
void insertAtStart(llvm::PassBuilder &Builder, const std::string &Bitcode, bool IsDXIL)
{
    Builder.registerPipelineStartEPCallback(
        [&Builder, Bitcode, IsDXIL](llvm::ModulePassManager &Passes,
                                    llvm::OptimizationLevel Level) {
            Passes.addPass(Insert{{}, Bitcode});
            const std::string Early = IsDXIL ? "dxil-lower-early" : "spirv-legalize-early";
            // It fails if only the other target's plugin is loaded.
            consumeError(Builder.parsePassPipeline(
                Passes, Early + (Level == llvm::OptimizationLevel::O0 ? "" : "<optimize>")));
        });
}

struct HandOver : PluginASTAction {
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                   StringRef Path) override
    {
        if (!Compiler.getLangOpts().HLSL)
            return std::make_unique<ASTConsumer>();
        const std::string Bitcode = compileToBitcode(Compiler, Path);
        const bool IsDXIL = Compiler.getTarget().getTriple().isDXIL();
        CodeGenOptions &Generation = Compiler.getCodeGenOpts();
        Generation.PassBuilderCallbacks.emplace_back([Bitcode, IsDXIL](llvm::PassBuilder &Builder) {
            insertAtStart(Builder, Bitcode, IsDXIL);
        });
        if (Generation.DisableLLVMPasses)
            Generation.OptimizationLevel = 0;
        Generation.DisableLLVMPasses = false;

        SourceManager &Sources = Compiler.getSourceManager();
        Sources.setMainFileID(Sources.createFileID(llvm::MemoryBuffer::getMemBuffer("", Path)));
        Compiler.getPreprocessor().setPredefines("");
        Compiler.getLangOpts().HLSLRootSigOverride.clear();
        return std::make_unique<ASTConsumer>();
    }
    bool ParseArgs(const CompilerInstance & /*unused*/,
                   const std::vector<std::string> & /*unused*/) override
    {
        return true;
    }
    ActionType getActionType() override
    {
        return AddBeforeMainAction;
    }
};

const FrontendPluginRegistry::Add<HandOver>
    Registration("hlsl-front-end", "compiles HLSL with the front end of shader-passes");

} // namespace
