#include "bridge/clang/messages.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnostic.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace
{

constexpr const char *MarksKey = "hlsl-marks";

/// Whether the operands that a message names are numbers, and DXC would take them.
bool hasLibraryOperands(const Diagnostic &Info, unsigned Count)
{
    bool HasShape = false;
    for (unsigned I = 0; I < Count; ++I) {
        if (I >= Info.getNumArgs() || Info.getArgKind(I) != DiagnosticsEngine::ak_qualtype)
            return false;
        const QualType Type =
            QualType::getFromOpaquePtr(reinterpret_cast<void *>(Info.getRawArg(I)));
        if (!Type->isMatrixType() && !Type->isVectorType() && !Type->isArithmeticType())
            return false;
        HasShape |=
            Type->isMatrixType() || (Type->isVectorType() && !Type->hasFloatingRepresentation());
    }
    return HasShape;
}

mark markFor(const Diagnostic &Info)
{
    if (Info.getID() == diag::err_typecheck_unary_expr && hasLibraryOperands(Info, 1))
        return PREFIX_MARK;
    if (Info.getID() == diag::err_typecheck_invalid_operands && hasLibraryOperands(Info, 2))
        return INFIX_MARK;
    static constexpr std::pair<unsigned, mark> Plain[] = {
        {diag::err_reference_bind_to_vector_element, LANE_MARK},
        {diag::err_typecheck_illegal_increment_decrement, STEP_MARK},
        {diag::err_typecheck_subscript_not_integer, SUBSCRIPT_MARK},
        {diag::err_matrix_index_not_integer, INDEX_MARK}};
    for (const auto &[Message, Mark] : Plain)
        if (Info.getID() == Message)
            return Mark;
    return NO_MARK;
}

/// Gives the library's types the names that shaders know them by.
std::string withPublicNames(std::string Message)
{
    static constexpr std::pair<StringRef, StringRef> Names[] = {
        {"__Sampler<0>", "SamplerState"}, {"__Sampler<1>", "SamplerComparisonState"}};
    for (const auto &[Private, Public] : Names)
        for (size_t At; (At = Message.find(Private)) != std::string::npos;)
            Message.replace(At, Private.size(), Public);
    return Message;
}

class Printer : public TextDiagnosticPrinter
{
    raw_ostream &Out;
    CompilerInstance &Compiler;
    Marks &Marked;
    SourceLocation LastError;
    bool HidesNotes = false, HasZeroBytes = false;

    bool isInLibrary(SourceLocation Place) const
    {
        return Place.isValid() && Compiler.getSourceManager().isInSystemHeader(Place);
    }

    /// The call that made clang instantiate the part of the library that it is in.
    SourceLocation placeOfCall() const
    {
        if (Compiler.hasSema())
            for (const auto &Step : llvm::reverse(Compiler.getSema().CodeSynthesisContexts))
                if (Step.PointOfInstantiation.isValid() && !isInLibrary(Step.PointOfInstantiation))
                    return Step.PointOfInstantiation;
        return {};
    }

    void markPlace(DiagnosticsEngine::Level Level, const Diagnostic &Info)
    {
        if (const mark Mark = markFor(Info))
            Marked.try_emplace(Info.getLocation(), Mark);
        else if (Info.getID() == diag::err_member_function_call_bad_cvr && Info.getNumRanges())
            Marked.try_emplace(Info.getRange(0).getEnd(), OBJECT_MARK);
        else if (Info.getID() == diag::note_ovl_candidate_bad_cvr_this ||
                 Info.getID() == diag::note_ovl_candidate_bad_addrspace_this)
            Marked.try_emplace(LastError, METHOD_MARK);
        LastError = Level == DiagnosticsEngine::Note ? LastError : Info.getLocation();
    }

    void printAt(SourceLocation Place, DiagnosticsEngine::Level Level, StringRef Message)
    {
        NumErrors += Level >= DiagnosticsEngine::Error;
        TextDiagnostic(Out, Compiler.getLangOpts(), Compiler.getDiagnosticOpts())
            .emitDiagnostic(FullSourceLoc(Place, Compiler.getSourceManager()), Level, Message, {},
                            {});
    }

public:
    Printer(raw_ostream &Out, CompilerInstance &Compiler, Marks &Marked)
        : TextDiagnosticPrinter(Out, Compiler.getDiagnosticOpts()), Out(Out), Compiler(Compiler),
          Marked(Marked)
    {
    }

    void HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) override
    {
        if (Info.getID() == diag::null_in_file) {
            if (!std::exchange(HasZeroBytes, true))
                printAt(Info.getLocation(), DiagnosticsEngine::Error,
                        "a source has zero bytes; if it is UTF-16, save it as UTF-8");
            return;
        }
        if (HasZeroBytes)
            return;
        const bool IsHidden = isInLibrary(Info.getLocation());
        // Of the notes on the library's overloads, only this kind says what to change.
        if (IsHidden && !HidesNotes && Info.getID() == diag::note_ovl_candidate_bad_conv) {
            SmallString<128> Message;
            Info.FormatDiagnostic(Message);
            printAt({}, Level, withPublicNames(Message.str().str()));
        }
        if (Level == DiagnosticsEngine::Note && (IsHidden || HidesNotes))
            return;
        if (!IsHidden)
            markPlace(Level, Info);
        const SourceLocation Call = IsHidden ? placeOfCall() : SourceLocation();
        HidesNotes = Call.isValid();
        if (Call.isInvalid())
            return TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
        SmallString<128> Message("the HLSL library cannot take these types: ");
        Info.FormatDiagnostic(Message);
        printAt(Call, Level, Message);
    }
};

} // namespace

void addMarks(CompilerInstance &Compiler, const Marks &Marked)
{
    for (const auto &[Place, Mark] : Marked)
        Compiler.getFrontendOpts().PluginArgs[MarksKey].push_back(
            std::to_string(uint64_t{Place.getRawEncoding()} << CHAR_BIT | Mark));
}

DiagnosticConsumer *createPrinter(raw_ostream &Out, CompilerInstance &Compiler, Marks &Marked)
{
    addMarks(Compiler, Marked);
    return new Printer(Out, Compiler, Marked);
}

Marks marksOf(CompilerInstance &Compiler)
{
    Marks Marked;
    for (const StringRef Text : Compiler.getFrontendOpts().PluginArgs[MarksKey])
        if (uint64_t Both = 0; !Text.getAsInteger(10, Both))
            Marked[SourceLocation::getFromRawEncoding(Both >> CHAR_BIT)] = mark(Both & UCHAR_MAX);
    return Marked;
}
