/* The contents of a container's parts, as little-endian words. */
#pragma once

#include "dxil/program/program.h"

#define FOUR_CC(text) ((uint32_t)(text)[0] | (text)[1] << 8 | (text)[2] << 16 | (text)[3] << 24)

#define ADD_WORDS(arena, words, ...)                                                               \
    add_words(arena, words, (const uint32_t[]){__VA_ARGS__},                                       \
              COUNT(((const uint32_t[]){__VA_ARGS__})))

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "words are written as they lie in memory");

enum { PROGRAM_HEADER_BYTES = 24 }; /* In the part DXIL, the bitcode follows those. */

/* How the part RTS0 starts. */
struct root_header {
    uint32_t version, parameters, parameters_offset, samplers, samplers_offset, flags;
};

/* What the parts are made from. */
struct shader {
    struct arena *arena;
    const struct program *program;
    const uint32_t *bitcode;
    size_t bitcode_words;
    struct pass *pass;
};

void add_words(struct arena *, Text *, const uint32_t *words, size_t count);

void write_features(const struct shader *, Text *out);
void write_inputs(const struct shader *, Text *out);
void write_outputs(const struct shader *, Text *out);
void write_patches_or_primitives(const struct shader *, Text *out);
void write_pipeline_state(const struct shader *, Text *out);
void write_root_signature(const struct shader *, Text *out);
void write_runtime_data(const struct shader *, Text *out);
void write_hash(const struct shader *, Text *out);
void write_program(const struct shader *, Text *out);

struct element_tables {
    Text strings, indices, elements;
};

/* Appends to the tables of PSV0. */
void describe_elements(struct arena *, PackedElements, struct element_tables *);
