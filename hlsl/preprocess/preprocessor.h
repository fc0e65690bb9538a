/* What the parts of the preprocessor share.
 *
 * Tokens come from a stack of lists, and when that is empty from the stack of files. Expanding a
 * macro pushes its replacement, and the macro is busy until that list is used up. A name that is
 * met while its macro is busy is painted, and stays as it is for good. */
#pragma once

#include "hlsl/base/session.h"

enum { MAX_INCLUDE_DEPTH = 200, MAX_ARGUMENT_DEPTH = 256, MAX_TOKENS = 8000000 };
enum { MAX_MADE_TOKEN = 1 << 20 };

struct macro {
    struct token name;
    enum { OBJECT_LIKE, FUNCTION_LIKE, CURRENT_LINE, CURRENT_FILE, COUNTER, PRAGMA_OPERATOR } kind;
    VEC(Name) parameters;
    bool is_variadic, is_busy;
    Tokens body;
};

struct lexer {
    const struct source *source;
    const char *at, *end;
    bool starts_line;
    size_t outer_conditionals;
    const char *path; /* The true one, which a #line does not change. */
};

struct token_list {
    Token at, end;
    struct macro *macro;
    bool is_closed; /* Reading stops at its end, as for an argument. */
};

struct conditional {
    struct token directive;
    bool was_taken, has_else;
};

struct saved_macro {
    Name name;
    struct macro *macro;
};

struct preprocessor {
    struct session *s;
    struct arena *arena;
    VEC(struct lexer) files;
    VEC(struct token_list) lists;
    VEC(struct conditional) conditionals;
    VEC(struct saved_macro) saved_macros;
    VEC(unsigned) saved_warnings;
    struct map by_path, by_identity; /* From names to files. */
    Words paths;
    Tokens line; /* Of the directive that is being read. */
    Tokens output;
    size_t work; /* In tokens, whether or not they reach the output. */
    unsigned depth, counter, warning_state;
    enum orientation orientation;
    bool is_in_condition;
};

/* In lexer.c. */
struct token lex(struct session *, struct lexer *);
bool at_line_end(struct session *, struct lexer *);
void skip_to_directive(struct session *, struct lexer *);
bool is_word(Token, const char *text);

/* In files.c. */
void enter_text(struct preprocessor *, const char *path, const char *text);
void enter_main_file(struct preprocessor *);
void include_file(struct preprocessor *, Token directive, Tokens operands);
bool has_file(struct preprocessor *, Token at, Tokens operands);
const char *spell_tokens(struct preprocessor *, Tokens);

/* In directives.c. It gives the next token of the files, after any directives. */
struct token next_in_files(struct preprocessor *);
bool count_work(struct preprocessor *, Token at, size_t tokens);

/* In macros.c and expansion.c. */
void define_macro(struct preprocessor *, Token directive, Tokens operands);
struct token next_expanded(struct preprocessor *);
Tokens expand_all(struct preprocessor *, Tokens);
Tokens tokens_after(Tokens, size_t count);

/* In conditions.c and pragmas.c. */
bool holds(struct preprocessor *, Token directive, Tokens operands);
void run_pragma(struct preprocessor *, Token directive, Tokens operands);
