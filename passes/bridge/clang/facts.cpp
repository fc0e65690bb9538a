// A clang plugin that writes down what only the AST knows. resource/facts.h reads it, and
// docs/frontends.md gives the format.
#include "bridge/clang/entry_wrapper.h"
#include "bridge/clang/fixups.h"
#include "bridge/clang/library.h"
#include "bridge/clang/token_filter.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/HLSLResource.h>
#include <clang/AST/Mangle.h>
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

/// The default orientation of matrices, as the command line and `#pragma pack_matrix` set it.
struct Orientations : PragmaHandler {
    std::vector<std::pair<SourceLocation, bool>> Changes;
    bool StartsRowMajor;

    explicit Orientations(bool RowMajor) : PragmaHandler("pack_matrix"), StartsRowMajor(RowMajor)
    {
    }
    void HandlePragma(Preprocessor &PP, PragmaIntroducer Start, Token &Next) override
    {
        PP.LexUnexpandedToken(Next);
        if (Next.is(tok::l_paren))
            PP.LexUnexpandedToken(Next);
        const std::string Word = PP.getSpelling(Next);
        if (Word == "row_major" || Word == "column_major")
            Changes.emplace_back(Start.Loc, Word == "row_major");
        else
            PP.Diag(Next, PP.getDiagnostics().getCustomDiagID(
                              DiagnosticsEngine::Error, "expected row_major or column_major"));
    }
    bool isRowMajorAt(const Decl *D) const
    {
        bool RowMajor = StartsRowMajor;
        for (const auto &[Place, Value] : Changes)
            if (D->getASTContext().getSourceManager().isBeforeInTranslationUnit(Place,
                                                                                D->getLocation()))
                RowMajor = Value;
        return RowMajor;
    }
};

// The library defines HLSL's missing keywords as this attribute, which generates no code.
bool hasKeyword(const Decl *D, QualType Type, StringRef Word)
{
    const auto IsWord = [&](const Attr *A) {
        return isa_and_nonnull<SwiftAttrAttr>(A) && cast<SwiftAttrAttr>(A)->getAttribute() == Word;
    };
    if (llvm::any_of(D->attrs(), IsWord))
        return true;
    // On a parameter it belongs to the type.
    if (const auto *Marked = Type->getAs<AttributedType>();
        Marked && (IsWord(Marked->getAttr()) || hasKeyword(D, Marked->getModifiedType(), Word)))
        return true;
    if (const auto *Alias = Type->getAs<TypedefType>())
        return hasKeyword(Alias->getDecl(), Alias->desugar(), Word);
    return Type->isArrayType() &&
           hasKeyword(D, Type->getAsArrayTypeUnsafe()->getElementType(), Word);
}

bool isConstant(const Decl *D)
{
    const auto *Variable = dyn_cast<VarDecl>(D);
    return Variable && Variable->getType().getAddressSpace() == LangAS::hlsl_constant;
}

class Recorder : public ASTConsumer
{
    enum : unsigned { Uncountable = 1U << 30 };

    CompilerInstance &Compiler;
    const Orientations &Defaults;
    std::unique_ptr<MangleContext> Mangler;
    TokenFilter Filter;
    std::string WrappedEntry;
    std::vector<std::string> Signature;

    // The one kind of declaration that clang copies into metadata as it is.
    void record(const Twine &Fact)
    {
        ASTContext &AST = Compiler.getASTContext();
        Compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(PragmaCommentDecl::Create(
            AST, AST.getTranslationUnitDecl(), {}, PCK_Linker, ("hlsl." + Fact).str())));
    }

    std::string symbolOf(const NamedDecl *Variable)
    {
        std::string Symbol;
        llvm::raw_string_ostream Out(Symbol);
        if (Mangler->shouldMangleDeclName(Variable))
            Mangler->mangleName(GlobalDecl(Variable), Out);
        else
            Out << Variable->getName();
        return Symbol;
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

    bool isRowMajor(const Decl *D, QualType Type) const
    {
        return hasKeyword(D, Type, "row_major") ||
               (!hasKeyword(D, Type, "column_major") && Defaults.isRowMajorAt(D));
    }

    std::string wrapperSource(SourceLocation &Place)
    {
        if (WrappedEntry.empty())
            return "";
        const DeclarationQueries Queries = {
            hasKeyword, [this](const Decl *D, QualType Type) { return isRowMajor(D, Type); }};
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

    std::string matricesIn(const CXXRecordDecl *Record) const
    {
        std::string Words;
        for (const CXXBaseSpecifier &Base : Record->bases())
            Words += matricesIn(Base.getType()->getAsCXXRecordDecl());
        for (const FieldDecl *Field : Record->fields())
            Words += matricesIn(Field, Field->getType());
        return Words;
    }

    /// A word for each matrix or array of numbers, which look alike in IR.
    std::string matricesIn(const Decl *D, QualType Type) const
    {
        const QualType Element = D->getASTContext().getBaseElementType(Type);
        if (const CXXRecordDecl *Record = Element->getAsCXXRecordDecl())
            return Record->hasDefinition() ? matricesIn(Record) : "";
        const auto *Matrix = Element->getAs<ConstantMatrixType>();
        if (!Matrix)
            return Type->isArrayType() ? " -" : "";
        const bool RowMajor = isRowMajor(D, Type);
        return llvm::formatv(" {0}x{1}{2}", Matrix->getNumRows(), Matrix->getNumColumns(),
                             RowMajor ? 'r' : 'c');
    }

    /// "@N=OFFSET" for each `vk::offset`, where N counts all members, a struct before its own.
    static std::string offsetsIn(const ValueDecl *Member, unsigned &Count)
    {
        std::string Words;
        for (const auto *Attribute : Member->specific_attrs<SwiftAttrAttr>())
            if (StringRef Text = Attribute->getAttribute(); Text.consume_front("offset "))
                Words = llvm::formatv(" @{0}={1}", Count, Text);
        if (!Words.empty() && Count >= Uncountable)
            reportError(Member->getASTContext().getDiagnostics(), Member->getLocation(),
                        "'vk::offset' cannot follow a bit-field, a base class or an empty struct");
        const auto *Field = dyn_cast<FieldDecl>(Member);
        Count = Field && Field->isBitField() ? Uncountable : Count + 1;
        return Words + offsetsIn(Member->getType(), Count);
    }

    static std::string offsetsIn(QualType Type, unsigned &Count)
    {
        const CXXRecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        if (!Record || !Record->hasDefinition())
            return "";
        Count = Record->getNumBases() || Record->field_empty() ? Uncountable : Count;
        std::string Words;
        for (const CXXBaseSpecifier &Base : Record->bases())
            Words += offsetsIn(Base.getType(), Count);
        for (const FieldDecl *Field : Record->fields())
            Words += offsetsIn(Field, Count);
        return Words;
    }

    std::string shapeOf(const Decl *D, QualType Type) const
    {
        unsigned Count = 0;
        return matricesIn(D, Type) + offsetsIn(Type, Count);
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
            std::string Words =
                matricesIn(Access, Access->getTemplateSpecializationArgs()->get(0).getAsType());
            if (Compiler.getTarget().getTriple().isSPIRV())
                llvm::replace(Words, ByRows ? 'c' : 'r', ByRows ? 'r' : 'c');
            if (StringRef(Words).contains('r'))
                record("bytes " + symbolOf(Access) + " 0 -1 -1" + Words);
        }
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

    // Clang puts the members in the order of their offsets.
    void visit(const HLSLBufferDecl *Buffer)
    {
        std::vector<Decl *> Members;
        for (Decl *Member : Buffer->buffer_decls())
            if (isConstant(Member))
                Members.push_back(Member);
        const auto OffsetOf = [](const Decl *D) {
            auto *Offset = D->getAttr<HLSLPackOffsetAttr>();
            return Offset ? Offset->getOffsetInBytes() : UINT_MAX;
        };
        llvm::stable_sort(Members, [&](Decl *A, Decl *B) { return OffsetOf(A) < OffsetOf(B); });
        std::string Words =
            !Members.empty() && OffsetOf(Members[0]) != UINT_MAX ? " packoffset" : "";
        for (const Decl *Member : Members)
            Words += matricesIn(Member, cast<VarDecl>(Member)->getType());
        unsigned Count = 0;
        for (const Decl *Member : Members)
            Words += offsetsIn(cast<VarDecl>(Member), Count);
        record("shape " + placeOf(Buffer) + Words);
        recordRegister(Buffer);
    }

    void visit(const VarDecl *Variable)
    {
        const QualType Type = Variable->getType();
        if (Variable->hasAttr<HLSLVkPushConstantAttr>())
            record("shape " + symbolOf(Variable) + " 0 -1 -1" + shapeOf(Variable, Type));
        const hlsl::ResourceBindingAttrs Binding(Variable);
        const QualType Resource = Variable->getASTContext().getBaseElementType(Type);
        if (Variable->getStorageClass() == SC_Static || !Resource->isHLSLResourceRecord())
            return;
        const auto *Handle =
            HLSLAttributedResourceType::findHandleTypeOnResource(Resource.getTypePtr());
        if (Handle->hasContainedType())
            record("shape " + placeOf(Variable) + shapeOf(Variable, Handle->getContainedType()));
        for (const char *Word : {"globallycoherent", "unorm", "snorm"})
            if (hasKeyword(Variable, Type, Word))
                record("keyword " + placeOf(Variable) + " " + Word);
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
            if (const auto *Variable = dyn_cast<VarDecl>(D))
                visit(Variable);
            else if (isa<NamespaceDecl, HLSLBufferDecl, ExportDecl>(D))
                visitAll(cast<DeclContext>(D));
        }
    }

public:
    Recorder(CompilerInstance &Compiler, const Orientations &Defaults)
        : Compiler(Compiler), Defaults(Defaults),
          Filter(Compiler.getPreprocessor(),
                 [this](SourceLocation &Place) { return wrapperSource(Place); })
    {
        const llvm::Triple::EnvironmentType Stage =
            Compiler.getTarget().getTriple().getEnvironment();
        if (Stage == llvm::Triple::Vertex || Stage == llvm::Triple::Pixel)
            WrappedEntry =
                std::exchange(Compiler.getTarget().getTargetOpts().HLSLEntry, EntryWrapper::Name);
        Filter.Marked = marksOf(Compiler);
    }
    void HandleTranslationUnit(ASTContext &AST) override
    {
        if (AST.getDiagnostics().hasErrorOccurred())
            return;
        Mangler.reset(AST.createMangleContext());
        const bool IsStrict = AST.getLangOpts().getDefaultFPContractMode() == LangOptions::FPM_Off;
        record(Twine("source - 0 -1 -1") + (IsStrict || Filter.IsPrecise ? " precise" : ""));
        for (const std::string &Fact : Signature)
            record(Fact);
        checkEntry(AST.getTranslationUnitDecl());
        visitAll(AST.getTranslationUnitDecl());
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
        auto *Defaults =
            new Orientations(Language.getDefaultMatrixMemoryLayout() == Layout::MatrixRowMajor);
        Language.setDefaultMatrixMemoryLayout(Layout::MatrixColMajor);
        Preprocessor &PP = Compiler.getPreprocessor();
        PP.AddPragmaHandler(Defaults);
        PP.setPredefines("#define __SHADER_PASSES__ 1\n" +
                         shieldLibrary(PP.getPredefines(), PP.getPreprocessorOpts()));
        if (auto Folder = Compiler.getFileManager().getOptionalDirectoryRef(libraryFolder()))
            PP.getHeaderSearchInfo().AddSystemSearchPath({*Folder, SrcMgr::C_System, false});
        std::vector<std::unique_ptr<ASTConsumer>> Consumers;
        Consumers.emplace_back(createFixups());
        Consumers.push_back(std::make_unique<Recorder>(Compiler, *Defaults));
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
