/* The first stage: from files to one list of tokens, with macros expanded. */
#pragma once

#include "hlsl/base/session.h"

struct preprocessed {
    Tokens tokens;              /* The last few are TOKEN_END. */
    Words paths;                /* Of the source and what it includes. */
    const char *root_signature; /* What the options' macro for one expands to. */
};

struct preprocessed preprocess(struct session *, const char *root_signature_macro);

/* Text that gives the same tokens, on the same lines. */
const char *print_tokens(struct session *, Tokens);
