/* What the passes must know about branches and loops, and clang would not tell them. */
#include "hlsl/rewriter.h"

/* The numbers of `!hlsl.controlflow.hint`; 0 for a hint that DXC ignores on a branch. */
static const struct {
    const char *word;
    int number;
} hints[] = {{"branch", 1}, {"flatten", 2}, {"forcecase", 5},
             {"call", 0},   {"fastopt", 0}, {"allow_uav_condition", 0}};

/* `if (int x = f())` has no expression to wrap. */
static bool has_plain_condition(const struct rewriter *r, size_t keyword)
{
    bool declares = token_at(r, keyword + 2).is_word && token_at(r, keyword + 3).is_word;
    return (is_at(r, keyword, "if") || is_at(r, keyword, "switch")) && is_at(r, keyword + 1, "(") &&
           !declares;
}

/* Clang's own attribute would also mark every branch nested in the statement. */
static size_t wrap_condition(struct rewriter *r, size_t keyword, int number)
{
    size_t end = end_of_group(r, keyword + 1);
    emit(r, keyword, NULL);
    emit(r, keyword + 1,
         format(r->arena, "(::hlsl::__op::hinted(%d, %s", number,
                is_at(r, keyword, "if") ? "(bool)" : ""));
    rewrite_range(r, keyword + 1, end);
    emit(r, end - 1, "))");
    return end - keyword;
}

size_t rewrite_flow_hint(struct rewriter *r, size_t at)
{
    enum { LENGTH = 3 };
    if (!token_at(r, at + LENGTH).is_word)
        return 0;
    EACH_ROW (hint, hints) {
        if (!is_at(r, at + 1, hint->word))
            continue;
        if (hint->number && has_plain_condition(r, at + LENGTH))
            return LENGTH + wrap_condition(r, at + LENGTH, hint->number);
        bool is_loop = is_at(r, at + LENGTH, "for") || is_at(r, at + LENGTH, "while") ||
                       is_at(r, at + LENGTH, "do");
        if (r->is_vulkan && is_loop && is_at(r, at + 1, "fastopt"))
            emit(r, at, "[loop]");
        return LENGTH;
    }
    return 0;
}

static bool may_continue(const struct rewriter *r, size_t body)
{
    if (!is_at(r, body, "{"))
        return true;
    for (size_t at = body, end = end_of_group(r, body); at < end; at++)
        if (is_at(r, at, "continue"))
            return true;
    return false;
}

/* The passes take a loop to end with its last branch back. Without a step, that may be a
 * `continue`, and what follows it on the way to a `break` would seem to lie after the loop. */
size_t add_loop_step(struct rewriter *r, size_t at)
{
    bool is_while = is_at(r, at, "while");
    if ((!is_while && !is_at(r, at, "for")) || !is_at(r, at + 1, "("))
        return 0;
    size_t end = end_of_group(r, at + 1);
    if (is_at(r, end, ";") || !is_at(r, end - 1, ")") || (!is_while && !is_at(r, end - 2, ";")) ||
        !may_continue(r, end))
        return 0;
    emit(r, at, is_while ? "for (;" : "for (");
    rewrite_range(r, at + 2, end - 1);
    emit(r, end - 1, is_while ? "; (void)0)" : "(void)0)");
    return end - at;
}
