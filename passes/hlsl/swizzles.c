/* Rewrites `m._m01`, `m._12` and longer swizzles of matrices, which clang 22 lacks, as subscripts.
 * Tokens have no types, so a name that the shader also declares is taken for a struct's member. */
#include "hlsl/rewriter.h"

struct swizzle {
    unsigned count, rows[4], columns[4];
};

static bool read_swizzle(const char *word, struct swizzle *out)
{
    bool is_zero_based = *word && word[1] == 'm';
    const char *prefix = is_zero_based ? "_m" : "_";
    for (out->count = 0; out->count < 4 && after_prefix(word, prefix); out->count++) {
        word = after_prefix(word, prefix);
        unsigned *indices[] = {&out->rows[out->count], &out->columns[out->count]};
        EACH_ROW (index, indices)
            if ((**index = (unsigned)(*word++ - '0' - !is_zero_based)) > 3)
                return false;
    }
    return out->count && !*word;
}

/* The bridge tells clang's own subscripts by their two indices having one place. */
static void emit_subscripts(struct rewriter *r, size_t dot, const struct swizzle *s, unsigned i)
{
    emit(r, dot, format(r->arena, "[%u]", s->rows[i]));
    emit(r, dot + 1, format(r->arena, "[%u]", s->columns[i]));
}

/* In brackets, a variable's type is a reference; so the matrix is evaluated once and not copied. */
static void emit_gather(struct rewriter *r, size_t dot, const struct swizzle *s, bool is_written)
{
    Pieces matrix = take_operand(r);
    emit(r, dot, is_written ? "({ __decltype((" : "({ __auto_type");
    if (is_written)
        emit_pieces(r, matrix);
    emit(r, dot, format(r->arena, "%s __m%zu = ", is_written ? "))" : "", dot));
    emit_pieces(r, matrix);
    emit(r, dot,
         format(r->arena, "; __auto_type __v%zu = %s<%u>(__m%zu);", dot, library_name(r, "lanes"),
                s->count, dot));
    for (unsigned i = 0; i < s->count; i++) {
        emit(r, dot, format(r->arena, "__v%zu[%u] = __m%zu", dot, i, dot));
        emit_subscripts(r, dot, s, i);
        emit(r, dot, ";");
    }
}

size_t rewrite_matrix_swizzle(struct rewriter *r, size_t at)
{
    struct swizzle s;
    const char *name = token_at(r, at + 1).text;
    if (!r->out.count || !read_swizzle(name, &s) || map_get(&r->declared, name))
        return 0;
    if (s.count == 1) {
        emit_subscripts(r, at, &s, 0);
        return 2;
    }
    bool is_written = is_assignment(token_at(r, at + 2).text);
    size_t end = is_written ? end_of_value(r, at + 2) : at + 2;
    emit_gather(r, at, &s, is_written);
    if (is_written) {
        emit(r, at, format(r->arena, "__v%zu", at));
        rewrite_range(r, at + 2, end);
        emit(r, at, ";");
    }
    for (unsigned i = 0; is_written && i < s.count; i++) {
        emit(r, at, format(r->arena, "__m%zu", at));
        emit_subscripts(r, at, &s, i);
        emit(r, at, format(r->arena, "= __v%zu[%u];", at, i));
    }
    emit(r, at, format(r->arena, "__v%zu; })", at));
    return end - at;
}
