/* The inputs and outputs of a stage. docs/frontends.md gives their form in IR. */
#pragma once

#include "model/handle_type.h"
#include "model/system_values.h"
#include "support/text.h"

/* The numbers are DXIL's. */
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

/* A scalar, a vector, or rows of one, whose semantic indices count up. */
struct element {
    const char *name;
    enum semantic semantic;
    unsigned index, rows, lanes;
    VEC(unsigned) last_indices; /* Of the last rows, where they do not count up. */
    enum component_type component;
    enum interpolation interpolation;
    int location;         /* That Vulkan is asked to use, or -1. */
    int blend_index;      /* Likewise, for blending with two sources. */
    SpvBuiltIn built_in;  /* That it is on Vulkan in spite of its semantic; or NO_BUILT_IN. */
    unsigned stream;      /* Of a geometry shader's output. */
    unsigned decorations; /* Which node of `!shader.decorations` it has, from 1; or 0. */
    enum signature_point point;
    /* What the rows were in the source: arrays, outermost first, of a matrix or of one row. */
    VEC(unsigned) array_lengths;
    unsigned matrix_rows; /* 0 if it is no matrix. */
    bool is_min16;        /* It has 32 bits, of which a driver need keep only 16. */
};
typedef VEC(struct element) Elements;

/* An element as a front end gives it. The first word is its type. */
struct declared_element {
    const char *name;
    unsigned index, rows, lanes;
    Words words;
    bool is_for_vulkan; /* Whose limits are the device's, and where a row has no semantic. */
};

/* Null on success, else what is wrong with it. A system value that cannot be in a vertex of the
 * input, such as SV_PrimitiveID, gets the point beside that one. */
const char *add_element(struct arena *, Elements *, enum signature_point,
                        const struct declared_element *);

unsigned index_of_row(const struct element *, unsigned row);
unsigned bits_of_element(const struct element *); /* Of a lane as it is moved: 16, 32 or 64. */
bool has_16_bits(const struct element *);
unsigned locations_in(const struct element *); /* On Vulkan. */
enum interpretation interpretation_of(const struct element *);

struct signature {
    Elements inputs, outputs;
    enum stage stage;
    Elements patch_or_primitive; /* Patch constants, or what a mesh has for each primitive. */
};

/* The metadata that lists them, of an entry point or of the module. */
#define INPUTS_METADATA "shader.inputs"
#define OUTPUTS_METADATA "shader.outputs"
#define PATCH_METADATA "shader.patch"
#define PRIMITIVES_METADATA "shader.primitives"

/* The list that holds the packed elements of a point. */
const Elements *list_at(const struct signature *, enum signature_point);

/* Whether it calls a form of `stage.load` or `stage.store` with operands of the right sorts. */
bool is_stage_access(Value);

struct stage_access {
    const struct element *element; /* Null if the call does not fit the signature. */
    Value row;                     /* Constant, unless there is a vertex. */
    Value vertex;                  /* Or control point, or primitive. Null if the call has none. */
    Value stored;                  /* Null for a load. */
    Type type;                     /* Of the lanes that are moved. */
    unsigned first_lane;           /* Only a mesh shader moves less than a row. */
};

struct stage_access stage_access(const struct signature *, Value call);

/* A constant row or vertex of `count` or more becomes 0, unless the call is sure to run. Unrolling
 * leaves such constants on ways that a correct shader never takes. */
Value without_stray_constant(Value call, Value index, unsigned count);
const struct element *element_accessed(const struct signature *, Value call);

#define BAD_STAGE_ACCESS                                                                           \
    "this must access a row of the signature by constants, and with that row's type"
const char *evaluation_problem(const struct element *, Value call); /* Of a `stage.evaluate.*`. */
#define BAD_EVALUATION "only an input that the shader has not changed can be evaluated elsewhere"
