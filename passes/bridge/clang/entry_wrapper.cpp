#include "bridge/clang/entry_wrapper.h"
#include "bridge/clang/shapes.h"
#include "hlsl/semantics.h"
#include "hlsl/tokens.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/FormatVariadic.h>

using namespace clang;

namespace
{

/// What a declaration hands down to its members. An outer semantic overrides theirs.
struct Context {
    const DeclaratorDecl *Declaration = nullptr;
    std::string Words;
    StringRef Semantic;
    std::shared_ptr<unsigned> NextIndex, NextLocation;
};

class Flattener
{
    ASTContext &AST;
    const DeclarationQueries &Queries;
    semantic_checker *Checker;
    std::vector<std::string> &Facts;
    const bool IsOutput;
    unsigned Count = 0;

    void fail(const Decl *D, const Twine &Message) const
    {
        DiagnosticsEngine &Diagnostics = AST.getDiagnostics();
        Diagnostics.Report(D->getLocation(),
                           Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
            << Message.str();
    }

    std::string componentOf(QualType Scalar) const
    {
        if (Scalar->isBooleanType())
            return "i1";
        const char *Sort = Scalar->isSignedIntegerOrEnumerationType() ? "i" : "u";
        if (Scalar->isFloatingType())
            Sort = "f";
        return Sort + std::to_string(AST.getTypeSize(Scalar));
    }

    // Each row is a list of scalars. On Vulkan, DXC gives a location to each row of a matrix,
    // but takes a single column for a vector.
    using Rows = std::vector<std::vector<std::string>>;
    QualType findRows(const Context &C, QualType Type, const std::string &Path, Rows &Out) const
    {
        enum { TooManyRows = 33 };
        if (const ConstantArrayType *Array = AST.getAsConstantArrayType(Type)) {
            for (uint64_t I = 0; I < Array->getZExtSize() && Out.size() < TooManyRows; I++)
                Type =
                    findRows(C, Array->getElementType(), llvm::formatv("{0}[{1}]", Path, I), Out);
            return Type;
        }
        if (const auto *Matrix = Type->getAs<ConstantMatrixType>()) {
            const bool ByRows = AST.getTargetInfo().getTriple().isSPIRV()
                                    ? Matrix->getNumColumns() > 1
                                    : Queries.IsRowMajor(C.Declaration, C.Declaration->getType());
            const size_t First = Out.size();
            Out.resize(First + (ByRows ? Matrix->getNumRows() : Matrix->getNumColumns()));

            for (unsigned Row = 0; Row < Matrix->getNumRows(); Row++)
                for (unsigned Column = 0; Column < Matrix->getNumColumns(); Column++)
                    Out[First + (ByRows ? Row : Column)].push_back(
                        llvm::formatv("{0}[{1}][{2}]", Path, Row, Column));
            return Matrix->getElementType();
        }
        const auto *Vector = Type->getAs<VectorType>();
        Out.emplace_back();
        for (unsigned I = 0; I < (Vector ? Vector->getNumElements() : 1); I++)
            Out.back().push_back(Vector ? llvm::formatv("{0}[{1}]", Path, I) : Path);
        return Vector ? Vector->getElementType() : Type;
    }

    void moveRow(StringRef Component, ArrayRef<std::string> Lanes, unsigned Row, bool IsPosition)
    {
        const char *Scalar = Component.ends_with("16") ? "unsigned short" : "unsigned";
        if (Component.starts_with("f"))
            Scalar = Component == "f16" ? "half" : "float";
        const std::string Type = Lanes.size() > 1
                                     ? llvm::formatv("vector<{0}, {1}>", Scalar, Lanes.size()).str()
                                     : Scalar;
        Code +=
            "{" + Type + " v = " +
            (IsOutput ? "0;"
                      : llvm::formatv("hlsl::__op::stage_load<{0} >({1}, {2});", Type, Count, Row)
                            .str());
        Code += IsPosition && !IsOutput ? "v = hlsl::__detail::position_read(v);" : "";
        for (size_t I = 0; I < Lanes.size(); I++) {
            const std::string Lane = Lanes.size() > 1 ? llvm::formatv("v[{0}]", I).str() : "v";
            Code += IsOutput ? Lane + " = (" + Scalar + ")" + Lanes[I] + ";"
                             : Lanes[I] + " = " + Lane + ";";
        }
        Code += IsPosition && IsOutput ? "v = hlsl::__detail::position_written(v);" : "";
        Code += IsOutput
                    ? llvm::formatv("hlsl::__op::stage_store({0}, {1}, v); }", Count, Row).str()
                    : "}";
    }

    void addRows(const Context &C, StringRef Component, ArrayRef<std::vector<std::string>> Found)
    {
        Facts.push_back(llvm::formatv(
            "{0} {1} {2} {3} {4} {5}{6}{7}", IsOutput ? "output" : "input", C.Semantic,
            *C.NextIndex, Found.size(), Found[0].size(), Component, C.Words,
            C.NextLocation ? " location=" + std::to_string(*C.NextLocation) : ""));
        if (const char *Problem = check_semantic(Checker, Facts.back().c_str()))
            return fail(C.Declaration, Problem);
        const bool IsPixel =
            AST.getTargetInfo().getTriple().getEnvironment() == llvm::Triple::Pixel;
        for (unsigned Row = 0; Row < Found.size(); Row++)
            moveRow(Component, Found[Row], Row,
                    C.Semantic.equals_insensitive("SV_Position") && IsPixel != IsOutput);
        *C.NextIndex += Found.size();
        if (C.NextLocation)
            *C.NextLocation += Found.size();
        Count++;
    }

    // Only Vulkan's variables have the shape of the source's.
    std::string shapeWords(QualType Type) const
    {
        if (const ConstantArrayType *Array = AST.getAsConstantArrayType(Type))
            return " array=" + std::to_string(Array->getZExtSize()) +
                   shapeWords(Array->getElementType());
        const auto *Matrix = Type->getAs<ConstantMatrixType>();
        const std::string Words =
            hasMinimumPrecision(Type) && !AST.getLangOpts().NativeHalfType ? " min16" : "";
        return Matrix && Matrix->getNumColumns() > 1 && Matrix->getNumRows() > 1
                   ? Words + " matrix=" + std::to_string(Matrix->getNumRows())
                   : Words;
    }

    void addElement(Context C, QualType Type, const std::string &Path)
    {
        Rows Found;
        const QualType Scalar = findRows(C, Type, Path, Found);
        if (C.Semantic.empty())
            return fail(C.Declaration,
                        Twine(IsOutput ? "this output" : "this input") +
                            " of the entry point needs a semantic, such as ': " +
                            (IsOutput ? "SV_Target' or ': SV_Position'" : "TEXCOORD0'"));
        if (Found.empty() || !Scalar->isBuiltinType())
            return fail(C.Declaration, "a signature can hold only numbers");
        // Render targets cannot be indexed, so each is an element of its own.
        const size_t Step = C.Semantic.equals_insensitive("SV_Target") ? 1 : Found.size();
        if (AST.getTargetInfo().getTriple().isSPIRV() && !C.Semantic.starts_with_insensitive("SV_"))
            C.Words += shapeWords(Type);
        for (size_t First = 0; First < Found.size(); First += Step)
            addRows(C, componentOf(Scalar), ArrayRef(Found).slice(First, Step));
    }

    void addValue(const Context &C, QualType Type, const std::string &Path)
    {
        const CXXRecordDecl *Record = AST.getBaseElementType(Type)->getAsCXXRecordDecl();
        const ConstantArrayType *Array = AST.getAsConstantArrayType(Type);
        if (!Record || !Record->hasDefinition())
            return addElement(C, Type, Path);
        for (uint64_t I = 0;
             Array && I < Array->getZExtSize() && !AST.getDiagnostics().hasErrorOccurred(); I++)
            addValue(C, Array->getElementType(), llvm::formatv("{0}[{1}]", Path, I));
        if (Array)
            return;
        for (const CXXBaseSpecifier &Base : Record->bases())
            addValue(C, Base.getType(), Path);
        for (const FieldDecl *Field : Record->fields())
            add(Field, Field->getType(), Path + "." + Field->getNameAsString(), C);
    }

public:
    std::string Code;

    Flattener(ASTContext &AST, const DeclarationQueries &Queries, semantic_checker *Checker,
              std::vector<std::string> &Facts, bool IsOutput)
        : AST(AST), Queries(Queries), Checker(Checker), Facts(Facts), IsOutput(IsOutput)
    {
    }

    void add(const DeclaratorDecl *D, QualType Type, const std::string &Path, Context C = {})
    {
        C.Declaration = D;
        std::string Words;
        for (const char *Word :
             {"linear", "centroid", "sample", "noperspective", "nointerpolation"})
            Words += Queries.HasKeyword(D, Type, Word) ? std::string(" ") + Word : "";
        C.Words = Words.empty() ? C.Words : Words;
        if (const auto *Semantic = D->getAttr<HLSLParsedSemanticAttr>();
            Semantic && C.Semantic.empty()) {
            C.Semantic = Semantic->getSemanticName();
            C.Semantic.consume_front(SEMANTIC_PREFIX);
            C.NextIndex = std::make_shared<unsigned>(Semantic->getSemanticIndex());
        }
        if (const auto *Location = D->getAttr<HLSLVkLocationAttr>();
            Location && AST.getTargetInfo().getTriple().isSPIRV())
            C.NextLocation = std::make_shared<unsigned>(Location->getLocation());
        addValue(C, Type, Path);
    }
};

const FunctionDecl *findEntry(Sema &S, StringRef Name)
{
    const FunctionDecl *Found = nullptr;
    unsigned Count = 0;
    for (const NamedDecl *D :
         S.Context.getTranslationUnitDecl()->lookup(&S.Context.Idents.get(Name)))
        if (const auto *Function = dyn_cast<FunctionDecl>(D);
            Function && Function->getDefinition()) {
            Found = Function->getDefinition();
            Count++;
        }
    if (Count != 1)
        S.Diag(Count ? Found->getLocation() : SourceLocation(),
               S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                       "%select{missing|overloaded}0 entry point '%1'"))
            << (Count > 1) << Name;
    return Count == 1 ? Found : nullptr;
}

// Not every type has a name that could be written down.
std::string declareVariable(Sema &S, QualType Type, const std::string &Name)
{
    ASTContext &AST = S.Context;
    auto *Alias = TypedefDecl::Create(
        AST, AST.getTranslationUnitDecl(), {}, {}, &AST.Idents.get(Name + "_type"),
        AST.getTrivialTypeSourceInfo(Type.getNonReferenceType().getUnqualifiedType()));
    S.PushOnScopeChains(Alias, S.TUScope);
    return Name + "_type " + Name;
}

/// Makes a parameter of each system value in a variable, and the code that assigns it.
void passSystemValues(const DeclaratorDecl *D, const std::string &Path,
                      std::vector<std::string> &Parameters, std::string &Code)
{
    if (const RecordDecl *Record = D->getType()->getAsRecordDecl()) {
        for (const FieldDecl *Field : Record->fields())
            passSystemValues(Field, Path + "." + Field->getNameAsString(), Parameters, Code);
    } else if (const auto *Semantic = D->getAttr<HLSLParsedSemanticAttr>()) {
        const std::string Name = "__value" + std::to_string(Parameters.size());
        const auto *Vector = D->getType()->getAs<VectorType>();
        const std::string Type =
            Vector ? llvm::formatv("vector<unsigned, {0}>", Vector->getNumElements()).str()
                   : "unsigned";
        StringRef Known = Semantic->getSemanticName();
        Known.consume_front(SEMANTIC_PREFIX);
        Parameters.push_back(llvm::formatv("{0} {1} : {2}", Type, Name, Known));
        Code += llvm::formatv("{0} = (__decltype({0})){1};", Path, Name);
    }
}

std::string wrapComputeEntry(Sema &S, const FunctionDecl *Entry)
{
    std::vector<std::string> Parameters, Arguments;
    std::string Attributes, Code;
    for (const ParmVarDecl *Parameter : Entry->parameters()) {
        Arguments.push_back("__argument" + std::to_string(Arguments.size()));
        Code += declareVariable(S, Parameter->getType(), Arguments.back()) + ";";
        passSystemValues(Parameter, Arguments.back(), Parameters, Code);
    }
    if (const auto *Threads = Entry->getAttr<HLSLNumThreadsAttr>())
        Attributes = llvm::formatv("[numthreads({0}, {1}, {2})]", Threads->getX(), Threads->getY(),
                                   Threads->getZ());
    if (const auto *Wave = Entry->getAttr<HLSLWaveSizeAttr>()) {
        const int Sizes[] = {Wave->getMin(), Wave->getMax(), Wave->getPreferred()};
        Attributes += llvm::formatv("[WaveSize({0})]",
                                    llvm::make_range(Sizes, Sizes + Wave->getSpelledArgsCount()));
    }
    return Attributes + "void " + EntryWrapper::Name + "(" + llvm::join(Parameters, ",") + ") {" +
           Code + Entry->getNameAsString() + "(" + llvm::join(Arguments, ",") + "); }";
}

} // namespace

bool demoteComputeEntry(FunctionDecl *Function)
{
    const auto IsBeyondClang = [](const ParmVarDecl *P) {
        const auto *Semantic = P->getAttr<HLSLParsedSemanticAttr>();
        return P->getType()->isRecordType() ||
               (Semantic && Semantic->getSemanticName().starts_with(SEMANTIC_PREFIX));
    };
    if (Function->getASTContext().getTargetInfo().getTriple().getEnvironment() !=
            llvm::Triple::Compute ||
        !Function->hasAttr<HLSLShaderAttr>() || !Function->hasBody() ||
        llvm::none_of(Function->parameters(), IsBeyondClang))
        return false;
    Function->dropAttr<HLSLShaderAttr>();
    return true;
}

EntryWrapper wrapEntry(Sema &S, StringRef EntryName, const DeclarationQueries &Queries)
{
    const FunctionDecl *Entry = S.Diags.hasErrorOccurred() ? nullptr : findEntry(S, EntryName);
    const std::string Head = llvm::formatv("void {0}() {{", EntryWrapper::Name);
    if (!Entry)
        return {Head + "}", {}, {}};
    const std::unique_ptr<arena, void (*)(arena *)> Arena(arena_create(), arena_dispose);
    semantic_checker *Checker = new_semantic_checker(
        Arena.get(), S.Context.getTargetInfo().getTriple().getEnvironmentName().str().c_str());
    const bool TestsEarly = Queries.HasKeyword(Entry, Entry->getReturnType(), "earlydepthstencil");
    EntryWrapper Result = {
        Head,
        Entry->getLocation(),
        {("entry " + EntryName + " 0 -1 -1" + (TestsEarly ? " earlydepthstencil" : "")).str()}};
    if (S.Context.getTargetInfo().getTriple().getEnvironment() == llvm::Triple::Compute)
        return {wrapComputeEntry(S, Entry), Result.Place, Result.Facts};
    Flattener Inputs(S.Context, Queries, Checker, Result.Facts, false);
    Flattener Outputs(S.Context, Queries, Checker, Result.Facts, true);
    std::string Call = EntryName.str() + "(";
    if (!Entry->getReturnType()->isVoidType()) {
        Call = declareVariable(S, Entry->getReturnType(), "__result") + " = " + Call;
        Outputs.add(Entry, Entry->getReturnType(), "__result");
    }
    for (const ParmVarDecl *Parameter : Entry->parameters()) {
        const std::string Name = "__argument" + std::to_string(Parameter->getFunctionScopeIndex());
        const QualType Type = Parameter->getOriginalType().getNonReferenceType();
        const auto *Direction = Parameter->getAttr<HLSLParamModifierAttr>();
        Result.Source += declareVariable(S, Type, Name) + ";";
        Call += (Parameter->getFunctionScopeIndex() ? ", " : "") + Name;
        if (!Direction || Direction->isAnyIn())
            Inputs.add(Parameter, Type, Name);
        if (Direction && Direction->isAnyOut())
            Outputs.add(Parameter, Type, Name);
    }
    Result.Source =
        (S.Diags.hasErrorOccurred() ? Head
                                    : Result.Source + Inputs.Code + Call + ");" + Outputs.Code) +
        "}";
    return Result;
}
