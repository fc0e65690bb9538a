#include "common/base/relayout.h"

#include <string.h>

struct search {
    const struct relayout *task;
    const struct address *address;
    uint64_t size;
    int64_t *scales; /* The new scale of each term, once an array has claimed it. */
    const struct layout **claimed_by;
    unsigned answers;
    int64_t found_offset, *found_scales;
};

static void visit(struct search *, const struct layout *from, const struct layout *to,
                  int64_t offset, int64_t moved);

/* Lets an array or vector claim the terms that step by whole elements. */
static bool claim_terms(struct search *s, const struct layout *owner, int64_t from, int64_t to)
{
    bool any = false;
    for (size_t i = 0; from && i < s->address->terms.count; i++) {
        int64_t scale = s->address->terms.at[i].scale;
        if (!s->claimed_by[i] && scale % from == 0) {
            s->claimed_by[i] = owner;
            s->scales[i] = scale / from * to;
            any = true;
        }
    }
    return any;
}

/* With a null owner it releases nothing, and so counts the terms that are still free. */
static size_t release_terms(struct search *s, const struct layout *owner)
{
    size_t count = 0;
    for (size_t i = 0; i < s->address->terms.count; i++) {
        if (s->claimed_by[i] == owner) {
            s->claimed_by[i] = NULL;
            count++;
        }
    }
    return count;
}

static void answer(struct search *s, int64_t offset)
{
    size_t bytes = s->address->terms.count * sizeof *s->scales;
    if (s->answers && offset == s->found_offset && !memcmp(s->scales, s->found_scales, bytes))
        return;
    s->answers++;
    s->found_offset = offset;
    memcpy(s->found_scales, s->scales, bytes);
}

static void visit_leaf(struct search *s, const struct layout *leaf, int64_t offset, int64_t moved)
{
    int64_t lane_size = (int64_t)leaf->size / lane_count(leaf->type);
    if (is_vector(leaf->type))
        claim_terms(s, leaf, lane_size, lane_size);
    /* The optimizer widens a load of three lanes to four. */
    uint64_t room = lane_count(leaf->type) == 3 && !offset ? leaf->size / 3 * 4 : leaf->size;
    if (offset >= 0 && (uint64_t)offset + s->size <= room && !release_terms(s, NULL))
        answer(s, moved + offset);
    release_terms(s, leaf);
}

static void visit_array(struct search *s, const struct layout *from, const struct layout *to,
                        int64_t offset, int64_t moved)
{
    int64_t stride = (int64_t)from->stride;
    if (!stride)
        return;
    bool is_anywhere = claim_terms(s, from, stride, (int64_t)to->stride) && s->task->is_optimized;
    int64_t first = offset / stride - (offset % stride < 0);
    int64_t last = first + (s->task->is_optimized && release_terms(s, NULL));
    for (int64_t index = first; index <= last; index++)
        if (is_anywhere || (index >= 0 && (uint64_t)index < from->count))
            visit(s, from->element, to->element, offset - index * stride,
                  moved + index * (int64_t)to->stride);
    release_terms(s, from);
}

static void visit(struct search *s, const struct layout *from, const struct layout *to,
                  int64_t offset, int64_t moved)
{
    if (from->element && to->count)
        visit_array(s, from, to, offset, moved);
    else if (scalar_bits(from->type))
        visit_leaf(s, from, offset, moved);
    for (size_t i = 0; i < from->fields.count; i++)
        visit(s, from->fields.at[i].layout, to->fields.at[i].layout,
              offset - (int64_t)from->fields.at[i].offset,
              moved + (int64_t)to->fields.at[i].offset);
}

unsigned relayout_address(struct pass *p, const struct relayout *task, struct address *address,
                          uint64_t size)
{
    size_t count = address->terms.count;
    struct search s = {task,
                       address,
                       size,
                       NEW(p->arena, int64_t, count),
                       NEW(p->arena, const struct layout *, count),
                       .found_scales = NEW(p->arena, int64_t, count)};
    visit(&s, task->from, task->to, address->offset, 0);
    if (s.answers > 1 && task->start) {
        const struct field *moved = &task->to->fields.at[task->start - task->from->fields.at];
        s.answers = 0;
        visit(&s, task->start->layout, moved->layout,
              address->offset - (int64_t)task->start->offset, (int64_t)moved->offset);
    }
    struct address moved = {address->root, .offset = s.found_offset};
    for (size_t i = 0; i < count; i++)
        PUSH(p->arena, moved.terms, (struct term){address->terms.at[i].index, s.found_scales[i]});
    *address = moved;
    return s.answers;
}

Value pointer_to(struct pass *p, const struct address *address)
{
    Value pointer = byte_pointer(p, address->root, integer(p->i32, address->offset));
    EACH (term, address->terms) {
        Value index = term->scale < 0 ? LLVMBuildNeg(p->builder, term->index, "") : term->index;
        Type step = LLVMArrayType2(p->i8, (uint64_t)(term->scale < 0 ? -term->scale : term->scale));
        pointer = ir_build_gep(p->builder, step, pointer, &index, 1);
    }
    return pointer;
}
