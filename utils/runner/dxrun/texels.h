/* Typed buffers and textures, whose elements go through a format. */
#pragma once

#include "handles.h"

enum { LANES = 4, CUBE_FACES = 6 };

typedef struct {
    unsigned axes;
    bool is_array, is_multisampled, is_cube;
} Addressing;

/* By kind of resource. */
extern const Addressing addressings[KIND_TYPED_BUFFER + 1];

typedef struct {
    uint32_t at[3], slice, level, sample;
    bool is_undefined;
} Position;

uint64_t extent_at(const Shape *shape, unsigned axis, unsigned level);
/* Out of range it is 0. A channel that the format lacks is 0, or 1 if it is the last. */
double read_number(Resource resource, Position position, unsigned channel);
/* An absent offset is written as undef, and counts as 0. */
int32_t offset_argument(const Step *step, unsigned index);

/* The bytes at a view's offset; null if any of them is out of range. */
uint8_t *bytes_at(const View *view, uint64_t offset, unsigned size);
/* The texel at the coordinates from argument `first` on, which must be defined; null if it is out
 * of range. */
uint8_t *texel_to_write(const Step *step, Resource resource, unsigned first);
unsigned texel_bytes(Format format);
/* Loads give four lanes and a status. */
void give_lanes(const Step *step, const Datum lanes[LANES]);
void load_from_typed_buffer(const Step *step, Resource resource);
/* The four values are the arguments from `first_value` on. */
void store_texel(const Step *step, Resource resource, unsigned first_value);
void give_texture_size(const Step *step, Resource resource);
