/* Finds the library's declarations that a shader does not name, directly or through others.
 * Clang takes far longer to check the whole library than to compile an ordinary shader. */
#include "hlsl/rewriter.h"

struct declaration {
    size_t first, end;
    struct declaration *namesake;
};

struct pruner {
    const struct rewriter *source;
    const struct token_source *file;
    struct map by_name;
    struct map named;
    Words work;
    bool *is_unused;
};

static size_t end_of_declaration(const struct rewriter *r, size_t at)
{
    for (int depth = 0; token_at(r, at).is_library; at++) {
        depth += nesting_of(r->tokens[at].text);
        if (depth <= 0 && (is_at(r, at, ";") || (is_at(r, at, "}") && !is_at(r, at + 1, ";"))))
            return at + 1;
    }
    return at;
}

/* The last word before a declarator ends, outside all brackets. Null if there is none. */
static const char *declared_name(const struct rewriter *r, size_t at, size_t end)
{
    const char *name = NULL;
    for (int depth = 0; at < end; at++) {
        const char *text = r->tokens[at].text;
        if (!depth && r->tokens[at].is_word && is_at(r, at - 1, "struct"))
            return text;
        bool is_call = *text == '(' && name && !same_text(name, "__decltype");
        if (!depth && (is_call || *text == '=' || *text == ';' || *text == '{'))
            break;
        name = !depth && r->tokens[at].is_word ? text : name;
        /* The library compares only inside round brackets, where angle brackets do not count. */
        int angles = is_at(r, at, "<") - is_at(r, at, ">") - 2 * is_at(r, at, ">>");
        depth += 1000 * nesting_of(text) + (depth < 1000 ? angles : 0);
    }
    return name;
}

static void name_word(struct pruner *p, const char *word)
{
    if (map_add(p->source->arena, &p->named, word))
        PUSH(p->source->arena, p->work, word);
}

static void name_words(struct pruner *p, size_t first, size_t end)
{
    for (size_t at = first; at < end; at++) {
        struct token token = p->source->tokens[at];
        p->is_unused[at] = false;
        if (token.is_deferred)
            for (const char *const *word = p->file->expand(p->file->context, at); *word; word++)
                name_word(p, *word);
        else if (token.is_word)
            name_word(p, token.text);
    }
}

static bool is_needed(const struct rewriter *r, const char *name)
{
    EACH (needed, r->needed)
        if (same_text(*needed, name))
            return true;
    return false;
}

const char *library_name(struct rewriter *r, const char *name)
{
    if (!is_needed(r, name))
        PUSH(r->arena, r->needed, name);
    return format(r->arena, "hlsl::__detail::%s", name);
}

/* Returns where the next declaration, or whatever else, starts. */
static size_t list_declaration(struct pruner *p, size_t at)
{
    const struct rewriter *r = p->source;
    bool is_namespace = is_at(r, at, "namespace");
    if (!r->tokens[at].is_library || !r->tokens[at].is_word || is_namespace) {
        size_t end = MIN(at + (is_namespace ? 3 : 1), r->count);
        name_words(p, at, end);
        return end;
    }
    bool is_deferred = r->tokens[at].is_deferred;
    size_t end = is_deferred ? at + 1 : end_of_declaration(r, at);
    const char *name = is_deferred ? r->tokens[at].text : declared_name(r, at, end);
    /* The library marks what generated code may name with `extern "C++"`. */
    if (!name || is_at(r, at, "extern") || is_needed(r, name)) {
        name_words(p, at, end);
        return end;
    }
    struct declaration *declaration = NEW(r->arena, struct declaration, 1);
    *declaration = (struct declaration){at, end, map_get(&p->by_name, name)};
    map_put(r->arena, &p->by_name, name, declaration);
    for (; at < end; at++)
        p->is_unused[at] = true;
    return end;
}

bool *find_unused_library(const struct rewriter *r, const struct token_source *file)
{
    struct pruner p = {r, file, .is_unused = NEW(r->arena, bool, r->count)};
    for (size_t at = 0; at < r->count;)
        at = list_declaration(&p, at);
    while (p.work.count)
        for (const struct declaration *d = map_get(&p.by_name, p.work.at[--p.work.count]); d;
             d = d->namesake)
            name_words(&p, d->first, d->end);
    return p.is_unused;
}
