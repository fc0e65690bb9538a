/* Operations across the active lanes of a wave or of a quad. rank.c says which those are. */
#include "operations.h"

enum { MASK_WORDS = 4, QUAD = 4 };
static const Scalar word = {32, false}, truth = {1, false};

/* What an inactive lane holds is undefined. */
static Datum value_in_lane(const Step *step, uint64_t lane)
{
    const Wave *wave = step->wave;
    if (lane >= wave->lane_count || !wave->lanes[lane].is_active)
        return unknown();
    return argument_in(step, &wave->lanes[lane], 0);
}

static unsigned first_lane(const Step *step)
{
    unsigned lane = 0;
    while (!step->wave->lanes[lane].is_active)
        lane++;
    return lane;
}

static void is_first_lane(const Step *step)
{
    give(step, known(step->thread->lane == first_lane(step)));
}

static void lane_index(const Step *step)
{
    give(step, known(step->thread->lane));
}

static void lane_count(const Step *step)
{
    give(step, known(step->dispatch->wave_size));
}

static void read_lane(const Step *step)
{
    Datum lane = argument(step, 1);
    give(step, lane.undefined ? unknown() : value_in_lane(step, lane.bits));
}

static void read_first_lane(const Step *step)
{
    give(step, value_in_lane(step, first_lane(step)));
}

/* PREFIX_IN_MASK also asks for the lane's bit in the four arguments after the value. */
enum scope { ALL_LANES, PREFIX, PREFIX_IN_MASK };

static bool takes_part(const Step *step, enum scope scope, unsigned lane)
{
    if (!step->wave->lanes[lane].is_active || (scope != ALL_LANES && lane >= step->thread->lane))
        return false;
    return scope != PREFIX_IN_MASK ||
           defined_argument(step, 1 + lane / 32, "the mask of lanes") >> lane % 32 & 1;
}

static Datum reduce(const Step *step, enum scope scope, enum fold how, Scalar type)
{
    uint64_t one = type.is_float ? float_bits(1, type.width) : 1;
    uint64_t bits = how == FOLD_AND ? UINT64_MAX : 0;
    Datum result = known(how == FOLD_MULTIPLY ? one : bits);
    bool is_first = true;
    for (unsigned lane = 0; lane < step->wave->lane_count; lane++) {
        if (!takes_part(step, scope, lane))
            continue;
        Datum value = value_in_lane(step, lane);
        result = is_first ? value : fold(how, type, result, value);
        is_first = false;
    }
    return result;
}

static void vote(const Step *step)
{
    give(step, reduce(step, ALL_LANES, variant_of(step), truth));
}

static void count_votes(const Step *step)
{
    give(step, reduce(step, variant_of(step), FOLD_ADD, word));
}

static void reduce_numbers(const Step *step)
{
    static const enum fold folds[][4] = {
        {FOLD_ADD, FOLD_MULTIPLY, FOLD_SIGNED_MIN, FOLD_SIGNED_MAX},
        {FOLD_ADD, FOLD_MULTIPLY, FOLD_MIN, FOLD_MAX}};
    enum fold how =
        folds[choice_argument(step, 2, COUNT(folds))][choice_argument(step, 1, COUNT(folds[0]))];
    give(step, reduce(step, variant_of(step), how, step->at->type));
}

static void reduce_bits(const Step *step)
{
    static const enum fold folds[] = {FOLD_AND, FOLD_OR, FOLD_XOR};
    enum fold how = folds[choice_argument(step, 1, COUNT(folds))];
    give(step, reduce(step, ALL_LANES, how, step->at->type));
}

static void reduce_in_mask(const Step *step)
{
    static const enum fold folds[] = {FOLD_ADD, FOLD_AND, FOLD_OR, FOLD_XOR, FOLD_MULTIPLY};
    enum fold how = folds[choice_argument(step, 1 + MASK_WORDS, COUNT(folds))];
    give(step, reduce(step, PREFIX_IN_MASK, how, step->at->type));
}

/* As a bit. Floats are compared as numbers only where `by_value` asks for it. */
static Datum equals_own(const Step *step, unsigned lane, bool by_value)
{
    Datum own = argument(step, 0), other = value_in_lane(step, lane);
    Scalar type = operand(step, 0)->type;
    bool is_equal = by_value && type.is_float
                        ? float_value(other.bits, type.width) == float_argument(step, 0)
                        : own.bits == other.bits;
    return (Datum){is_equal, own.undefined || other.undefined};
}

static void all_equal(const Step *step)
{
    Datum result = known(true);
    for (unsigned lane = 0; lane < step->wave->lane_count; lane++)
        if (takes_part(step, ALL_LANES, lane))
            result = fold(FOLD_AND, truth, result, equals_own(step, lane, true));
    give(step, result);
}

enum ballot { OF_VOTES, OF_MATCHES };

static void ballot(const Step *step)
{
    Datum words[MASK_WORDS] = {0};
    for (unsigned lane = 0; lane < step->wave->lane_count; lane++) {
        if (!takes_part(step, ALL_LANES, lane))
            continue;
        Datum bit = variant_of(step) == OF_VOTES ? value_in_lane(step, lane)
                                                 : equals_own(step, lane, false);
        words[lane / 32].bits |= bit.bits << lane % 32;
        words[lane / 32].undefined |= bit.undefined << lane % 32;
    }
    for (unsigned i = 0; i < MASK_WORDS; i++)
        give_field(step, i, words[i]);
}

const Operation wave_operations[] = {
    ROW(110, is_first_lane),
    ROW(111, lane_index),
    ROW(112, lane_count),
    VARIANT(113, vote, FOLD_OR),
    VARIANT(114, vote, FOLD_AND),
    ROW(115, all_equal),
    VARIANT(116, ballot, OF_VOTES),
    ROW(117, read_lane),
    ROW(118, read_first_lane),
    VARIANT(119, reduce_numbers, ALL_LANES),
    ROW(120, reduce_bits),
    VARIANT(121, reduce_numbers, PREFIX),
    VARIANT(135, count_votes, ALL_LANES),
    VARIANT(136, count_votes, PREFIX),
    VARIANT(165, ballot, OF_MATCHES),
    ROW(166, reduce_in_mask),
    VARIANT(167, count_votes, PREFIX_IN_MASK),
    {0},
};

static Datum value_in_quad(const Step *step, unsigned corner)
{
    return value_in_lane(step, step->thread->lane / QUAD * QUAD + corner % QUAD);
}

static void read_corner(const Step *step)
{
    Datum corner = argument(step, 1);
    give(step,
         corner.undefined || corner.bits >= QUAD ? unknown() : value_in_quad(step, corner.bits));
}

static void read_across(const Step *step)
{
    give(step, value_in_quad(step, step->thread->lane ^ (choice_argument(step, 1, 3) + 1)));
}

static void vote_in_quad(const Step *step)
{
    enum fold how = choice_argument(step, 1, 2) ? FOLD_AND : FOLD_OR;
    Datum result = argument(step, 0);
    for (unsigned corner = 0; corner < QUAD; corner++)
        result = fold(how, truth, result, value_in_quad(step, corner));
    give(step, result);
}

/* The first two are the bits of a corner's number. */
enum derivative { ALONG_X = 1, ALONG_Y = 2, FINE = 4 };

static void differentiate(const Step *step)
{
    unsigned axis = variant_of(step) % FINE, width = step->at->type.width;
    unsigned corner = variant_of(step) & FINE ? step->thread->lane & ~axis : 0;
    Datum from = value_in_quad(step, corner), to = value_in_quad(step, corner | axis);
    double change = float_value(to.bits, width) - float_value(from.bits, width);
    give(step, known_unless(from.undefined || to.undefined, float_bits(change, width)));
}

const Operation quad_operations[] = {
    VARIANT(83, differentiate, ALONG_X),
    VARIANT(84, differentiate, ALONG_Y),
    VARIANT(85, differentiate, ALONG_X | FINE),
    VARIANT(86, differentiate, ALONG_Y | FINE),
    ROW(122, read_corner),
    ROW(123, read_across),
    ROW(222, vote_in_quad),
    {0},
};
