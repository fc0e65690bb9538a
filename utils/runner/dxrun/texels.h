/* Typed buffers and textures, whose elements go through a format. Nothing is sampled. */
#pragma once

#include "handles.h"

enum { LANES = 4 };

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
