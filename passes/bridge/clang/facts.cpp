// A clang plugin that writes down what only the AST knows. model/source.h reads it, and
// docs/frontends.md gives the format.
#include "bridge/clang/entry_wrapper.h"
#include "bridge/clang/fixups.h"
#include "bridge/clang/library.h"
#include "bridge/clang/members.h"
#include "bridge/clang/plain_members.h"
#include "bridge/clang/shapes.h"
#include "bridge/clang/token_filter.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/HLSLResource.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/FormatVariadic.h>

using namespace clang;

namespace
{

class Recorder : public ASTConsumer
{
    CompilerInstance &Compiler;
    const Shapes &Described;
    PlainMembers Members;
    TokenFilter Filter;
    std::string WrappedEntry;
    std::vector<std::string> Signature, Resources;
    std::optional<ptrdiff_t> GlobalsPosition;

    // The one kind of declaration that clang copies into metadata as it is.
    void record(const Twine &Fact)
    {
        ASTContext &AST = Compiler.getASTContext();
        Compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(PragmaCommentDecl::Create(
            AST, AST.getTranslationUnitDecl(), {}, PCK_Linker, ("hlsl." + Fact).str())));
    }

    // For a single resource, clang keeps it only as an argument of the call that binds it.
    static int64_t orderOf(const NamedDecl *D)
    {
        const hlsl::ResourceBindingAttrs Binding(D);
        if (Binding.hasImplicitOrderID())
            return Binding.getImplicitOrderID();
        const auto *Variable = dyn_cast<VarDecl>(D);
        const auto *Call = Variable && Variable->getInit() && !Binding.isExplicit()
                               ? dyn_cast<CallExpr>(Variable->getInit()->IgnoreImplicit())
                               : nullptr;
        const auto *Order =
            Call && Call->getNumArgs() ? dyn_cast<IntegerLiteral>(Call->getArg(0)) : nullptr;
        return Order ? static_cast<int64_t>(Order->getValue().getZExtValue()) : -1;
    }

    static std::string placeOf(const NamedDecl *D)
    {
        const hlsl::ResourceBindingAttrs Binding(D);
        return llvm::formatv("{0} {1} {2} {3}", D->getName(), Binding.getSpace(),
                             Binding.isExplicit() ? int64_t{Binding.getSlot()} : -1, orderOf(D));
    }

    void wrap()
    {
        WrappedEntry =
            std::exchange(Compiler.getTarget().getTargetOpts().HLSLEntry, EntryWrapper::Name);
    }

    std::string wrapperSource(SourceLocation &Place)
    {
        if (WrappedEntry.empty())
            return "";
        const DeclarationQueries Queries = {hasKeyword, [this](const Decl *D, QualType Type) {
                                                return Described.isRowMajor(D, Type);
                                            }};
        EntryWrapper Wrapper = wrapEntry(Compiler.getSema(), WrappedEntry, Queries);
        Place = Wrapper.Place.isValid() ? Wrapper.Place : Place;
        Signature = std::move(Wrapper.Facts);
        return Wrapper.Source;
    }

    // The library's samplers pose as SRVs, so clang cannot tell their registers from a texture's.
    static void checkRegister(const VarDecl *Variable, const HLSLResourceBindingAttr *Register)
    {
        const CXXRecordDecl *Record =
            Variable->getASTContext().getBaseElementType(Variable->getType())->getAsCXXRecordDecl();
        const bool IsSampler = Record && Record->getName() == "__Sampler";
        DiagnosticsEngine &Diagnostics = Variable->getASTContext().getDiagnostics();
        if (Register && Register->hasRegisterSlot() &&
            IsSampler != Register->getSlot().starts_with("T"))
            Diagnostics.Report(
                Variable->getLocation(),
                Diagnostics.getCustomDiagID(DiagnosticsEngine::Error,
                                            "samplers, and only samplers, have 's' registers"));
    }

    // Only a binding that comes from `register` is shifted for Vulkan.
    void recordRegister(const NamedDecl *D)
    {
        const hlsl::ResourceBindingAttrs Binding(D);
        if (!Binding.isExplicit() || Binding.VkBinding)
            return;
        const StringRef Letter = Binding.RegBinding->getSlot().take_front();
        record("register " + placeOf(D) + " " + (Letter == "T" ? "s" : Letter.lower()));
    }

    // For Vulkan, DXC goes by one flag for the matrices in a ByteAddressBuffer, and not by
    // keywords.
    void visit(const FunctionTemplateDecl *Template)
    {
        if (!Template->getIdentifier() || !Template->getName().ends_with("_bytes") ||
            !StringRef(Template->getQualifiedNameAsString()).starts_with("hlsl::__op::"))
            return;
        const bool ByRows = Compiler.getPreprocessor().isMacroDefined("__HLSL_BYTES_BY_ROWS");
        for (const FunctionDecl *Access : Template->specializations()) {
            std::string Words = Described.matricesIn(
                Access, Access->getTemplateSpecializationArgs()->get(0).getAsType());
            if (Compiler.getTarget().getTriple().isSPIRV())
                llvm::replace(Words, ByRows ? 'c' : 'r', ByRows ? 'r' : 'c');
            if (StringRef(Words).contains('r'))
                record("bytes " + symbolOf(Access) + " 0 -1 -1" + Words);
        }
    }

    // Clang tells the passes only of the one on its own entry point, which is the wrapper.
    void refuseRootSignature(const FunctionDecl *Function)
    {
        if (Function->hasAttr<RootSignatureAttr>() && Compiler.getTarget().getTriple().isDXIL() &&
            Function->isThisDeclarationADefinition() && Function->getNameAsString() == WrappedEntry)
            reportError(Compiler.getDiagnostics(), Function->getLocation(),
                        "root signatures are not supported; compile the root signature apart");
    }

    // Clang would write a module without any code.
    void checkEntry(const TranslationUnitDecl *Unit)
    {
        const TargetInfo &Target = Compiler.getTarget();
        const std::string &Name = Target.getTargetOpts().HLSLEntry;
        const auto IsDefined = [](const NamedDecl *D) {
            return isa<FunctionDecl>(D) && D->hasBody();
        };
        if (Target.getTriple().getEnvironment() == llvm::Triple::Compute &&
            llvm::none_of(Unit->lookup(&Compiler.getASTContext().Idents.get(Name)), IsDefined))
            reportError(Compiler.getDiagnostics(),
                        Compiler.getSourceManager().getLocForEndOfFile(
                            Compiler.getSourceManager().getMainFileID()),
                        "there is no entry point '" + Name + "'; name it with -E");
    }

    bool isForVulkan() const
    {
        return Compiler.getTarget().getTriple().isSPIRV();
    }

    void recordTexel(const VarDecl *Variable, const CXXRecordDecl *Resource)
    {
        const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Resource);
        if (!Instance)
            return;
        const QualType Texel = Instance->getTemplateArgs()[0].getAsType();
        const auto *Vector = Texel->getAs<VectorType>();
        const bool IsNarrow = (Vector ? Vector->getElementType() : Texel)->isHalfType() ||
                              hasMinimumPrecision(writtenElement(Variable->getType(), Texel));
        const char *Wish = IsNarrow ? " narrow" : "";
        if (Compiler.getPreprocessor().isMacroDefined("__HLSL_UNKNOWN_IMAGE_FORMAT"))
            Wish = " unknown";
        record("texel " + placeOf(Variable) + " " + Twine(Vector ? Vector->getNumElements() : 1) +
               Wish);
    }

    // The names of the blocks are DXC's.
    void recordForVulkan(const VarDecl *Variable, const CXXRecordDecl *Resource,
                         const HLSLAttributedResourceType *Handle)
    {
        const StringRef Kind = Resource->getName();
        const bool HasCounter = Kind.starts_with("Append") || Kind.starts_with("Consume");
        Resources.push_back("resource " + placeOf(Variable) + (HasCounter ? " counter" : ""));
        if (Handle->getAttrs().IsROV)
            record("keyword " + placeOf(Variable) + " ordered");
        if (Kind.contains("Texture") || Kind == "RWBuffer" || Kind == "RasterizerOrderedBuffer")
            recordTexel(Variable, Resource);
        if (!Kind.ends_with("StructuredBuffer") && Kind != "ConstantBuffer")
            return;
        const QualType Element = Handle->getContainedType();
        const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
        record("members " + placeOf(Variable) + " type." + Kind +
               (Record ? "." + Record->getName().str() : "") +
               membersOf(Variable->getASTContext(), Element));
    }

    // DXC declares $Globals at its first member, and clang at the end.
    void recordForVulkan(const HLSLBufferDecl *Buffer)
    {
        const bool IsGlobals = Buffer->getName() == "$Globals" && GlobalsPosition;
        Resources.insert(IsGlobals ? Resources.begin() + *GlobalsPosition : Resources.end(),
                         "resource " + placeOf(Buffer));
        record("members " + placeOf(Buffer) + membersOf(Buffer));
    }

    void visit(const HLSLBufferDecl *Buffer)
    {
        if (isForVulkan())
            recordForVulkan(Buffer);
        if (!Buffer->isCBuffer())
            reportError(Compiler.getDiagnostics(), Buffer->getLocation(),
                        "'tbuffer' is not supported; use a cbuffer or a StructuredBuffer");
        record("shape " + placeOf(Buffer) + Described.describe(Buffer));
        recordRegister(Buffer);
    }

    void visit(const VarDecl *Variable)
    {
        const QualType Type = Variable->getType();
        if (Variable->hasAttr<HLSLVkPushConstantAttr>()) {
            const std::string Place = symbolOf(Variable) + " 0 -1 -1";
            const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
            record("shape " + Place + Described.describe(Variable, Type));
            record("members " + Place + " type.PushConstant." + (Record ? Record->getName() : "") +
                   membersOf(Variable->getASTContext(), Type));
        }
        if (Type.getAddressSpace() == LangAS::hlsl_constant && !GlobalsPosition &&
            !isa<HLSLBufferDecl>(Variable->getDeclContext()))
            GlobalsPosition = static_cast<ptrdiff_t>(Resources.size());
        const hlsl::ResourceBindingAttrs Binding(Variable);
        const QualType Resource = Variable->getASTContext().getBaseElementType(Type);
        if (Variable->getStorageClass() == SC_Static || !Resource->isHLSLResourceRecord())
            return;
        const auto *Handle =
            HLSLAttributedResourceType::findHandleTypeOnResource(Resource.getTypePtr());
        if (Handle->hasContainedType())
            record("shape " + placeOf(Variable) +
                   Described.describe(Variable, writtenElement(Type, Handle->getContainedType())));
        for (const char *Word : {"globallycoherent", "unorm", "snorm"})
            if (hasKeyword(Variable, Type, Word))
                record("keyword " + placeOf(Variable) + " " + Word);
        if (isForVulkan())
            recordForVulkan(Variable, Resource->getAsCXXRecordDecl(), Handle);
        checkRegister(Variable, Binding.RegBinding);
        recordRegister(Variable);
        if (Type->isArrayType())
            record("array " + placeOf(Variable) + " " + symbolOf(Variable) + " " +
                   Twine(Binding.hasCounterImplicitOrderID() ? Binding.getCounterImplicitOrderID()
                                                             : 0));
    }

    void visitAll(const DeclContext *Scope)
    {
        for (const Decl *D : Scope->noload_decls()) {
            if (const auto *Buffer = dyn_cast<HLSLBufferDecl>(D))
                visit(Buffer);
            if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
                visit(Template);
            if (const auto *Function = dyn_cast<FunctionDecl>(D))
                refuseRootSignature(Function);
            if (const auto *Variable = dyn_cast<VarDecl>(D))
                visit(Variable);
            else if (isa<NamespaceDecl, HLSLBufferDecl, ExportDecl>(D))
                visitAll(cast<DeclContext>(D));
        }
    }

public:
    Recorder(CompilerInstance &Compiler, const Shapes &Described)
        : Compiler(Compiler), Described(Described), Members(Compiler),
          Filter(Compiler.getPreprocessor(),
                 [this](SourceLocation &Place) { return wrapperSource(Place); })
    {
        const llvm::Triple::EnvironmentType Stage =
            Compiler.getTarget().getTriple().getEnvironment();
        if (Stage == llvm::Triple::Vertex || Stage == llvm::Triple::Pixel)
            wrap();
        Filter.Marked = marksOf(Compiler);
        Filter.BeforeToken = [this] { Members.catchUp(); };
    }
    ASTMutationListener *GetASTMutationListener() override
    {
        return &Members;
    }
    bool HandleTopLevelDecl(DeclGroupRef Group) override
    {
        for (Decl *D : Group)
            if (auto *Function = dyn_cast<FunctionDecl>(D);
                Function && demoteComputeEntry(Function))
                wrap();
        return true;
    }
    void HandleTranslationUnit(ASTContext &AST) override
    {
        if (AST.getDiagnostics().hasErrorOccurred())
            return;
        Members.define();
        const bool IsStrict = AST.getLangOpts().getDefaultFPContractMode() == LangOptions::FPM_Off;
        record(Twine("source - 0 -1 -1") + (IsStrict || Filter.IsPrecise ? " precise" : ""));
        for (const std::string &Fact : Signature)
            record(Fact);
        checkEntry(AST.getTranslationUnitDecl());
        visitAll(AST.getTranslationUnitDecl());
        for (const std::string &Fact : Resources)
            record(Fact);
    }
};

/// Clang defines the command line's macros first, and one like `N` would change the library.
std::string shieldLibrary(std::string Predefines, const PreprocessorOptions &Options)
{
    const size_t Include = Predefines.rfind("hlsl.h\"\n");
    if (Include == std::string::npos)
        return Predefines;
    std::string Before, After;
    for (const auto &[Definition, IsUndefined] : Options.Macros) {
        const StringRef Name =
            StringRef(Definition).take_while([](char C) { return isAsciiIdentifierContinue(C); });
        if (Name.empty() || Name.starts_with("__"))
            continue;
        Before += llvm::formatv("#pragma push_macro(\"{0}\")\n#undef {0}\n", Name);
        After += llvm::formatv("#pragma pop_macro(\"{0}\")\n", Name);
    }
    Predefines.insert(Predefines.find('\n', Include) + 1, After);
    return Predefines.insert(Predefines.rfind('\n', Include) + 1, Before);
}

struct Action : PluginASTAction {
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override
    {
        LangOptions &Language = Compiler.getLangOpts();
        if (!Language.HLSL)
            return std::make_unique<ASTConsumer>();
        // Values stay column-major whatever the flags say; only buffers have an orientation.
        using Layout = LangOptions::MatrixMemoryLayout;
        auto *Described =
            new Shapes(Language.getDefaultMatrixMemoryLayout() == Layout::MatrixRowMajor);
        Language.setDefaultMatrixMemoryLayout(Layout::MatrixColMajor);
        Language.ThreadsafeStatics = false; // Each thread has its own.
        Preprocessor &PP = Compiler.getPreprocessor();
        PP.AddPragmaHandler(Described);
        PP.setPredefines("#define __SHADER_PASSES__ 1\n" +
                         shieldLibrary(PP.getPredefines(), PP.getPreprocessorOpts()));
        if (auto Folder = Compiler.getFileManager().getOptionalDirectoryRef(libraryFolder()))
            PP.getHeaderSearchInfo().AddSystemSearchPath({*Folder, SrcMgr::C_System, false});
        std::vector<std::unique_ptr<ASTConsumer>> Consumers;
        Consumers.emplace_back(createFixups(Compiler));
        Consumers.push_back(std::make_unique<Recorder>(Compiler, *Described));
        return std::make_unique<MultiplexConsumer>(std::move(Consumers));
    }
    bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override
    {
        return true;
    }
    ActionType getActionType() override
    {
        return AddBeforeMainAction;
    }
};

const FrontendPluginRegistry::Add<Action> Registration("hlsl-facts",
                                                       "records HLSL's facts for shader-passes");

} // namespace
