/* What the token rewrites share. */
#pragma once

#include "hlsl/tokens.h"
#include "support/map.h"
#include "support/text.h"

typedef VEC(struct piece) Pieces;

struct rewriter {
    struct arena *arena;
    const struct token *tokens;
    size_t count;
    bool is_library_profile, is_precise;
    struct map declared; /* The words that occur other than after a '.'. */
    Pieces out;
};

/* Writes what replaces the tokens from `at` on, and returns how many those are; 0 if none. */
typedef size_t token_rule(struct rewriter *, size_t at);

token_rule rewrite_matrix_swizzle;

/* Which tokens belong to declarations of the library that the shader cannot reach. */
bool *find_unused_library(const struct rewriter *);

void rewrite_range(struct rewriter *, size_t first, size_t end);

static inline struct token token_at(const struct rewriter *r, size_t at)
{
    return r->tokens[at < r->count ? at : r->count - 1];
}

static inline bool is_at(const struct rewriter *r, size_t at, const char *text)
{
    return *token_at(r, at).text == *text && same_text(token_at(r, at).text, text);
}

/* 1 for an opening bracket, -1 for a closing one, else 0. Angle brackets do not count. */
static inline int nesting_of(const char *text)
{
    return (*text == '(' || *text == '[' || *text == '{') -
           (*text == ')' || *text == ']' || *text == '}');
}

static inline void emit(struct rewriter *r, size_t origin, const char *text)
{
    PUSH(r->arena, r->out, (struct piece){origin, text});
}
