#include "hlsl/semantics.h"
#include "model/source.h"

struct semantic_checker {
    struct arena *arena;
    const struct stage_row *stage;
    Elements sides[2];
};

struct semantic_checker *new_semantic_checker(struct arena *arena, const char *stage)
{
    struct semantic_checker *checker = NEW(arena, struct semantic_checker, 1);
    *checker = (struct semantic_checker){arena, .stage = stage_row(stage_named(stage))};
    return checker;
}

const char *check_semantic(struct semantic_checker *checker, const char *text)
{
    struct fact fact;
    parse_fact(checker->arena, text, &fact);
    bool is_output = fact.kind == FACT_OUTPUT;
    const struct declared_element declared = element_in_fact(&fact);
    return add_element(checker->arena, &checker->sides[is_output],
                       is_output ? checker->stage->outputs : checker->stage->inputs, &declared);
}
