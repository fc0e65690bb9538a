/* The operations that take a sampler: their arguments, and where their level comes from. */
#include "filter.h"
#include "operations.h"

#include <math.h>

enum { SAMPLER = 1, COORDINATES, OFFSETS = 6, GATHERED_CHANNEL = 8, AFTER_OFFSETS, QUAD = 4 };
enum variant { FROM_QUAD, WITH_BIAS, FROM_GRADIENTS, GIVEN, LEVEL_ZERO, COMPARES = 8 };

typedef struct {
    const Step *step;
    Lookup lookup;
    unsigned next; /* The first argument that has not been read. */
    bool is_undefined;
} Request;

static double read_in(Request *request, const Thread *thread, unsigned index)
{
    Datum value = argument_in(request->step, thread, index);
    request->is_undefined |= value.undefined || !thread->is_active;
    return float_value(value.bits, 32);
}

static double read_next(Request *request)
{
    return read_in(request, request->step->thread, request->next++);
}

static const Addressing *addressing_in(const Request *request)
{
    return &addressings[request->lookup.texture.range->kind];
}

static unsigned count_spatial_coordinates(const Request *request)
{
    return addressing_in(request)->axes + addressing_in(request)->is_cube;
}

static Request read_place(const Step *step)
{
    Resource texture = use_handle(step), sampler = use_handle_in(step, SAMPLER);
    if (!is_texture(texture.range) || sampler.range->class != CLASS_SAMPLER)
        stop(step, "the operands are not a texture and a sampler");
    Request request = {.step = step,
                       .lookup = {.texture = texture, .sampler = &sampler.view->sampler},
                       .next = COORDINATES};
    for (unsigned i = 0; i < count_spatial_coordinates(&request); i++)
        request.lookup.at[i] = read_next(&request);
    return request;
}

static Request read_lookup(const Step *step)
{
    Request request = read_place(step);
    if (addressing_in(&request)->is_array)
        request.lookup.at[count_spatial_coordinates(&request)] = read_next(&request);
    for (unsigned i = 0; i < addressing_in(&request)->axes; i++)
        request.lookup.offset[i] = offset_argument(step, OFFSETS + i);
    request.next = AFTER_OFFSETS;
    request.lookup.compares = variant_of(step) & COMPARES;
    if (request.lookup.compares)
        request.lookup.reference = read_next(&request);
    return request;
}

/* By coarse derivatives. */
static double level_from_quad(Request *request)
{
    const Step *step = request->step;
    unsigned first = step->thread->lane / QUAD * QUAD;
    if (first + QUAD > step->wave->lane_count)
        stop(step, "the group is not made of whole quads");
    const Thread *quad = step->wave->lanes + first;
    double gradients[2][3] = {0};
    for (unsigned way = 0; way < 2; way++)
        for (unsigned i = 0; i < count_spatial_coordinates(request); i++)
            gradients[way][i] = read_in(request, &quad[1 + way], COORDINATES + i) -
                                read_in(request, quad, COORDINATES + i);
    return level_of_detail(&request->lookup, gradients[0], gradients[1]);
}

static double level_from_gradients(Request *request)
{
    double gradients[2][3] = {0};
    for (unsigned way = 0; way < 2; way++, request->next += 3)
        for (unsigned i = 0; i < count_spatial_coordinates(request); i++)
            gradients[way][i] = read_in(request, request->step->thread, request->next + i);
    return level_of_detail(&request->lookup, gradients[0], gradients[1]);
}

static double read_level(Request *request)
{
    enum variant source = variant_of(request->step) % COMPARES;
    double level = request->lookup.sampler->bias;
    if (source == GIVEN || source == LEVEL_ZERO)
        return source == GIVEN ? level + read_next(request) : level;
    level += source == FROM_GRADIENTS ? level_from_gradients(request) : level_from_quad(request);
    if (source == WITH_BIAS)
        level += read_next(request);
    /* An absent clamp is written as undef. */
    bool has_clamp = !argument(request->step, request->next).undefined;
    return has_clamp ? fmax(level, read_next(request)) : level;
}

static void give_numbers(const Request *request, const double numbers[LANES])
{
    Scalar type = request->step->at->type;
    Datum lanes[LANES];
    for (unsigned i = 0; i < LANES; i++) {
        uint64_t bits =
            type.is_float ? float_bits(numbers[i], type.width) : (uint64_t)llround(numbers[i]);
        lanes[i] = known_unless(request->is_undefined, bits);
    }
    give_lanes(request->step, lanes);
}

static void sample(const Step *step)
{
    Request request = read_lookup(step);
    double numbers[LANES], level = read_level(&request);
    filter_texels(&request.lookup, level, numbers);
    give_numbers(&request, numbers);
}

static void gather(const Step *step)
{
    Request request = read_lookup(step);
    double numbers[LANES];
    gather_texels(&request.lookup, choice_argument(step, GATHERED_CHANNEL, LANES), numbers);
    give_numbers(&request, numbers);
}

static void calculate_level(const Step *step)
{
    enum { IS_CLAMPED = 5 };
    Request request = read_place(step);
    double level = level_from_quad(&request) + request.lookup.sampler->bias;
    if (choice_argument(step, IS_CLAMPED, 2))
        level = clamp_level(&request.lookup, level);
    give(step, known_unless(request.is_undefined, float_bits(level, 32)));
}

const Operation sample_operations[] = {
    VARIANT(62, sample, GIVEN),
    VARIANT(63, sample, FROM_GRADIENTS),
    VARIANT(65, sample, LEVEL_ZERO | COMPARES),
    ROW(73, gather),
    VARIANT(74, gather, COMPARES),
    {0},
};

const Operation quad_sample_operations[] = {
    VARIANT(60, sample, FROM_QUAD),
    VARIANT(61, sample, WITH_BIAS),
    VARIANT(64, sample, FROM_QUAD | COMPARES),
    ROW(81, calculate_level),
    {0},
};
