/* Tokens, and where they come from. Every later stage names a place in the source by a token. */
#pragma once

#include "support/text.h"

#include <stdint.h>

/* Each spelling has one, so names are compared as pointers. */
struct name {
    const char *text;
    uint32_t length, hash;
    struct macro *macro;
    const struct builtin *builtin;
    uint8_t keyword;
    bool is_a_type, is_a_template; /* In some scope. */
    bool is_doubted;               /* A declaration that did not parse may have declared it. */
};
typedef struct name *Name;

/* Its text has no BOM and no spliced lines, and its lines end in LF. */
struct file {
    const char *text;
    size_t size;
    VEC(uint32_t) line_starts;
    bool is_read_once;
};

/* One reading of a file, or the part of one after a #line. */
struct source {
    const struct file *file;
    const char *path;
    int64_t line_shift;
    const struct token *included_at;
};

/* A punctuator of one character is that character. */
enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_STRAY,  /* A character or an open quote that is no token. */
    TOKEN_PRAGMA, /* A whole line, kept only when the source is just preprocessed. */
    TOKEN_SHIFT_LEFT = 128,
    TOKEN_SHIFT_RIGHT,
    TOKEN_AT_MOST,
    TOKEN_AT_LEAST,
    TOKEN_EQUAL,
    TOKEN_UNEQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_SCOPE,
    TOKEN_ARROW,
    TOKEN_PASTE,
    TOKEN_ELLIPSIS,
    TOKEN_ASSIGN_WITH, /* Such as `+=`. The token's `operator` says with what. */
};

enum orientation { DEFAULT_ORDER, COLUMN_MAJOR, ROW_MAJOR };

struct token {
    uint8_t kind, operator;
    bool starts_line : 1, follows_space : 1;
    bool is_painted : 1;         /* It named a macro within that macro, so it is never expanded. */
    unsigned orientation : 2;    /* By #pragma pack_matrix. */
    unsigned warning_state : 11; /* By the diagnostic pragmas. */
    uint32_t length;
    const char *text;
    Name name;
    const struct source *source; /* Null if the preprocessor made the text. */
    const struct token *macro;   /* The name whose expansion it is part of. */
};
typedef const struct token *Token;
typedef VEC(struct token) Tokens;

struct position {
    const char *path;
    unsigned line, column;
    const char *line_text;
    int line_length;
};

/* Of its own text. It needs a source. */
struct position spelled_position(Token);

/* The token in a file that it comes from: itself, or the name of the outermost macro. */
Token outside_macros(Token);

/* 0 if it is no binary operator. Higher ones bind tighter. */
int binary_precedence(unsigned kind);
