/* The variables that descriptors are bound to, and the way to one element of an array of them. */
#pragma once

#include "model/contents.h"
#include "spirv/emit/emitter.h"
#include "spirv/legal/images.h"

enum descriptor_kind {
    SAMPLER,
    SAMPLED_IMAGE,
    STORAGE_IMAGE,
    UNIFORM_TEXEL_BUFFER,
    STORAGE_TEXEL_BUFFER,
    INPUT_ATTACHMENT,
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    ACCELERATION_STRUCTURE,
    PUSH_CONSTANTS, /* No descriptor, but reached like a buffer. */
    SHADER_RECORD,  /* Likewise. */
};

struct descriptor {
    enum descriptor_kind kind;
    SpvStorageClass class;
    struct binding binding;
    bool is_writable;
    Id type;                         /* Of one descriptor. */
    const struct contents *contents; /* Of a block. */
    Type texel;                      /* Of an image: four lanes of 32 or 64 bits. */
    uint32_t image[IMAGE_PARAMETERS];
    Id image_type;
};

/* The descriptor that a binding call or the push constants' variable names. */
struct descriptor_use {
    const struct descriptor *descriptor;
    Value index;
    bool is_non_uniform;
};

enum block_access { BY_MEMBER, BY_VIEW };

struct descriptor_use use_descriptor(struct emitter *, Value owner, enum block_access);

/* The same for a use that does not reach into a block. */
struct descriptor_use use_whole_descriptor(struct emitter *, Value binding);

/* A pointer to the descriptor, or with a path, to something of type `pointee` in its block. */
Id descriptor_pointer(struct emitter *, struct descriptor_use, Id pointee, const Id *path,
                      size_t length);

/* The image, sampler, sampled image or acceleration structure itself. */
Id load_descriptor(struct emitter *, struct descriptor_use);

/* Decorates what derives from a descriptor, if its index demands that. Returns `id`. */
Id mark_derived(struct emitter *, bool is_non_uniform, Id id);

/* For `llvm.fake.use`. */
instruction_emitter emit_hold;

/* In block_types.c. */
Id block_type(struct emitter *, const struct descriptor *);
Id address_type(struct emitter *, const struct contents *address);
Id type_in_memory(struct emitter *, const struct contents *numbers_or_matrix);
