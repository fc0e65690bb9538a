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
    int location;    /* That Vulkan is asked to use, or -1. */
    int blend_index; /* Likewise, for blending with two sources. */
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
};

/* Null on success, else what is wrong with it. */
const char *add_element(struct arena *, Elements *, enum signature_point,
                        const struct declared_element *);

unsigned index_of_row(const struct element *, unsigned row);
bool has_16_bits(const struct element *);
enum interpretation interpretation_of(const struct element *);

struct signature {
    Elements inputs, outputs;
    enum stage stage;
};

/* Whether it calls `stage.load` or `stage.store` with operands of the right sorts. */
bool is_stage_access(Value);

/* The element that such a call accesses; null if it does not fit the signature. */
const struct element *element_accessed(const struct signature *, Value call);

#define BAD_STAGE_ACCESS                                                                           \
    "this must access a row of the signature by constants, and with that row's type"
const char *evaluation_problem(const struct element *, Value call); /* Of a `stage.evaluate.*`. */
#define BAD_EVALUATION "only an input that the shader has not changed can be evaluated elsewhere"
