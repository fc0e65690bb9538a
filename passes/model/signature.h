/* The inputs and outputs of a vertex or pixel shader. docs/frontends.md gives their form in IR. */
#pragma once

#include "model/facts.h"

/* The numbers in these two are DXIL's. */
enum semantic {
    USER_SEMANTIC,
    SV_VERTEX_ID,
    SV_INSTANCE_ID,
    SV_POSITION,
    SV_LAYER,
    SV_VIEWPORT,
    SV_CLIP_DISTANCE,
    SV_CULL_DISTANCE,
    SV_PRIMITIVE_ID = 10,
    SV_SAMPLE_INDEX = 12,
    SV_IS_FRONT_FACE,
    SV_COVERAGE,
    SV_TARGET = 16,
    SV_DEPTH,
    SV_DEPTH_LESS_EQUAL,
    SV_DEPTH_GREATER_EQUAL,
    SEMANTIC_COUNT,
};

enum interpolation {
    NOT_INTERPOLATED,
    FLAT,
    LINEAR,
    LINEAR_CENTROID,
    NO_PERSPECTIVE,
    NO_PERSPECTIVE_CENTROID,
    LINEAR_SAMPLE,
    NO_PERSPECTIVE_SAMPLE,
};

enum side { VERTEX_INPUT, VERTEX_OUTPUT, PIXEL_INPUT, PIXEL_OUTPUT };

/* A scalar, a vector, or rows of one, whose semantic indices count up. */
struct element {
    const char *name;
    enum semantic semantic;
    unsigned index, rows, lanes;
    enum component_type component;
    enum interpolation interpolation;
    int location; /* That Vulkan is asked to use, or -1. */
};
typedef VEC(struct element) Elements;

/* Adds the element that a fact of kind `input` or `output` describes. Null, or what is wrong. */
const char *add_element(struct arena *, Elements *, enum side, const struct fact *);

bool has_16_bits(const struct element *);

struct signature {
    Elements inputs, outputs;
    bool is_pixel;
};

/* Empty unless the entry point is a vertex or pixel shader. */
struct signature read_signature(struct faults *, Module);

/* Whether it calls `stage.load` or `stage.store` with operands of the right sorts. */
bool is_stage_access(Value);

/* The element that such a call accesses; null if it does not fit the signature. */
const struct element *element_accessed(const struct signature *, Value call);

#define BAD_STAGE_ACCESS                                                                           \
    "this must access a row of the signature by constants, and with that row's type"
