/* The shader flags of an entry point, and the feature bits of the container that repeat them. */
#pragma once

#include "dxil/program/program.h"

/* The flags that a shader asks for; the code cannot tell them. */
enum {
    NO_OPTIMIZATION = 1 << 0,
    NO_MATH_REFACTORING = 1 << 1,
    EARLY_DEPTH_STENCIL = 1 << 3,
    ALL_RESOURCES_BOUND = 1 << 8,
};

/* The positions of the others. */
enum flag {
    DOUBLES = 2,
    RAW_BUFFERS = 4,
    LOW_PRECISION = 5,
    DOUBLE_EXTENSIONS = 6,
    MSAD,
    LAYER_FROM_ANY_STAGE = 9,
    INNER_COVERAGE,
    STENCIL_REFERENCE,
    TILED_RESOURCES = 12,
    MORE_LOAD_FORMATS = 13,
    MANY_UAVS = 15,
    UAVS_AT_EVERY_STAGE = 16,
    ROVS = 18,
    WAVE_OPERATIONS = 19,
    INT_64 = 20,
    VIEW_ID,
    BARYCENTRICS = 22,
    NATIVE_LOW_PRECISION = 23,
    SHADING_RATE,
    RAYTRACING_1_1,
    SAMPLER_FEEDBACK,
    TYPED_ATOMIC_64 = 27,
    GROUPSHARED_ATOMIC_64 = 28,
    MESH_DERIVATIVES = 29,
    RESOURCE_HEAP_INDEXING,
    SAMPLER_HEAP_INDEXING,
    HEAP_ATOMIC_64 = 32,
    NO_ALIASING = 33,
    ADVANCED_TEXTURES = 34,
    WRITABLE_MSAA = 35,
    COMPARED_GRADIENTS = 37,
    DRAW_PARAMETERS,
};

static inline uint64_t flag_if(bool condition, enum flag flag)
{
    return (uint64_t)condition << flag;
}

/* Those that a function's own instructions need, be they intrinsics or DXIL's operations, and those
 * that an entry point's signature does. */
uint64_t function_flags(struct pass *, const struct program *, Value function);

/* Those that hold for every function, given what any of them needs. */
uint64_t module_flags(struct pass *, const struct program *, uint64_t of_functions);

/* All of them together, as the validator wants them on the first entry point. */
uint64_t shader_flags(struct pass *, const struct program *);

uint64_t feature_bits(uint64_t shader_flags);

/* The comment in which LLVM spells them out. */
const char *flags_text(struct arena *, uint64_t shader_flags);
