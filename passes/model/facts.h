/* What only a front end's AST knew, as the clang plugin records it. See docs/frontends.md. */
#pragma once

#include "model/binding.h"

/* "hlsl.KIND NAME SPACE REGISTER ORDER WORDS...", where -1 stands for no register or no order. */
struct fact {
    const char *kind, *name;
    union {
        struct {
            int64_t space, slot, order;
        };
        struct { /* What they are in an `input` or `output`. */
            int64_t index, rows, lanes;
        };
    };
    Words words;
    Value node;
};

typedef VEC(struct fact) Facts;

/* The text comes without its "hlsl.". False if it is too short. */
bool parse_fact(struct arena *, const char *text, struct fact *out);

/* Those of one kind, or with null, all. */
Facts read_facts(struct arena *, Module, const char *kind);
bool is_about(const struct fact *, const struct binding *);
const struct fact *fact_about(Facts, const struct binding *);

/* The metadata that holds them. Clang offers a plugin no other. */
#define FACTS_METADATA "llvm.linker.options"

bool is_from_clang_22(struct arena *, Module);
bool is_from_clang(struct arena *, Module, unsigned major);
