/* `IgnoreHit` and `AcceptHitAndEndSearch`. Each notes which of the two it is, and returns. So does
 * every caller once it has copied its arguments back, and the entry point then stores the payload
 * and ends the shader. Outside the body of an anyhit shader there is no note, and each is its plain
 * operation, which the passes refuse in another stage unless it is dead. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/rays.h"

static const char *const operations[HIT_ENDINGS] = {[IGNORES_HIT] = "ray.ignore.hit",
                                                    [ACCEPTS_HIT] = "ray.accept.hit"};

static bool may_end_hit(const struct function *f)
{
    return f->hit_endings[IGNORES_HIT] || f->hit_endings[ACCEPTS_HIT];
}

bool passes_note(const struct lowering *l, const struct function *callee)
{
    return l->now.ending_note && may_end_hit(callee);
}

Value new_ending_note(struct lowering *l, const struct function *f, enum stage stage)
{
    if (stage != STAGE_ANY_HIT || !may_end_hit(f))
        return NULL;
    Value note = new_local(l, l->p->i32);
    store(l->p, u32(l->p, HIT_ENDINGS), note);
    return note;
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
    if (!s->l->now.ending_note)
        return lower_by_operation(s);
    enum hit_ending ending =
        same_text(s->word, operations[IGNORES_HIT]) ? IGNORES_HIT : ACCEPTS_HIT;
    store(s->p, u32(s->p, ending), s->l->now.ending_note);
    return_no_value(s->l);
    enter_block(s->l, new_block(s->l));
    return NULL;
}

void end_as_noted(struct lowering *l, const struct function *f, const struct ray_copy *payload)
{
    for (unsigned i = 0; l->now.ending_note && i < HIT_ENDINGS; i++) {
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
