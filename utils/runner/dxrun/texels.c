#include "texels.h"
#include "operations.h"

#include <math.h>

const Addressing addressings[KIND_TYPED_BUFFER + 1] = {
    [KIND_TEXTURE_1D] = {.axes = 1},
    [KIND_TEXTURE_2D] = {.axes = 2},
    [KIND_TEXTURE_2D_MS] = {.axes = 2, .is_multisampled = true},
    [KIND_TEXTURE_3D] = {.axes = 3},
    [KIND_TEXTURE_CUBE] = {.axes = 2, .is_cube = true},
    [KIND_TEXTURE_1D_ARRAY] = {.axes = 1, .is_array = true},
    [KIND_TEXTURE_2D_ARRAY] = {.axes = 2, .is_array = true},
    [KIND_TEXTURE_2D_MS_ARRAY] = {.axes = 2, .is_array = true, .is_multisampled = true},
    [KIND_TEXTURE_CUBE_ARRAY] = {.axes = 2, .is_array = true, .is_cube = true},
    [KIND_TYPED_BUFFER] = {.axes = 1},
};

uint8_t *bytes_at(const View *view, uint64_t offset, unsigned size)
{
    Blob data = view->contents.data;
    return offset <= data.size && size <= data.size - offset ? data.bytes + offset : NULL;
}

unsigned texel_bytes(Format format)
{
    return format.width / 8 * format.channels;
}

uint64_t extent_at(const Shape *shape, unsigned axis, unsigned level)
{
    return shape->extent[axis] >> level ? shape->extent[axis] >> level : 1;
}

static uint64_t texels_below(const Shape *shape, unsigned level)
{
    uint64_t count = 0;
    while (level--)
        count +=
            extent_at(shape, 0, level) * extent_at(shape, 1, level) * extent_at(shape, 2, level);
    return count;
}

/* A texture's data runs through samples first, then x, y, z, levels and slices. */
static uint8_t *texel_at(Resource resource, Position position)
{
    const Shape *shape = &resource.view->shape;
    uint64_t index = position.at[0];
    if (is_texture(resource.range)) {
        if (position.level >= shape->levels || position.slice >= shape->slices ||
            position.sample >= shape->samples)
            return NULL;
        index = 0;
        for (unsigned axis = COUNT(position.at); axis--;) {
            if (position.at[axis] >= extent_at(shape, axis, position.level))
                return NULL;
            index = index * extent_at(shape, axis, position.level) + position.at[axis];
        }
        index += position.slice * texels_below(shape, shape->levels);
        index = (index + texels_below(shape, position.level)) * shape->samples + position.sample;
    }
    unsigned size = texel_bytes(resource.view->format);
    return bytes_at(resource.view, index * size, size);
}

static const Addressing *addressing_of(const Step *step, Resource resource)
{
    if (resource.range->kind > KIND_TYPED_BUFFER)
        stop(step, "the resource has no texels");
    return &addressings[resource.range->kind];
}

static uint32_t coordinate(const Step *step, unsigned index, Position *position)
{
    position->is_undefined |= argument(step, index).undefined != 0;
    return argument(step, index).bits;
}

static Position position_from(const Step *step, Resource resource, unsigned first)
{
    const Addressing *addressing = addressing_of(step, resource);
    Position position = {0};
    for (unsigned i = 0; i < addressing->axes; i++)
        position.at[i] = coordinate(step, first + i, &position);
    if (addressing->is_array)
        position.slice = coordinate(step, first + addressing->axes, &position);
    return position;
}

uint8_t *texel_to_write(const Step *step, Resource resource, unsigned first)
{
    Position position = position_from(step, resource, first);
    if (position.is_undefined)
        stop(step, "the address is an undefined value");
    return texel_at(resource, position);
}

static uint64_t read_channel(Format format, const uint8_t *bytes, Scalar type)
{
    uint64_t bits = read_little_endian(bytes, format.width / 8);
    if (format.kind == NUMBER_UNORM)
        return float_bits((double)bits / (double)ones(format.width), type.width);
    if (format.kind == NUMBER_FLOAT && format.width != type.width)
        return float_bits(float_value(bits, format.width), type.width);
    return format.kind == NUMBER_SINT ? (uint64_t)sign_extend(bits, format.width) : bits;
}

double read_number(Resource resource, Position position, unsigned channel)
{
    Format format = resource.view->format;
    const uint8_t *texel = texel_at(resource, position);
    if (channel >= format.channels || !texel)
        return channel >= format.channels && channel == LANES - 1;
    Scalar type = {64, format.kind == NUMBER_FLOAT || format.kind == NUMBER_UNORM};
    uint64_t bits = read_channel(format, texel + channel * format.width / 8, type);
    return type.is_float ? float_value(bits, type.width) : (double)(int64_t)bits;
}

/* Integers that are too large for the format are clamped. */
static uint64_t channel_bits(Format format, uint64_t bits, Scalar type)
{
    uint64_t largest = ones(format.width - (format.kind == NUMBER_SINT));
    if (format.kind == NUMBER_UNORM)
        return llround(fmin(fmax(float_value(bits, type.width), 0), 1) * (double)largest);
    if (format.width == type.width)
        return bits;
    if (format.kind == NUMBER_FLOAT)
        return float_bits(float_value(bits, type.width), format.width);
    int64_t value = format.kind == NUMBER_SINT ? sign_extend(bits, type.width) : (int64_t)bits;
    if (value > (int64_t)largest)
        return largest;
    return value < (int64_t)~largest ? ~largest : (uint64_t)value;
}

void give_lanes(const Step *step, const Datum lanes[LANES])
{
    for (unsigned i = 0; i < LANES; i++)
        give_field(step, i, lanes[i]);
    /* No resource is tiled, so the status always says that all was mapped. */
    give_field(step, LANES, known(1));
}

static void give_texel(const Step *step, Resource resource, Position position)
{
    Format format = resource.view->format;
    Scalar type = step->at->type;
    const uint8_t *texel = texel_at(resource, position);
    uint64_t bits[LANES] = {0, 0, 0, type.is_float ? float_bits(1, type.width) : 1};
    Datum lanes[LANES];
    for (unsigned i = 0; i < LANES; i++) {
        if (i < format.channels)
            bits[i] = texel ? read_channel(format, texel + i * format.width / 8, type) : 0;
        lanes[i] = known_unless(position.is_undefined, bits[i]);
    }
    give_lanes(step, lanes);
}

void load_from_typed_buffer(const Step *step, Resource resource)
{
    give_texel(step, resource, position_from(step, resource, 1));
}

int32_t offset_argument(const Step *step, unsigned index)
{
    return argument(step, index).undefined ? 0 : signed_argument(step, index);
}

static void load_from_texture(const Step *step)
{
    enum { LEVEL_OR_SAMPLE = 1, COORDINATES, OFFSETS = 5 };
    Resource resource = use_handle(step);
    const Addressing *addressing = addressing_of(step, resource);
    Position position = position_from(step, resource, COORDINATES);
    if (addressing->is_multisampled)
        position.sample = coordinate(step, LEVEL_OR_SAMPLE, &position);
    else if (resource.range->class == CLASS_SRV)
        position.level = coordinate(step, LEVEL_OR_SAMPLE, &position);
    for (unsigned i = 0; i < addressing->axes; i++)
        position.at[i] += offset_argument(step, OFFSETS + i);
    give_texel(step, resource, position);
}

void store_texel(const Step *step, Resource resource, unsigned first_value)
{
    Format format = resource.view->format;
    uint8_t *texel = texel_to_write(step, resource, 1);
    for (unsigned i = 0; texel && i < format.channels; i++) {
        uint64_t bits = defined_argument(step, first_value + i, "what is stored");
        write_little_endian(texel + i * format.width / 8, format.width / 8,
                            channel_bits(format, bits, operand(step, first_value + i)->type));
    }
}

static void store_to_texture(const Step *step)
{
    store_texel(step, use_handle_to_write(step), 4);
}

void give_texture_size(const Step *step, Resource resource)
{
    const Addressing *addressing = addressing_of(step, resource);
    const Shape *shape = &resource.view->shape;
    bool has_levels = resource.range->class == CLASS_SRV && !addressing->is_multisampled;
    Datum level = has_levels ? argument(step, 1) : known(0);
    bool exists = level.bits < shape->levels;
    for (unsigned i = 0; i < addressing->axes; i++)
        give_field(step, i,
                   known_unless(level.undefined, exists ? extent_at(shape, i, level.bits) : 0));
    unsigned faces = addressing->is_cube ? CUBE_FACES : 1;
    if (addressing->is_array)
        give_field(step, addressing->axes,
                   known_unless(level.undefined, exists ? shape->slices / faces : 0));
    give_field(step, 3, known(addressing->is_multisampled ? shape->samples : shape->levels));
}

const Operation texel_operations[] = {
    ROW(66, load_from_texture),
    ROW(67, store_to_texture),
    {0},
};
