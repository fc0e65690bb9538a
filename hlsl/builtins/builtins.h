/* The types, constants and intrinsics that need no declaration. They are rows of the tables here.
 */
#pragma once

#include "hlsl/base/session.h"
#include "model/handle_type.h"
#include "model/subobjects.h"

enum scalar {
#define SCALAR(id, ...) S_##id,
#include "hlsl/builtins/scalars.def"
#undef SCALAR
    SCALAR_COUNT,
};

enum scalar_traits {
    INTEGRAL = 1 << 0,
    REAL = 1 << 1,
    SIGNED = 1 << 2,
    LITERAL = 1 << 3,
    MINIMUM = 1 << 4, /* A driver may keep fewer bits than it is stored in. */
    PARTIAL = 1 << 5,
};

struct scalar_row {
    const char *name;
    unsigned traits, rank, bits;
};

extern const struct scalar_row scalar_rows[SCALAR_COUNT];

static inline bool scalar_is(enum scalar scalar, unsigned any_trait)
{
    return scalar_rows[scalar].traits & any_trait;
}

bool is_promoted(enum scalar); /* Its name asks for minimum precision, and it has 16 bits. */

enum method_family {
    M_TEXTURE = 1 << 0,
    M_MIPS = 1 << 1,
    M_LOAD = 1 << 2,
    M_TEXELS = 1 << 3, /* Loads without a level. */
    M_SAMPLES = 1 << 4,
    M_SAMPLE = 1 << 5,
    M_COMPARE = 1 << 6,
    M_GATHER = 1 << 7,
    M_BYTES = 1 << 8,
    M_STORE_BYTES = 1 << 9,
    M_ELEMENTS = 1 << 10,
    M_INDEXED = 1 << 11,
    M_COUNTER = 1 << 12,
    M_APPEND = 1 << 13,
    M_CONSUME = 1 << 14,
    M_SUBPASS = 1 << 15,
    M_SUBPASS_SAMPLES = 1 << 16,
    M_FEEDBACK = 1 << 17,
    M_PATCH = 1 << 18,
    M_STREAM = 1 << 19,
    M_RAY_QUERY = 1 << 20,
    M_STORE_SAMPLES = 1 << 23,
};

enum object_traits {
    IS_ORDERED = 1 << 0,
    COMPARES = 1 << 1,
    TAKES_A_COUNT = 1 << 2,
    IS_ATTACHMENT = 1 << 3,
    HAS_A_SAMPLER = 1 << 4,
    IS_FROM_A_HEAP = 1 << 5,
    IS_IGNORED = 1 << 6,
    IS_SUBOBJECT = 1 << 7, /* Only a library for DXIL would hold it. */
};

struct object_row {
    const char *name;
    enum { NO_ARGUMENT, TEXEL_OR_FLOAT4, ANY_DATA, A_STRUCT } argument;
    char letter;
    enum resource_kind kind;
    unsigned methods, traits;
    struct {
        enum subobject_kind kind;
        const char *fields; /* Each is `s` for a string or `n` for an integer. */
    } subobject;
};

/* What the T of a signature may be. An argument of another scalar is converted to the first one,
 * or refused if the name starts with ONLY. */
enum scalar_class {
    NO_T,
    SINGLES,
    SHORT_FLOATS,
    FLOATS,
    NUMBERS,
    ALL_SCALARS,
    INTEGERS,
    SHORT_INTEGERS,
    WORDS,
    LONG_WORDS,
    ONLY_DOUBLES,
    ONLY_SINGLES,
    ONLY_16_BITS,
    ONLY_32_BITS,
    ONLY_SIGNED,
    ONLY_ATOMIC,
};

struct intrinsic {
    unsigned families; /* 0 for a function. */
    const char *name, *signature;
    enum scalar_class scalars;
    double (*fold)(double);
    /* What its last argument hands to another shader. */
    enum { NO_CARGO, CARRIES_RAY_PAYLOAD, CARRIES_RAY_DATA, CARRIES_MESH_PAYLOAD } cargo;
};

extern const struct intrinsic intrinsics[];

enum vulkan_template {
    BUFFER_POINTER,
    SIZED_SPIRV_TYPE,
    OPAQUE_SPIRV_TYPE,
    INTEGRAL_CONSTANT,
    SPIRV_LITERAL,
    NUMBERED_SPIRV_TYPE,
    SPIRV_RESULT,
};

/* What a name means if no declaration hides it. It may be a type or a constant, and intrinsics. */
struct builtin {
    enum {
        ONLY_INTRINSICS,
        VOID_TYPE,
        NUMERIC_TYPE,
        VECTOR_TEMPLATE,
        MATRIX_TEMPLATE,
        OBJECT_TYPE,
        VULKAN_TEMPLATE, /* Its `value` is an enum vulkan_template. */
        STRUCT_TYPE,
        UINT_CONSTANT,
        DESCRIPTOR_HEAP,
    } kind;
    enum scalar scalar;
    unsigned rows, columns; /* Each is 0 if the name has no such number. */
    const struct object_row *object;
    const char *members; /* Of a struct: the type and the name of each. */
    uint32_t value;
    VEC(const struct intrinsic *) intrinsics;
};

void declare_builtins(struct session *);
const struct builtin *builtin_named(struct session *, Name); /* Or null. */
bool is_builtin_type(const struct builtin *);
bool is_builtin_template(const struct builtin *);
