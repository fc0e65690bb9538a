/* Finds the entry point, or what a library offers, and makes sure that nothing recurses. */
#include "hlsl/check/checker.h"

enum { UNSEEN, ON_THE_STACK, DONE, MAX_CALL_DEPTH = 1000 };

/* DXC has no code for such a parameter either, but lets it pass in a function that is not used. */
static void refuse_open_parameters(struct checker *c, const struct function *f)
{
    EACH (each, f->parameters) {
        TypeRef type = (*each)->label.type->plain;
        if (type->kind == TYPE_ARRAY && !type->length && !type->holds_objects)
            complain(c->s, (*each)->label.at, "this parameter needs the length of its array");
    }
}

static void check_calls(struct checker *c, struct function *f, unsigned depth)
{
    f->visit = ON_THE_STACK;
    refuse_open_parameters(c, f);
    EACH (call, f->calls) {
        struct function *callee = (*call)->function;
        if (depth + callee->height >= MAX_CALL_DEPTH)
            give_up(c->s, (*call)->at, "calls are nested more than %d deep", MAX_CALL_DEPTH);
        else if (callee->visit == ON_THE_STACK)
            give_up(c->s, (*call)->at,
                    "shaders cannot recurse, but this calls '%s' again; use a loop",
                    callee->full_name);
        else if (callee->visit == UNSEEN)
            check_calls(c, callee, depth + 1);
        f->height = MAX(f->height, callee->height + 1);
    }
    f->visit = DONE;
}

static void check_stage(struct checker *c, const struct function *f)
{
    const struct annotation *first = NULL;
    EACH (each, f->result.annotations) {
        if (each->kind != A_SHADER)
            continue;
        if (stage_named(each->text) == UNKNOWN_STAGE)
            complain(c->s, each->at, "%s is not a stage", quoted(c->arena, each->text));
        else if (first && !same_text(first->text, each->text))
            complain(c->s, each->at, "'%s' cannot be for two stages", f->full_name);
        first = each;
    }
}

/* The runtime finds an entry point by its name alone. */
static void check_library_names(struct checker *c)
{
    EACH (f, c->program->entry_points)
        for (struct function **earlier = c->program->entry_points.at; earlier < f; earlier++)
            if (same_text((*earlier)->full_name, (*f)->full_name))
                complain(c->s, (*f)->result.at, "the entry point '%s' is overloaded",
                         (*f)->full_name);
}

void find_entry_points(struct checker *c)
{
    struct program *program = c->program;
    bool is_library = c->s->stage == STAGE_LIBRARY;
    EACH (each, c->functions) {
        struct function *f = *each;
        check_stage(c, f);
        if (!f->body || f->self)
            continue;
        if (is_library ? annotation_of(f->result.annotations, A_SHADER) != NULL
                       : same_text(f->full_name, c->s->entry))
            PUSH(c->arena, program->entry_points, f);
        else if (is_library && f->result.modifiers & IS_EXPORTED)
            PUSH(c->arena, program->exports, f);
    }
    if (!is_library && !program->entry_points.count)
        complain(c->s, NULL, "there is no function %s to be the entry point; name one with -E",
                 quoted(c->arena, c->s->entry));
    if (!is_library && program->entry_points.count > 1)
        complain(c->s, program->entry_points.at[1]->result.at, "the entry point '%s' is overloaded",
                 c->s->entry);
    if (is_library)
        check_library_names(c);
    EACH (f, program->entry_points)
        check_calls(c, *f, 0);
    EACH (f, program->exports)
        check_calls(c, *f, 0);
}
