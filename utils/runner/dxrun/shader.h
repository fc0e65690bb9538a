/* What a module's metadata says about its compute shader. */
#pragma once

#include "job.h"

#include <llvm-c/Core.h>

enum resource_kind {
    KIND_TEXTURE_1D = 1,
    KIND_TEXTURE_2D,
    KIND_TEXTURE_2D_MS,
    KIND_TEXTURE_3D,
    KIND_TEXTURE_CUBE,
    KIND_TEXTURE_1D_ARRAY,
    KIND_TEXTURE_2D_ARRAY,
    KIND_TEXTURE_2D_MS_ARRAY,
    KIND_TEXTURE_CUBE_ARRAY,
    KIND_TYPED_BUFFER,
    KIND_RAW_BUFFER,
    KIND_STRUCTURED_BUFFER,
    KIND_CBUFFER,
    KIND_SAMPLER,
};

typedef struct {
    enum register_class class;
    enum resource_kind kind;
    uint32_t id, space, first, count;
    uint32_t stride;
    bool is_in_heap;        /* Then it stands for all that the code annotates alike, */
    uint32_t properties[2]; /* with these words. */
} Range;

typedef struct {
    LLVMValueRef entry;
    uint32_t minor_model;
    uint32_t threads[3];
    uint32_t min_wave_size, max_wave_size;
    Range *ranges;
    size_t range_count;
} Shader;

Shader describe_shader(LLVMModuleRef module);
