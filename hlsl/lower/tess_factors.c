/* The Process*TessFactors intrinsics, which clamp and round factors as the hull shader's
 * partitioning does. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/signatures.h"

enum { MANTISSA = 0x7fffff, FEWEST_ODD_SEGMENTS = 3 };

static bool is_part_of(struct lowering *l, const struct function *hull)
{
    return !l->now.source || reaches(l->arena, hull, l->now.source) ||
           reaches(l->arena, hull->patch_function, l->now.source);
}

static enum partitioning partitioning_at(struct site *s)
{
    struct lowering *l = s->l;
    enum partitioning found = NO_PARTITIONING;
    EACH (entry, l->program->entry_points) {
        const struct annotation *given =
            annotation_of((*entry)->result.annotations, A_PARTITIONING);
        if (!given || !(*entry)->patch_function || !is_part_of(l, *entry))
            continue;
        if (found && found != partitioning_named(given->text))
            cannot(l, s->call->at, "the hull shaders that reach this differ in their partitioning");
        found = partitioning_named(given->text);
    }
    if (!found)
        cannot(l, s->call->at, "only a hull shader can call '%s'", s->call->intrinsic->name);
    return found;
}

static Value at_least(struct site *s, Value value, double least)
{
    return APPLY(s, "llvm.maxnum", value, number_like(value, least));
}

static Value at_most(struct site *s, Value value, double most)
{
    return APPLY(s, "llvm.minnum", value, number_like(value, most));
}

static Value clamped(struct site *s, enum partitioning mode, Value factors)
{
    return at_most(s, at_least(s, factors, mode == EVEN_PARTITIONING ? 2 : 1),
                   MAX_TESS_FACTOR - (mode == ODD_PARTITIONING));
}

static Value rounded(struct site *s, enum partitioning mode, Value factors)
{
    if (mode != POWER_OF_2_PARTITIONING)
        return mode == INTEGER_PARTITIONING ? APPLY(s, "llvm.ceil", factors) : factors;
    Value carried = with_constant(s->p, LLVMAdd, as_integer(s->p, factors), MANTISSA);
    return bitcast(s->p, with_constant(s->p, LLVMAnd, carried, ~MANTISSA), LLVMTypeOf(factors));
}

Value lower_isoline_factors(struct site *s)
{
    enum partitioning mode = partitioning_at(s);
    for (unsigned i = 0; i < 2; i++)
        give(s, 2 + i, rounded(s, mode, clamped(s, mode, s->a[i])));
    return NULL;
}

/* Each inside factor comes from as many edges, which follow each other. */
static Value inside_of(struct site *s, const char *how, Value edges)
{
    Value axes[2];
    Type type = LLVMTypeOf(s->a[1]);
    unsigned each = lane_count(LLVMTypeOf(edges)) / lane_count(type);
    bool averages = same_text(how, "Avg");
    for (unsigned axis = 0; axis < lane_count(type); axis++) {
        Value result = lane(s->p, edges, axis * each);
        for (unsigned i = 1; i < each; i++) {
            Value edge = lane(s->p, edges, axis * each + i);
            result = averages ? float_add(s->p, result, edge)
                              : APPLY(s, same_text(how, "Min") ? "llvm.minnum" : "llvm.maxnum",
                                      result, edge);
        }
        axes[axis] = averages ? float_mul(s->p, result, number_like(result, 1.0 / each)) : result;
    }
    return from_lanes(s->p, type, axes);
}

static Value unless_few(struct site *s, Value factors, Value instead)
{
    Value fewest = number_like(factors, FEWEST_ODD_SEGMENTS);
    return choose(s->p, float_compare(s->p, LLVMRealOLT, factors, fewest),
                  at_most(s, instead, FEWEST_ODD_SEGMENTS), factors);
}

/* With odd partitioning, scaling must not leave the inside less divided than the edges need. */
static Value keep_inside_divided(struct site *s, Value inside, Value edges)
{
    Value unscaled = inside_of(s, same_text(s->word, "Max") ? "Max" : "Avg", edges);
    inside = unless_few(s, inside, clamped(s, ODD_PARTITIONING, unscaled));
    if (!is_vector(LLVMTypeOf(inside)))
        return inside;
    Value larger = APPLY(s, "llvm.maxnum", lane(s->p, inside, 0), lane(s->p, inside, 1));
    return unless_few(s, inside, spread(s, larger, inside));
}

Value lower_patch_factors(struct site *s)
{
    enum partitioning mode = partitioning_at(s);
    Value edges = at_least(s, s->a[0], 1);
    Value scale = at_most(s, at_least(s, s->a[1], 0), 1);
    Value inside = clamped(s, mode, float_mul(s->p, inside_of(s, s->word, edges), scale));
    if (mode == ODD_PARTITIONING)
        inside = keep_inside_divided(s, inside, edges);
    if (!is_vector(LLVMTypeOf(inside)))
        inside = shuffled(s->l, inside, (const uint8_t[2]){0}, lanes_of(s->parameters[3].type));
    give(s, 2, rounded(s, mode, clamped(s, mode, s->a[0])));
    give(s, 3, rounded(s, mode, inside));
    give(s, 4, inside);
    return NULL;
}
