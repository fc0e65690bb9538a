/* The operations on textures, with their operands by role. See docs/frontends.md. */
#pragma once

#include "model/handle_type.h"
#include "model/operations.h"

/* An operand that the operation lacks is null, and so is the sampler of a combined image. */
struct texture_call {
    const struct operation *operation;
    Value call, texture, sampler, coordinates, texel, offset, bias, level;
    Value feedback; /* The texture that records what sampling would read. */
    Value mip;      /* Or the sample, in a multisampled texture. */
    Value ddx, ddy, reference, clamp, channel, value;
};

/* False unless it calls one of them, with operands of the right sorts. */
bool read_texture_call(Value, struct texture_call *out);

/* Null if the operands suit the texture and the sampler, else the reason. */
const char *texture_call_problem(struct arena *, const struct texture_call *);

bool is_texture(enum resource_kind);
bool is_cube(enum resource_kind);
bool is_layered(enum resource_kind);
unsigned axis_count(enum resource_kind); /* Without the layer. A cube has three. */
unsigned size_count(enum resource_kind); /* With it. A cube has two. */

/* In a compute shader, derivatives need four threads in a row or in a square. */
bool threads_form_quads(const unsigned threads[3]);

/* Whether each lane of an offset is a constant, and then those constants. */
bool read_offsets(Value offset, int out[3]);

/* The load or sample that a lane comes straight from; or null. */
Value texel_source(Value lane);

#define BAD_STATUS "a status can only be had of a lane that comes straight from a texture"
