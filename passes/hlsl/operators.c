/* Turns the operators that clang refuses into calls of the library. Tokens have no types, so only
 * those are touched that an earlier reading of the file has marked. */
#include "hlsl/rewriter.h"

#include <string.h>

struct spelling {
    const char *sign, *name;
};

static const struct spelling prefixes[] = {
    {"+", "unchanged"}, {"-", "negated"}, {"~", "inverted"}, {"!", "is_zero"}};

static const struct spelling infixes[] = {
    {"+", "add"},         {"-", "subtract"},     {"*", "multiply"}, {"/", "divide"},
    {"%", "modulo"},      {"&", "bit_and"},      {"|", "bit_or"},   {"^", "bit_xor"},
    {"<<", "shift_left"}, {">>", "shift_right"}, {"==", "equal"},   {"!=", "unequal"},
    {"<", "less"},        {">", "greater"},      {"<=", "at_most"}, {">=", "at_least"}};

/* The operand of a prefix operator. Its first token may be another such operator. */
static size_t end_of_operand(const struct rewriter *r, size_t at)
{
    for (bool is_first = true;; is_first = false) {
        struct token next = token_at(r, at);
        if (nesting_of(next.text) > 0)
            at = end_of_group(r, at);
        else if (is_at(r, at, "<") && is_at(r, end_of_arguments(r, at), "("))
            at = end_of_arguments(r, at);
        else if (next.is_word || is_at(r, at, "0") || is_at(r, at, ".") || is_at(r, at, "::") ||
                 next.mark == PREFIX_MARK || (is_first && *next.text))
            at++;
        else
            return at;
    }
}

static size_t rewrite_prefix(struct rewriter *r, size_t at, const char *name)
{
    size_t end = end_of_operand(r, at + 1);
    emit(r, at, format(r->arena, "%s(", library_name(r, name)));
    rewrite_range(r, at + 1, end);
    emit(r, at, ")");
    return end - at;
}

static size_t rewrite_update(struct rewriter *r, size_t at, const char *name)
{
    size_t end = end_of_value(r, at);
    Pieces place = take_operand(r);
    emit(r, at, format(r->arena, "%s::update(", library_name(r, name)));
    emit_pieces(r, place);
    emit(r, at, ",");
    rewrite_range(r, at + 1, end);
    emit(r, at, ")");
    return end - at;
}

/* `v.y` or `v[i]` as an argument that must be a reference. */
static size_t rewrite_lane(struct rewriter *r, size_t at)
{
    static const char letters[] = "xyzwrgba";
    size_t end = end_of_value(r, at);
    size_t last = end - 2;
    for (size_t next = at; is_at(r, end - 1, "]") && next < end; next = end_of_group(r, next))
        last = next;
    const char *letter = strchr(letters, *token_at(r, end - 1).text);
    if (last <= at || !(is_at(r, last, "[") || (is_at(r, last, ".") && letter)))
        return 0;
    emit(r, at, format(r->arena, "%s(", library_name(r, "lane_of")));
    emit(r, at, NULL);
    rewrite_range(r, at + 1, last);
    emit(r, last, letter ? format(r->arena, ", %d", (int)(letter - letters) % 4) : ",");
    rewrite_range(r, last + 1, end - 1);
    emit(r, last, ")");
    return end - at;
}

static size_t rewrite_step(struct rewriter *r, size_t at)
{
    const char *operation = library_name(r, is_at(r, at, "++") ? "add" : "subtract");
    bool is_prefix = token_at(r, at + 1).is_word || is_at(r, at + 1, "(");
    size_t end = is_prefix ? end_of_operand(r, at + 1) : at + 1;
    Pieces place = is_prefix ? (Pieces){0} : take_operand(r);
    emit(r, at, format(r->arena, "%s::%s(", operation, is_prefix ? "update" : "update_after"));
    emit_pieces(r, place);
    rewrite_range(r, at + 1, end);
    emit(r, at, ", true)");
    return end - at;
}

static size_t rewrite_literal(struct rewriter *r, size_t at)
{
    static const char *const types[] = {[HALF_MARK] = "half",   [DOUBLE_MARK] = "double",
                                        [INT16_MARK] = "short", [UINT16_MARK] = "unsigned short",
                                        [INT_MARK] = "int",     [UINT_MARK] = "unsigned"};
    emit(r, at, format(r->arena, "((%s)", types[r->tokens[at].mark]));
    emit(r, at, NULL);
    emit(r, at, ")");
    return 1;
}

size_t rewrite_subscript(struct rewriter *r, size_t at)
{
    if (r->tokens[at].mark != SUBSCRIPT_MARK && token_at(r, at + 1).mark != INDEX_MARK)
        return 0;
    size_t end = end_of_group(r, at);
    emit(r, at, "[(unsigned)(");
    rewrite_range(r, at + 1, end - 1);
    emit(r, end - 1, ")]");
    return end - at;
}

/* To DXC any method may be called on a constant. Here it is called on a copy. */
size_t rewrite_constant_object(struct rewriter *r, size_t at)
{
    struct token method = token_at(r, at + is_at(r, at, "."));
    if (!r->out.count || (token_at(r, at - 1).mark != OBJECT_MARK && method.mark != METHOD_MARK))
        return 0;
    Pieces object = take_operand(r);
    emit(r, at, format(r->arena, "%s(", library_name(r, "copy_of")));
    emit_pieces(r, object);
    emit(r, at, ")");
    emit(r, at, NULL);
    return 1;
}

size_t rewrite_marked(struct rewriter *r, size_t at)
{
    struct token token = r->tokens[at];
    if (token.mark == METHOD_MARK && !token.is_word)
        return rewrite_constant_object(r, at);
    if (token.mark == STEP_MARK)
        return rewrite_step(r, at);
    if (token.mark >= HALF_MARK)
        return rewrite_literal(r, at);
    EACH_ROW (prefix, prefixes)
        if (token.mark == PREFIX_MARK && same_text(token.text, prefix->sign))
            return rewrite_prefix(r, at, prefix->name);
    EACH_ROW (infix, infixes) {
        const char *rest = token.mark == INFIX_MARK ? after_prefix(token.text, infix->sign) : NULL;
        if (rest && is_assignment(token.text) && same_text(rest, "="))
            return rewrite_update(r, at, infix->name);
        if (rest && !*rest) {
            emit(r, at, format(r->arena, "%s %s()", token.text, library_name(r, infix->name)));
            emit(r, at, NULL);
            return 1;
        }
    }
    return token.mark == LANE_MARK && token.is_word ? rewrite_lane(r, at) : 0;
}
