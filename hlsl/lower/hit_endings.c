/* `IgnoreHit` and `AcceptHitAndEndSearch`. Each notes which of the two it is, and returns. So does
 * every caller once it has copied its arguments back, and the entry point then stores the payload
 * and ends the shader. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/rays.h"

static const char *const operations[HIT_ENDINGS] = {[IGNORES_HIT] = "ray.ignore.hit",
                                                    [ACCEPTS_HIT] = "ray.accept.hit"};

Expr first_hit_ending(const struct function *f)
{
    return f->hit_endings[f->hit_endings[IGNORES_HIT] ? IGNORES_HIT : ACCEPTS_HIT];
}

Value new_ending_note(struct lowering *l)
{
    Value note = new_local(l, l->p->i32);
    store(l->p, u32(l->p, HIT_ENDINGS), note);
    return note;
}

Value ending_note_for(struct lowering *l, Expr ending)
{
    if (!l->now.ending_note)
        cannot(l, ending->at, "'%s' needs an anyhit shader", ending->intrinsic->name);
    return l->now.ending_note ? l->now.ending_note : new_ending_note(l);
}

/* Gives the block for the other case. */
static Block enter_if_noted(struct lowering *l, LLVMIntPredicate relation, unsigned number)
{
    Block taken = new_block(l);
    Block rest = new_block(l);
    Value noted = load(l->p, l->p->i32, l->now.ending_note);
    branch(l, compare_to(l->p, relation, noted, number), taken, rest);
    enter_block(l, taken);
    return rest;
}

Block enter_if_hit_has_ended(struct lowering *l)
{
    return enter_if_noted(l, LLVMIntNE, HIT_ENDINGS);
}

Value lower_end_hit_shader(struct site *s)
{
    enum hit_ending ending =
        same_text(s->word, operations[IGNORES_HIT]) ? IGNORES_HIT : ACCEPTS_HIT;
    store(s->p, u32(s->p, ending), ending_note_for(s->l, s->call));
    return_no_value(s->l);
    enter_block(s->l, new_block(s->l));
    return NULL;
}

void end_as_noted(struct lowering *l, const struct function *f, const struct ray_copy *payload)
{
    for (unsigned i = 0; i < HIT_ENDINGS; i++) {
        if (!f->hit_endings[i])
            continue;
        Block rest = enter_if_noted(l, LLVMIntEQ, i);
        locate(l, f->hit_endings[i]->at);
        if (payload)
            store_ray_data(l, payload);
        operate_with(l, operations[i], l->p->void_type, NULL, 0);
        return_no_value(l);
        enter_block(l, rest);
    }
}
