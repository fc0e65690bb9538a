/* What the passes must know about branches and loops, and clang would not tell them. */
#include "hlsl/rewriter.h"

#include <strings.h>

/* The numbers of `!hlsl.controlflow.hint`; 0 for a hint that DXC ignores on a branch. */
static const struct {
    const char *word;
    int number;
    bool is_known_to_clang;
} hints[] = {{"branch", 1, true},     {"flatten", 2, true},
             {"forcecase", 5, false}, {.word = "call"},
             {.word = "loop"},        {.word = "unroll"},
             {.word = "fastopt"},     {.word = "allow_uav_condition"}};

/* `if (int x = f())` has no expression to wrap. */
static bool declares_its_condition(const struct rewriter *r, size_t keyword)
{
    return token_at(r, keyword + 2).is_word && token_at(r, keyword + 3).is_word;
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

static bool is_loop(const struct rewriter *r, size_t at)
{
    return is_at(r, at, "for") || is_at(r, at, "while") || is_at(r, at, "do");
}

static bool is_branch(const struct rewriter *r, size_t at)
{
    return (is_at(r, at, "if") || is_at(r, at, "switch")) && is_at(r, at + 1, "(");
}

static bool is_attribute(const struct rewriter *r, size_t at, const char *word)
{
    return !strcasecmp(token_at(r, at + 1 + is_at(r, at + 1, "[")).text, word);
}

static size_t rewrite_loop_hints(struct rewriter *r, size_t first, size_t keyword)
{
    bool is_kept = false;
    bool is_unrolled = false;
    for (size_t at = first; at < keyword; at = end_of_group(r, at)) {
        is_kept |= is_attribute(r, at, "loop") || (r->is_vulkan && is_attribute(r, at, "fastopt"));
        if (!is_attribute(r, at, "unroll"))
            continue;
        size_t brackets = 1 + is_at(r, at + 1, "[");
        emit(r, at, "[unroll");
        rewrite_range(r, at + brackets + 1, end_of_group(r, at) - brackets);
        emit(r, at, "]");
        is_unrolled = true;
    }
    if (is_kept && !is_unrolled)
        emit(r, first, "[loop]");
    return keyword - first;
}

static __typeof__(&*hints) hint_at(const struct rewriter *r, size_t at)
{
    EACH_ROW (hint, hints)
        if (is_at(r, at, "[") && is_attribute(r, at, hint->word))
            return hint;
    return NULL;
}

/* DXC takes hints in any case of letters, and in one pair of brackets or two. */
size_t rewrite_flow_hints(struct rewriter *r, size_t first)
{
    __typeof__(&*hints) chosen = NULL;
    size_t keyword = first;
    for (; hint_at(r, keyword); keyword = end_of_group(r, keyword))
        chosen = hint_at(r, keyword)->number ? hint_at(r, keyword) : chosen;
    if (is_loop(r, keyword))
        return rewrite_loop_hints(r, first, keyword);
    /* `a[branch]` is a subscript, but no word follows one. */
    if (!token_at(r, keyword).is_word)
        return 0;
    if (chosen && is_branch(r, keyword) && !declares_its_condition(r, keyword))
        return keyword - first + wrap_condition(r, keyword, chosen->number);
    if (chosen && chosen->is_known_to_clang && is_branch(r, keyword))
        emit(r, first, format(r->arena, "[%s]", chosen->word));
    return keyword - first;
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
