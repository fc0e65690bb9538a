#include "spirv/places.h"

#include "common/base/ranges.h"

static bool has_trusted_terms(const struct search *s, const struct address *index)
{
    EACH (term, index->terms)
        if (!s->trusts_indices && !map_get(&s->typed_indices, term->index))
            return false;
    return true;
}

/* A constant part may have been moved out of the index, which must then be proved to be in range.
 */
static bool is_in_range(const struct search *s, const struct address *index, uint32_t count)
{
    return (!index->offset && has_trusted_terms(s, index)) || stays_within(index, 1, count);
}

static const struct contents *enter_struct(struct pass *p, const struct contents *c,
                                           struct address *address, struct place *place)
{
    EACH (member, c->members) {
        if (address->offset < member->offset ||
            (uint64_t)address->offset >= member->offset + extent_of(member->contents))
            continue;
        PUSH(p->arena, place->steps, (struct step){.sum.offset = member - c->members.at});
        address->offset -= member->offset;
        return member->contents;
    }
    place->kind = address->terms.count ? NOWHERE : IN_A_GAP;
    return NULL;
}

static const struct contents *enter_array(struct pass *p, const struct search *s,
                                          const struct contents *c, struct address *address,
                                          struct place *place)
{
    struct address index = take_steps(p, address, c->stride);
    if (!c->count && s->element)
        index = with_term(p, index, s->element, 1);
    PUSH(p->arena, place->steps, (struct step){.sum = index});
    if (!c->count || is_in_range(s, &index, c->count))
        return c->element;
    return NULL;
}

static void enter_numbers(struct pass *p, const struct search *s, const struct contents *c,
                          struct address address, struct place *place)
{
    if ((uint64_t)address.offset >= extent_of(c)) {
        place->kind = address.terms.count ? NOWHERE : IN_A_GAP;
        return;
    }
    place->numbers = c;
    place->lane.sum = take_steps(p, &address, scalar_bits(c->type) / 8);
    place->inside = (uint32_t)address.offset;
    if (!address.terms.count && (is_vector(c->type) || !place->lane.sum.terms.count) &&
        is_in_range(s, &place->lane.sum, lane_count(c->type)))
        place->kind = IN_A_NUMBER;
}

static bool steps_between_vectors(const struct contents *matrix, const struct address *address)
{
    return steps_by(address, matrix->stride) &&
           (!address->terms.count || address->offset < matrix->stride);
}

static void enter_flat_matrix(struct pass *p, const struct search *s, const struct contents *c,
                              struct address address, struct place *place)
{
    uint32_t size = scalar_bits(c->element->type) / 8;
    struct address number = take_steps(p, &address, size);
    PUSH(p->arena, place->steps, (struct step){number, .divisor = c->stride / size});
    place->lane = (struct step){number, .modulus = c->stride / size};
    place->numbers = c->element;
    place->inside = (uint32_t)address.offset;
    if (!address.terms.count &&
        (has_trusted_terms(s, &number) || stays_within(&number, 1, extent_of(c) / size)))
        place->kind = IN_A_NUMBER;
}

struct place find_place(struct pass *p, const struct search *s, struct address address)
{
    struct place place = {.kind = NOWHERE};
    for (const struct contents *c = s->block; c;) {
        if (c->kind == HOLDS_NUMBERS) {
            enter_numbers(p, s, c, address, &place);
            break;
        }
        if (c->kind == HOLDS_MATRIX && !steps_between_vectors(c, &address)) {
            enter_flat_matrix(p, s, c, address, &place);
            break;
        }
        c = c->kind == HOLDS_STRUCT ? enter_struct(p, c, &address, &place)
                                    : enter_array(p, s, c, &address, &place);
    }
    return place;
}

Value build_index(struct pass *p, const struct step *step)
{
    Value sum = distance_in(p, &step->sum, 1);
    if (step->modulus)
        return urem(p, sum, u32(p, step->modulus));
    return step->divisor ? udiv(p, sum, u32(p, step->divisor)) : sum;
}
