/* A preprocessed HLSL file as a list of tokens, and the rewrites that clang's parser needs of it.
 */
#pragma once

#include "bridge/arena.h"

#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

struct token {
    /* Equal words have one address. A literal's text is "0". */
    const char *text;
    bool is_word; /* An identifier or a keyword. */
    bool is_library;
};

/* A token of the input, or with `text`, new tokens that errors will blame on that one. */
struct piece {
    size_t origin;
    const char *text;
};

struct rewritten {
    const struct piece *pieces;
    size_t count;
    bool is_precise; /* The source has that keyword. */
};

/* The list must end in a token whose text is "", which the result leaves out. */
struct rewritten rewrite_tokens(struct arena *, const struct token *, size_t count,
                                bool is_library_profile);

/* What a system value that only graphics stages have is renamed with, so that clang accepts it. */
#define SEMANTIC_PREFIX "__hlsl_"

LLVM_C_EXTERN_C_END
