/* What a handle's type says about its resource, for the `dx.*` and `spirv.*` types alike. */
#pragma once

#include "support/ir.h"

/* The numbers in these enums are DXIL's. */
enum resource_class { CLASS_SRV, CLASS_UAV, CLASS_CBUFFER, CLASS_SAMPLER, CLASS_COUNT };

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
    KIND_ACCELERATION_STRUCTURE = 16,
    KIND_FEEDBACK_TEXTURE_2D,
    KIND_FEEDBACK_TEXTURE_2D_ARRAY,
};

enum component_type {
    COMPONENT_INVALID,
    COMPONENT_BOOL,
    COMPONENT_I16,
    COMPONENT_U16,
    COMPONENT_I32,
    COMPONENT_U32,
    COMPONENT_I64,
    COMPONENT_U64,
    COMPONENT_F16,
    COMPONENT_F32,
    COMPONENT_F64,
    COMPONENT_SNORM_F16,
    COMPONENT_UNORM_F16, /* Then both for 32 and 64 bits. */
};

/* Only Vulkan keeps counters apart. */
enum heap { NO_HEAP, RESOURCE_HEAP, SAMPLER_HEAP, COUNTER_HEAP, HEAP_COUNT };

struct handle_type {
    enum resource_class class;
    enum resource_kind kind;
    Type contents; /* An element, a texel, or all of a cbuffer. */
    bool is_signed, is_rov;
    bool is_coherent, is_unorm, is_snorm; /* Only a binding knows these, from its name. */
    char letter; /* Likewise: that of the register that a Vulkan binding came from; or 0. */
    unsigned format, attachment; /* These too. On Vulkan, each plus 1; or 0. */
    unsigned variant;            /* The sample count, feedback type or sampler type. */
    bool is_combined;            /* On Vulkan, an image and a sampler in one descriptor. */
};

bool is_handle(Type);

/* Null on success, else what is wrong with the type. */
const char *decode_handle_type(Type, struct handle_type *out);

/* For a handle whose type has been checked. */
struct handle_type type_of_handle(Value);

bool is_typed(enum resource_kind); /* Holds texels. */
bool is_multisampled(enum resource_kind);
bool is_feedback(enum resource_kind);
bool is_opaque(enum resource_kind); /* It has neither contents nor a size. */
enum component_type component_type_of(const struct handle_type *);

const char *class_name(enum resource_class);
char register_letter(enum resource_class);
const char *kind_name(enum resource_kind);
const char *component_name(enum component_type);
const char *variant_name(const struct handle_type *); /* Of a sampler or feedback texture. */
