#include "bridge/clang/token_filter.h"

#include <clang/Basic/TargetInfo.h>

using namespace clang;

// The watcher is shown the very token that the parser is about to get.
TokenFilter::TokenFilter(Preprocessor &PP, Epilogue MakeEpilogue)
    : PP(PP), MakeEpilogue(std::move(MakeEpilogue)), Arena(arena_create())
{
    PP.setTokenWatcher([this](const Token &Next) {
        BeforeToken();
        if (Phase == Waiting)
            rewriteFile(const_cast<Token &>(Next));
        else if (Phase == Parsing && Next.getLocation() == Body.back().getLocation())
            finishFile();
    });
}

TokenFilter::~TokenFilter()
{
    arena_dispose(Arena);
}

void TokenFilter::append(std::vector<Token> &Out, StringRef Text, SourceLocation Place)
{
    if (Text.consume_front("`")) {
        Token &Name = Out.emplace_back();
        Name.startToken();
        Name.setKind(tok::identifier);
        Name.setIdentifierInfo(PP.getIdentifierInfo(Text));
        Name.setLocation(PP.getSourceManager().createMacroArgExpansionLoc(Place, Place, 1));
        return;
    }
    // A raw lexer cannot start inside a macro.
    Lexer Raw(PP.getSourceManager().getFileLoc(Place), PP.getLangOpts(), Text.begin(), Text.begin(),
              Text.end());
    for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof); Out.push_back(Next)) {
        if (Next.is(tok::raw_identifier))
            PP.LookUpIdentifierInfo(Next);
        // When it backtracks, the parser finds a token again by its place, so each needs its own.
        Next.setLocation(
            PP.getSourceManager().createMacroArgExpansionLoc(Place, Place, Next.getLength()));
    }
}

static token describe(const Token &T, bool IsLibrary)
{
    if (const IdentifierInfo *Word = T.isAnnotation() ? nullptr : T.getIdentifierInfo())
        return {Word->getNameStart(), true, IsLibrary, false, NO_MARK, -1};
    const char *Spelling = tok::getPunctuatorSpelling(T.getKind());
    int Number = -1;
    if (!IsLibrary && T.is(tok::numeric_constant) && T.getLiteralData() &&
        StringRef(T.getLiteralData(), T.getLength()).rtrim("uUlL").getAsInteger(0, Number))
        Number = -1;
    if (!Spelling)
        Spelling = T.is(tok::eof) ? "" : "0";
    return {Spelling, false, IsLibrary, false, NO_MARK, Number};
}

/// Fills `Input`, and describes it.
std::vector<token> TokenFilter::readFile(const Token &First)
{
    // The library comes before all else, and is marked at both ends.
    const char *const LibraryMark = PP.getIdentifierInfo("__hlsl_library")->getNameStart();
    const char *const DeferringMark = PP.getIdentifierInfo("__HLSL_IF_USED")->getNameStart();
    std::vector<token> Described;
    bool IsLibrary = false;
    for (End = First; End.isNot(tok::eof); PP.Lex(End)) {
        const token Next = describe(End, IsLibrary);
        if (Next.text == LibraryMark) {
            IsLibrary = !IsLibrary;
        } else if (Next.text == DeferringMark && IsLibrary) {
            for (DeferredDeclaration &Call : DeferredDeclaration::readAll(PP)) {
                Described.emplace_back(describe(Call.name(), true)).is_deferred = true;
                Input.push_back(Call.name());
                Deferred[Input.size() - 1] = std::move(Call);
            }
        } else {
            Described.emplace_back(Next).mark =
                IsLibrary ? NO_MARK : Marked.lookup(End.getLocation());
            Input.push_back(End);
        }
    }
    Described.push_back(describe(End, false));
    Input.push_back(End);
    return Described;
}

const char *const *TokenFilter::expand(size_t At)
{
    DeferredDeclaration &Declaration = Deferred[At];
    Declaration.expand(PP);
    auto *Words = static_cast<const char **>(
        arena_allocate(Arena, sizeof(char *) * (Declaration.tokens().size() + 1)));
    const char **Next = Words;
    for (const Token &T : Declaration.tokens())
        if (const token Described = describe(T, true); Described.is_word)
            *Next++ = Described.text;
    return Words;
}

void TokenFilter::rewriteFile(Token &First)
{
    Phase = Lexing;
    // Only so does clang take the backslashes of Windows in an include's path.
    auto &Language = const_cast<LangOptions &>(PP.getLangOpts());
    const bool HadExtensions = Language.MicrosoftExt;
    Language.MicrosoftExt = true;
    const std::vector<token> Described = readFile(First);
    Language.MicrosoftExt = HadExtensions;
    forgetShadersMacros(PP);

    const llvm::Triple &Triple = PP.getTargetInfo().getTriple();
    const token_source Source = {
        Described.data(),
        Described.size(),
        Triple.getEnvironment() == llvm::Triple::Library,
        Triple.isSPIRV(),
        [](void *Self, size_t At) { return static_cast<TokenFilter *>(Self)->expand(At); },
        this};
    const rewritten Result = rewrite_tokens(Arena, &Source);
    for (const piece &Error : ArrayRef(Result.errors, Result.error_count))
        reportError(PP.getDiagnostics(), Input[Error.origin].getLocation(), Error.text);
    IsPrecise = Result.is_precise;
    Body.reserve(Result.count + 3);
    for (const piece &Piece : ArrayRef(Result.pieces, Result.count)) {
        if (Piece.text)
            append(Body, Piece.text, Input[Piece.origin].getLocation());
        else if (Described[Piece.origin].is_deferred)
            llvm::append_range(Body, Deferred[Piece.origin].tokens());
        else
            Body.push_back(Input[Piece.origin]);
    }
    Input = std::vector<Token>();
    // The parser looks ahead, so the last declaration is done only when it asks for the third.
    append(Body, ";;;", End.getLocation());

    First = Body.front();
    Phase = Parsing;
    PP.EnterTokenStream(ArrayRef(Body).drop_front(), /*DisableMacroExpansion=*/true,
                        /*IsReinject=*/false);
}

void TokenFilter::finishFile()
{
    enum { LongestLookAhead = 16 };
    Phase = Finished;

    SourceLocation Blamed = End.getLocation();
    EpilogueText = MakeEpilogue(Blamed);
    append(Tail, EpilogueText, Blamed);
    Tail.insert(Tail.end(), LongestLookAhead, End);
    PP.EnterTokenStream(Tail, /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
}
