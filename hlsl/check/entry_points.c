/* Finds the entry point, or what a library offers, and makes sure that nothing recurses. */
#include "hlsl/check/checker.h"

#include <strings.h>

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
        for (size_t i = 0; i < HIT_ENDINGS; i++)
            f->hit_endings[i] = f->hit_endings[i] ? f->hit_endings[i] : callee->hit_endings[i];
    }
    f->visit = DONE;
}

bool reaches(struct arena *arena, const struct function *from, const struct function *wanted)
{
    struct map seen = {0};
    VEC(const struct function *) work = {0};
    for (const struct function *f = from; f; f = work.count ? work.at[--work.count] : NULL) {
        if (f == wanted)
            return true;
        EACH (call, f->calls)
            if (map_add(arena, &seen, (*call)->function))
                PUSH(arena, work, (*call)->function);
    }
    return false;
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

static bool gives_factors(const struct label *label)
{
    TypeRef type = innermost_element(label->type);
    const char *semantic = label->semantic ? label->semantic->name->text : "";
    if (!strcasecmp(semantic, "SV_TessFactor") || !strcasecmp(semantic, "SV_InsideTessFactor"))
        return true;
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->members.count; i++)
        if (gives_factors(&type->record->members.at[i]->label))
            return true;
    return false;
}

static bool is_patch_function(const struct function *f)
{
    bool gives = gives_factors(&f->result);
    EACH (each, f->parameters)
        gives |= (*each)->label.modifiers & IS_OUT && gives_factors(&(*each)->label);
    return gives;
}

/* As in DXC, the last overload that gives tessellation factors counts. */
struct function *patch_function_named(struct checker *c, const char *name)
{
    struct function *found = NULL;
    EACH (f, c->functions)
        if ((*f)->body && !(*f)->self &&
            (same_text((*f)->full_name, name) || same_text((*f)->result.name->text, name)) &&
            (!found || is_patch_function(*f)))
            found = *f;
    return found;
}

static void find_patch_function(struct checker *c, struct function *hull)
{
    const struct annotation *named = annotation_of(hull->result.annotations, A_PATCH_FUNCTION);
    struct function *f = named ? patch_function_named(c, named->text) : NULL;
    if (!named)
        complain(c->s, hull->result.at, "a hull shader needs the attribute 'patchconstantfunc'");
    else if (!f || f == hull)
        complain(c->s, named->at, "there is no function %s to give the patch constants",
                 quoted(c->arena, named->text));
    if (!f || f == hull)
        return;
    EACH (each, f->parameters)
        if (((*each)->label.modifiers & (IS_IN | IS_OUT)) == (IS_IN | IS_OUT))
            complain(c->s, (*each)->label.at, "a patch constant function cannot have an 'inout'");
    hull->patch_function = f;
    check_calls(c, f, 0);
    if (reaches(c->arena, f, hull) || reaches(c->arena, hull, f))
        complain(c->s, named->at,
                 "a hull shader and its patch constant function cannot call each other");
}

static bool is_hull_shader(struct checker *c, const struct function *f)
{
    return c->s->stage == STAGE_LIBRARY
               ? stage_named(annotation_of(f->result.annotations, A_SHADER)->text) == STAGE_HULL
               : c->s->stage == STAGE_HULL;
}

static void check_streams(struct checker *c, const struct function *f)
{
    EACH (each, f->parameters) {
        const struct label *label = &(*each)->label;
        if (is_stream(label->type) && (label->modifiers & (IS_IN | IS_OUT)) != (IS_IN | IS_OUT))
            complain(c->s, label->at, "a stream must be 'inout'");
    }
}

void find_entry_points(struct checker *c)
{
    struct program *program = c->program;
    bool is_library = c->s->stage == STAGE_LIBRARY;
    EACH (each, c->functions) {
        struct function *f = *each;
        check_stage(c, f);
        if (!c->s->is_for_vulkan)
            check_streams(c, f);
        if (!f->body || f->self)
            continue;
        if (is_library ? annotation_of(f->result.annotations, A_SHADER) != NULL
                       : same_text(f->full_name, c->s->entry))
            PUSH(c->arena, program->entry_points, f);
    }
    if (!is_library && !program->entry_points.count)
        complain(c->s, NULL, "there is no function %s to be the entry point; name one with -E",
                 quoted(c->arena, c->s->entry));
    if (!is_library && program->entry_points.count > 1)
        complain(c->s, program->entry_points.at[1]->result.at, "the entry point '%s' is overloaded",
                 c->s->entry);
    check_precise_outputs(c);
    if (is_library) {
        choose_exports(c);
        check_library_names(c);
        check_payloads(c);
    }
    EACH (f, program->entry_points) {
        check_calls(c, *f, 0);
        if (is_hull_shader(c, *f))
            find_patch_function(c, *f);
    }
    EACH (f, program->exports)
        check_calls(c, *f, 0);
}
