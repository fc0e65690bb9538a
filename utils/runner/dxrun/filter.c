#include "filter.h"

#include <math.h>

enum { FAR_AWAY = 1 << 24 };

/* A face's two coordinates, as axes of a direction with their signs. */
static const struct face {
    unsigned axes[2];
    double signs[2];
} faces[CUBE_FACES] = {
    {{2, 1}, {-1, -1}}, {{2, 1}, {1, -1}}, {{0, 2}, {1, 1}},
    {{0, 2}, {1, -1}},  {{0, 1}, {1, -1}}, {{0, 1}, {-1, -1}},
};

typedef struct {
    double at[3]; /* From 0 to 1 across the texture. */
    uint32_t slice;
} Place;

static const Shape *shape_of(const Lookup *lookup)
{
    return &lookup->texture.view->shape;
}

static const Addressing *addressing_in(const Lookup *lookup)
{
    return &addressings[lookup->texture.range->kind];
}

/* NaN becomes the lower limit. */
static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

static unsigned face_of(const double direction[3])
{
    unsigned major = 2;
    for (unsigned axis = 2; axis--;)
        if (fabs(direction[axis]) > fabs(direction[major]))
            major = axis;
    return 2 * major + (direction[major] < 0);
}

/* On a cube, `point` is projected onto the face of the lookup's own direction. */
static Place locate(const Lookup *lookup, const double point[3])
{
    const Addressing *addressing = addressing_in(lookup);
    Place place = {{point[0], point[1], point[2]}, 0};
    unsigned slices_each = addressing->is_cube ? CUBE_FACES : 1;
    unsigned layers = shape_of(lookup)->slices / slices_each;
    if (addressing->is_array && layers) {
        double layer = nearbyint(lookup->at[addressing->axes + addressing->is_cube]);
        place.slice = slices_each * (uint32_t)clamp(layer, 0, layers - 1);
    }
    if (addressing->is_cube) {
        unsigned face = face_of(lookup->at);
        place.slice += face;
        for (unsigned i = 0; i < 2; i++)
            place.at[i] =
                (faces[face].signs[i] * point[faces[face].axes[i]] / fabs(point[face / 2]) + 1) / 2;
    }
    return place;
}

static double texels_along(const Lookup *lookup, const double gradient[3])
{
    double moved[3], length = 0;
    for (unsigned i = 0; i < 3; i++)
        moved[i] = lookup->at[i] + gradient[i];
    Place from = locate(lookup, lookup->at), to = locate(lookup, moved);
    for (unsigned i = 0; i < addressing_in(lookup)->axes; i++)
        length = hypot(length, (to.at[i] - from.at[i]) * shape_of(lookup)->extent[i]);
    return length;
}

double level_of_detail(const Lookup *lookup, const double along_x[3], const double along_y[3])
{
    return log2(fmax(texels_along(lookup, along_x), texels_along(lookup, along_y)));
}

double clamp_level(const Lookup *lookup, double level)
{
    level = clamp(level, lookup->sampler->min_level, lookup->sampler->max_level);
    return clamp(level, 0, shape_of(lookup)->levels - 1);
}

/* The result is outside the texture only for the border. */
static int64_t wrap(enum address_mode mode, int64_t at, int64_t size)
{
    int64_t in_pair = (at % (2 * size) + 2 * size) % (2 * size), mirrored = at < 0 ? ~at : at;
    const int64_t results[] = {
        [ADDRESS_REPEAT] = in_pair % size,
        [ADDRESS_MIRROR] = in_pair < size ? in_pair : 2 * size - 1 - in_pair,
        [ADDRESS_CLAMP] = (int64_t)clamp((double)at, 0, (double)size - 1),
        [ADDRESS_BORDER] = at,
        [ADDRESS_MIRROR_ONCE] = mirrored < size ? mirrored : size - 1,
    };
    return results[mode];
}

/* The bits of `corner` say along which axes the further texel is meant. Returns its weight. */
static double find_corner(const Lookup *lookup, unsigned level, bool is_linear, unsigned corner,
                          Position *position)
{
    Place place = locate(lookup, lookup->at);
    *position = (Position){.slice = place.slice, .level = level};
    double weight = 1;
    for (unsigned axis = 0; axis < addressing_in(lookup)->axes; axis++) {
        int64_t size = (int64_t)extent_at(shape_of(lookup), axis, level);
        double exact = isnan(place.at[axis]) ? 0 : place.at[axis] * (double)size;
        exact = clamp(exact, -FAR_AWAY, FAR_AWAY) - (is_linear ? 0.5 : 0);
        unsigned is_further = corner >> axis & 1;
        int64_t at = (int64_t)floor(exact) + is_further + lookup->offset[axis];
        if (is_linear)
            weight *= is_further ? exact - floor(exact) : 1 - (exact - floor(exact));
        bool is_cube = addressing_in(lookup)->is_cube;
        if (is_cube && is_linear && size > 1 && (at < 0 || at >= size))
            quit(UNSUPPORTED, "filtering across the edge of a cube");
        position->at[axis] = wrap(is_cube ? ADDRESS_CLAMP : lookup->sampler->address, at, size);
    }
    return weight;
}

static double channel_at(const Lookup *lookup, Position position, unsigned channel)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4 };
    double value = read_number(lookup->texture, position, channel);
    if (!lookup->compares)
        return value;
    unsigned found = lookup->reference < value ? LESS : GREATER;
    if (lookup->reference == value)
        found = EQUAL;
    return (lookup->sampler->comparison & found) != 0;
}

static void add_level(const Lookup *lookup, unsigned level, bool is_linear, double share,
                      double sum[LANES])
{
    unsigned corners = is_linear ? 1U << addressing_in(lookup)->axes : 1;
    for (unsigned corner = 0; share > 0 && corner < corners; corner++) {
        Position position;
        double weight = share * find_corner(lookup, level, is_linear, corner, &position);
        for (unsigned i = 0; weight > 0 && i < LANES; i++)
            sum[i] += weight * channel_at(lookup, position, i);
    }
}

void filter_texels(const Lookup *lookup, double level, double result[LANES])
{
    const Sampler *sampler = lookup->sampler;
    bool is_magnified = clamp(level, sampler->min_level, sampler->max_level) <= 0;
    bool is_linear = is_magnified ? sampler->magnifies_linearly : sampler->minifies_linearly;
    level = clamp_level(lookup, level);
    if (!sampler->blends_levels)
        level = floor(level + 0.5);
    for (unsigned i = 0; i < LANES; i++)
        result[i] = 0;
    add_level(lookup, (unsigned)level, is_linear, 1 - (level - floor(level)), result);
    add_level(lookup, (unsigned)level + 1, is_linear, level - floor(level), result);
}

void gather_texels(const Lookup *lookup, unsigned channel, double result[LANES])
{
    static const unsigned corners[LANES] = {2, 3, 1, 0};
    for (unsigned i = 0; i < LANES; i++) {
        Position position;
        find_corner(lookup, 0, true, corners[i], &position);
        result[i] = channel_at(lookup, position, channel);
    }
}
