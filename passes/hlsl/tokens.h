/* A preprocessed HLSL file as a list of tokens, and the rewrites that clang's parser needs of it.
 */
#pragma once

#include "bridge/arena.h"

#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* What clang refused or mistook at a token, in an earlier reading of the same file. */
enum mark {
    NO_MARK,
    PREFIX_MARK,
    INFIX_MARK,
    STEP_MARK,      /* `++` or `--`. */
    LANE_MARK,      /* The start of a vector's lane that must be a reference. */
    SUBSCRIPT_MARK, /* The bracket before an index that is not an integer, */
    INDEX_MARK,     /* or that index's start. */
    OBJECT_MARK,    /* The end of a constant whose method is called, */
    METHOD_MARK,    /* or that method or operator. */
    HALF_MARK,      /* A literal that should have this type, and so on. */
    DOUBLE_MARK,
    INT16_MARK,
    UINT16_MARK,
    INT_MARK,
    UINT_MARK,
};

struct token {
    /* Equal words have one address. A literal's text is "0". */
    const char *text;
    bool is_word; /* An identifier or a keyword. */
    bool is_library;
    bool is_deferred; /* The name of a declaration of the library, which stands for all of it. */
    enum mark mark;
    int number; /* An integer literal's value; else -1. */
};

/* A token of the input, or with `text`, new tokens that errors will blame on that one.
 * A text that starts with a backtick is one name, whatever its characters. */
struct piece {
    size_t origin;
    const char *text;
};

struct rewritten {
    const struct piece *pieces;
    size_t count;
    const struct piece *errors; /* Each text is a message. */
    size_t error_count;
    bool is_precise; /* The source has that keyword. */
};

struct token_source {
    const struct token *tokens; /* The last has the text "", and the result leaves it out. */
    size_t count;
    bool is_library_profile, is_vulkan;
    /* Called once for each deferred declaration that is kept. Gives its words, then null. */
    const char *const *(*expand)(void *context, size_t at);
    void *context;
};

struct rewritten rewrite_tokens(struct arena *, const struct token_source *);

/* What a system value that only graphics stages have is renamed with, so that clang accepts it. */
#define SEMANTIC_PREFIX "__hlsl_"

LLVM_C_EXTERN_C_END
