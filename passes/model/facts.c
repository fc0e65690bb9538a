#include "model/facts.h"

#include <stdlib.h>
#include <string.h>

enum { KIND, NAME, SPACE, SLOT, ORDER_ID, FIXED_WORDS };

bool parse_fact(struct arena *arena, const char *text, struct fact *out)
{
    Words words = split_text(arena, text, ' ');
    if (words.count < FIXED_WORDS)
        return false;
    *out = (struct fact){
        .kind = words.at[KIND],
        .name = words.at[NAME],
        .space = strtoll(words.at[SPACE], NULL, 10),
        .slot = strtoll(words.at[SLOT], NULL, 10),
        .order = strtoll(words.at[ORDER_ID], NULL, 10),
        .words = {words.at + FIXED_WORDS, words.count - FIXED_WORDS, 0},
    };
    return true;
}

Facts read_facts(struct arena *arena, Module module, const char *kind)
{
    Facts facts = {0};
    Values nodes = named_metadata(arena, module, FACTS_METADATA);
    EACH (node, nodes) {
        Values strings = metadata_operands(arena, *node);
        const char *text =
            after_prefix(metadata_text(arena, strings.count ? strings.at[0] : NULL), "hlsl.");
        struct fact fact;
        if (!text || (kind && !after_prefix(text, kind)) || !parse_fact(arena, text, &fact) ||
            (kind && !same_text(fact.kind, kind)))
            continue;
        fact.node = *node;
        PUSH(arena, facts, fact);
    }
    return facts;
}

bool is_about(const struct fact *fact, const struct binding *binding)
{
    bool is_there = fact->slot < 0 ? !binding->is_implicit || fact->order == binding->order
                                   : !binding->is_implicit && fact->slot == binding->lower_bound;
    return is_there && fact->space == binding->space && same_text(fact->name, binding->name);
}

const struct fact *fact_about(Facts facts, const struct binding *binding)
{
    EACH (fact, facts)
        if (is_about(fact, binding))
            return fact;
    return NULL;
}

bool is_from_clang(struct arena *arena, Module module, unsigned major)
{
    const char *version = format(arena, "clang version %u.", major);
    Values idents = named_metadata(arena, module, "llvm.ident");
    EACH (ident, idents) {
        Values words = metadata_operands(arena, *ident);
        if (words.count && strstr(metadata_text(arena, words.at[0]), version))
            return true;
    }
    return false;
}

bool is_from_clang_22(struct arena *arena, Module module)
{
    return is_from_clang(arena, module, 22);
}
