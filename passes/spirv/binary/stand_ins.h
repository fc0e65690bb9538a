/* Undefined functions that stand for SPIR-V that the back end cannot write, and what replaces
 * a call to each kind. */
#pragma once

#include "model/operations.h"
#include "model/signature.h"
#include "spirv/binary/descriptors.h"

/* A stand-in's name is this and its position in the list. */
#define STAND_IN_PREFIX "spirv.stand.in."

struct call {
    struct spv_module *module;
    const struct stand_in *stand_in;
    Id type;
    const Id *arguments;
    uint32_t count;
};

/* Appends the code, and returns the result if there is one. */
typedef Id expander(const struct call *);

struct stand_in {
    expander *expand;
    SpvOp opcode;
    SpvCapability capability;
    uint32_t literal;
    struct descriptor *descriptor; /* The first argument indexes it. */
    unsigned indexing;             /* Of enum indexing. */
    Value constant;
    const struct operation *texture;
    struct descriptor *sampler;
    unsigned sampler_indexing;
    const struct element *element;
    uint32_t array_length; /* Of a built-in variable that is an array. */
    Type type;
};

typedef VEC(struct stand_in) StandIns;

/* Null on success, else the reason. */
const char *expand_stand_ins(struct spv_module *, StandIns);

/* In memory.c. The element's index and perhaps a lane's follow the descriptor's, then the values.
 */
expander expand_access, expand_atomic, expand_hold, expand_pack_half, expand_specialization;
expander expand_plain, expand_glsl;      /* One instruction, with the arguments as its operands. */
SpvOp atomic_opcode(LLVMAtomicRMWBinOp); /* OpNop if Vulkan has none. */

/* In images.c. */
expander expand_image_read, expand_image_write, expand_size_query;
Id image_of(const struct call *);
Id texel_type(const struct call *);
Id read_image(const struct call *, Id level_or_sample); /* These two take 0 for none. */
Id image_size(const struct call *, Id image, Id level);

/* In sampling.c and stages.c. */
expander expand_texture_call, expand_stage_access, expand_discard;

/* In waves.c. */
expander expand_barrier, expand_wave, expand_wave_reduction, expand_wave_count,
    expand_wave_equality, expand_quad_swap, expand_wave_input;

static inline struct descriptor_use descriptor_used(const struct call *call)
{
    return (struct descriptor_use){call->stand_in->descriptor, call->arguments[0],
                                   call->stand_in->indexing};
}

/* The type of an argument, or with -1, of the result. */
static inline Type operand_type(const struct call *call, int index)
{
    Type *types = NEW(call->module->arena, Type, call->count + 1);
    LLVMGetSubtypes(call->stand_in->type, types);
    return types[index + 1];
}
