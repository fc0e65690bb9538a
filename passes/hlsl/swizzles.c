/* Rewrites `m._m01`, `m._12` and longer swizzles of matrices, which clang 22 lacks, as subscripts.
 * Tokens have no types, so a name that the shader also declares is taken for a struct's member. */
#include "hlsl/rewriter.h"

enum { MAX_NESTED_STORES = 100 };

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

/* The position in the output of the bracket that opens the one at `last`. */
static size_t opening_piece(const struct rewriter *r, size_t last)
{
    for (int depth = 0; last; last--) {
        const struct piece *piece = &r->out.at[last];
        for (const char *c = piece->text ? piece->text : r->tokens[piece->origin].text; *c; c++)
            depth += nesting_of(c);
        if (depth >= 0)
            break;
    }
    return last;
}

static struct token written(const struct rewriter *r, size_t position)
{
    return position < r->out.count ? r->tokens[r->out.at[position].origin] : token_at(r, r->count);
}

/* Where the postfix expression that the output ends in starts. */
static size_t start_of_operand(const struct rewriter *r)
{
    size_t start = opening_piece(r, r->out.count - 1);
    while (start) {
        struct token first = written(r, start);
        struct token before = written(r, start - 1);
        bool is_name =
            before.is_word && !same_text(before.text, "return") && !same_text(before.text, "else");
        if (first.is_word && !r->out.at[start].text) {
            if (start < 2 || (*before.text != '.' && !same_text(before.text, "::")))
                break;
            start = opening_piece(r, start - 2);
        } else if (is_name || (*first.text != '(' && nesting_of(before.text) < 0)) {
            start = opening_piece(r, start - 1);
        } else {
            break;
        }
    }
    return start;
}

/* What an assignment's value ends before. Brackets that nest too deeply end it too. */
static size_t end_of_value(const struct rewriter *r, size_t at)
{
    int depth = 0;
    int questions = 0;
    unsigned assignments = 0;
    for (; *token_at(r, at).text && assignments < MAX_NESTED_STORES; at++) {
        depth += nesting_of(r->tokens[at].text);
        questions += depth ? 0 : is_at(r, at, "?") - is_at(r, at, ":");
        assignments += is_at(r, at, "=");
        if (depth < 0 || (!depth && (questions < 0 || is_at(r, at, ",") || is_at(r, at, ";"))))
            break;
    }
    return at;
}

static bool is_assignment(const char *text)
{
    static const char *const operators[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    EACH_ROW (operator, operators)
        if (same_text(*operator, text))
            return true;
    return false;
}

static void emit_pieces(struct rewriter *r, Pieces pieces)
{
    EACH (piece, pieces)
        emit(r, piece->origin, piece->text);
}

/* In brackets, a variable's type is a reference; so the matrix is evaluated once and not copied. */
static void emit_gather(struct rewriter *r, size_t dot, const struct swizzle *s, bool is_written)
{
    Pieces matrix = {0};
    size_t start = start_of_operand(r);
    for (size_t i = start; i < r->out.count; i++)
        PUSH(r->arena, matrix, r->out.at[i]);
    r->out.count = start;
    emit(r, dot, is_written ? "({ __decltype((" : "({ __auto_type");
    if (is_written)
        emit_pieces(r, matrix);
    emit(r, dot, format(r->arena, "%s __m%zu = ", is_written ? "))" : "", dot));
    emit_pieces(r, matrix);
    emit(r, dot,
         format(r->arena, "; __auto_type __v%zu = hlsl::__detail::lanes<%u>(__m%zu);", dot,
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
