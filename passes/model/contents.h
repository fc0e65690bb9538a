/* What a buffer holds, as the source declares it: names, offsets, matrices and signs, of which a
 * type in IR says little. docs/frontends.md gives the metadata. */
#pragma once

#include "model/binding.h"
#include "support/build.h"

/* On the global that is a resource's name, or on the push constants' variable. */
#define CONTENTS_METADATA "shader.contents"

enum contents_kind { HOLDS_NUMBERS, HOLDS_MATRIX, HOLDS_ARRAY, HOLDS_STRUCT };

struct member {
    const char *name;
    uint32_t offset;
    const struct contents *contents;
};

/* A matrix is an array of the vectors that lie together in memory. An array of no elements is a
 * structured buffer's, whose length only the application knows. */
struct contents {
    enum contents_kind kind;
    const char *name; /* Of a struct, or of the block that a structured buffer's array is in. */
    Type type;        /* Of numbers: a scalar or a vector. */
    bool is_signed, has_minimum_precision, is_row_major;
    const struct contents *pointee; /* Of a device address, whose numbers are two words. */
    const struct contents *element;
    uint32_t count, stride;
    VEC(struct member) members;
    Value node; /* That declares a struct or an array; or null. */
};

struct contents *new_contents(struct arena *, struct contents); /* A null name becomes "". */

/* Null if the global has no such metadata, or if that is malformed, which is a fault. */
const struct contents *declared_contents(struct faults *, Value global);

/* Whatever its layout. Null if it is malformed. */
const struct contents *read_contents(struct arena *, Value node);

Value contents_node(struct pass *, const struct contents *);

/* What a type says, whatever its layout. Null unless it holds only numbers. */
const struct contents *plain_contents(struct arena *, Module, Type);

/* What a type says, without names. Null if Vulkan's blocks cannot be laid out so. */
const struct contents *contents_of_type(struct arena *, Module, Type, bool is_uniform);

uint64_t extent_of(const struct contents *); /* From its start to the end of its last number. */

enum block_rules { STANDARD_BLOCKS, RELAXED_BLOCKS, SCALAR_BLOCKS };
bool obeys_block_rules(struct arena *, const struct contents *, enum block_rules, bool is_uniform);
