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
    bool is_library_profile, is_vulkan, is_precise, passes_constant_buffers;
    struct map declared; /* The words that occur other than after a '.'. */
    struct map structs;  /* From the name of one that holds resources, to its members. */
    bool *is_global;     /* Which tokens start a declaration outside all functions and types. */
    Words needed;        /* The library's names that new tokens use. */
    Pieces out, errors;
};

/* Writes what replaces the tokens from `at` on, and returns how many those are; 0 if none. */
typedef size_t token_rule(struct rewriter *, size_t at);

token_rule rewrite_matrix_swizzle, rewrite_marked, rewrite_global, rewrite_subscript,
    rewrite_constant_object, rewrite_global_struct, rewrite_flow_hints, add_loop_step;

/* The list ends in null. */
size_t apply_first(struct rewriter *, size_t at, token_rule *const *rules);

/* Whether `ConstantBuffer` is written anywhere but as the type of a global variable. */
bool passes_constant_buffers(const struct rewriter *);

/* Fills `structs` and `is_global`. */
void find_resource_structs(struct rewriter *);

/* Which tokens belong to declarations of the library that the shader cannot reach. */
bool *find_unused_library(const struct rewriter *, const struct token_source *);

void rewrite_range(struct rewriter *, size_t first, size_t end);

/* The full name of something in `hlsl::__detail`, which is then kept. */
const char *library_name(struct rewriter *, const char *name);

/* What follows a token, or if it opens a bracket, the one that closes it. */
size_t end_of_group(const struct rewriter *, size_t at);

/* What follows the template arguments that start at `at`; or `at`, if they are not plain ones. */
size_t end_of_arguments(const struct rewriter *, size_t at);

/* What an assignment's value or an argument ends before. */
size_t end_of_value(const struct rewriter *, size_t at);

/* Removes the postfix expression that the output ends in, and returns it. */
Pieces take_operand(struct rewriter *);

void emit_pieces(struct rewriter *, Pieces);
bool is_assignment(const char *text);
bool is_one_of(const char *text, const char *const *words);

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

static inline void refuse(struct rewriter *r, size_t origin, const char *message)
{
    PUSH(r->arena, r->errors, (struct piece){origin, message});
}
