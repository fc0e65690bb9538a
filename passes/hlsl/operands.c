/* Finds where the parts of an expression start and end, from its brackets alone. */
#include "hlsl/rewriter.h"

#include <string.h>

enum { MAX_NESTED_STORES = 100 };

size_t end_of_group(const struct rewriter *r, size_t at)
{
    int depth = nesting_of(token_at(r, at++).text);
    for (; depth > 0 && *token_at(r, at).text; at++)
        depth += nesting_of(r->tokens[at].text);
    return at;
}

size_t end_of_arguments(const struct rewriter *r, size_t at)
{
    int depth = 0;
    for (size_t next = at;; next++) {
        struct token token = token_at(r, next);
        if (!token.is_word && (!*token.text || !strchr("<>,:0", *token.text) || token.mark))
            return at;
        depth += is_at(r, next, "<") - is_at(r, next, ">") - 2 * is_at(r, next, ">>");
        if (depth <= 0)
            return next + 1;
    }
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
        } else if (is_name ||
                   (*first.text != '(' && *before.text != '}' && nesting_of(before.text) < 0)) {
            start = opening_piece(r, start - 1);
        } else {
            break;
        }
    }
    return start;
}

size_t end_of_value(const struct rewriter *r, size_t at)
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

bool is_assignment(const char *text)
{
    static const char *const operators[] = {
        "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    EACH_ROW (operator, operators)
        if (same_text(*operator, text))
            return true;
    return false;
}

void emit_pieces(struct rewriter *r, Pieces pieces)
{
    EACH (piece, pieces)
        emit(r, piece->origin, piece->text);
}

Pieces take_operand(struct rewriter *r)
{
    Pieces operand = {0};
    size_t start = start_of_operand(r);
    for (size_t i = start; i < r->out.count; i++)
        PUSH(r->arena, operand, r->out.at[i]);
    r->out.count = start;
    return operand;
}
