/* The variables that descriptors are bound to, and the way to one element of an array of them. */
#pragma once

#include "spirv/binary/declare.h"

enum descriptor_kind {
    SAMPLER,
    SAMPLED_IMAGE,
    STORAGE_IMAGE,
    UNIFORM_TEXEL_BUFFER,
    STORAGE_TEXEL_BUFFER,
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    PUSH_CONSTANTS, /* No descriptor, but reached like a buffer. */
};

/* The operands of OpTypeImage after its sampled type. */
enum {
    IMAGE_DIMENSION,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
    IMAGE_FORMAT,
    IMAGE_PARAMETERS
};

enum indexing { DYNAMIC_INDEX = 1, NON_UNIFORM_INDEX = 2 };

struct descriptor {
    enum descriptor_kind kind;
    const char *name;
    uint32_t set, binding;
    uint32_t count;  /* Of descriptors; 0 if unbounded. */
    Type element;    /* A buffer's element, or an image's scalar. */
    uint32_t length; /* Of a buffer, in elements; 0 if only known at run time. */
    uint32_t image[IMAGE_PARAMETERS];
    bool is_writable, is_coherent, is_aliased, is_signed, has_sampler;
    Id variable, type; /* Of one descriptor. Both are declared at the first use. */
};

struct descriptor_use {
    struct descriptor *descriptor;
    Id index;
    unsigned indexing;
};

bool is_buffer(const struct descriptor *);
Id image_type(struct spv_module *, const struct descriptor *);

/* A pointer to the descriptor, or with a path, to something of type `pointee` in its buffer. */
Id descriptor_pointer(struct spv_module *, struct descriptor_use, Id pointee, const Id *path,
                      size_t length);

/* The image, sampler or sampled image itself. */
Id load_descriptor(struct spv_module *, struct descriptor_use);

/* Decorates what derives from a descriptor, if its index demands that. Returns `id`. */
Id derived_from_descriptor(struct spv_module *, unsigned indexing, Id id);
