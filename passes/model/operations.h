/* The operations of operations.def: what each takes and does, and how each target writes it. */
#pragma once

#include "model/dx_opcodes.h"
#include "model/stages.h"
#include "model/value_types.h"

enum origin {
    INTRINSIC, /* Of LLVM 22. */
    RESERVED,  /* `llvm.dx.NAME` or `llvm.spv.NAME`, with any suffix after a '$'. */
    EXTERNAL,  /* An ordinary function that clang calls and never defines. */
};

enum effects {
    NO_EFFECTS,      /* It may even run where the source does not run it. */
    READS_CONSTANTS, /* What it reads, nothing writes while the shader runs. */
    READS_STATE,
    WRITES_STATE, /* Or must for another reason stay in its order. */
};

/* How a resource is used. */
enum usage {
    USE_READ = 1 << 0,
    USE_WRITE = 1 << 1,
    USE_ATOMIC = 1 << 2,
    USE_ATOMIC_64 = 1 << 3,
    USE_INCREMENT = 1 << 4,
    USE_DECREMENT = 1 << 5,
    USE_QUERY = 1 << 6,  /* Its size is asked for. */
    USE_ESCAPE = 1 << 7, /* Its handle, or a pointer into it, is stored or passed on. */
    USE_COUNTER = USE_INCREMENT | USE_DECREMENT,
};

/* Which other threads take part. */
enum convergence {
    CONVERGENCE_NONE,
    CONVERGENCE_WAVE,
    CONVERGENCE_QUAD,
    CONVERGENCE_DERIVATIVES,
    CONVERGENCE_BARRIER,
    CONVERGENCE_BRANCH, /* None does, but it shapes the control flow for those that involve some. */
};

enum texture_action {
    NO_TEXTURE,
    SAMPLE,
    GATHER,
    CALCULATE_LOD,
    LOAD_TEXEL,
    STORE_TEXEL,
    QUERY_SIZE,
    WRITE_FEEDBACK,
};

/* An operand of a target's instruction. */
struct form_operand {
    enum {
        OPERANDS_END,
        CALL_OPERAND,     /* The value is its position in the call. */
        CONSTANT_OPERAND, /* An integer constant; in SPIR-V, the id of one of 32 bits. */
        LITERAL_OPERAND,  /* A word of the SPIR-V instruction itself. */
    } kind;
    uint32_t value;
};

enum { MAX_FORM_OPERANDS = 8 };

/* If a row lists none, they are the call's, in order. `form_operands` spells those out. */
struct form_operands {
    struct form_operand at[MAX_FORM_OPERANDS + 1];
};

/* All kinds but the first two have code of their own in `dxil-op-lower`. */
struct dxil_form {
    enum dxil_kind {
        DXIL_NONE,  /* It must be expanded. */
        DXIL_PLAIN, /* One operation for each lane. */
        DXIL_CLASS_TEST,
        DXIL_TEXTURE,
        DXIL_TYPED_LOAD,
        DXIL_TYPED_STORE,
        DXIL_RAW_LOAD,
        DXIL_RAW_STORE,
        DXIL_ROW_LOAD,
        DXIL_COUNTER,
        DXIL_SIZE_QUERY,
        DXIL_STAGE_ACCESS,
        DXIL_STREAM,
        DXIL_MESH,
        DXIL_NUMBERED_ACCESS,
        DXIL_EVALUATION,
        DXIL_SAMPLE_POSITION,
        DXIL_RAY,
        DXIL_STATUS,
        DXIL_HANDLE, /* Lowered with its uses. */
        DXIL_MARK,   /* Replaced by its operand. */
        DXIL_KIND_COUNT,
    } kind;
    enum dx_opcode opcode;
    struct form_operands operands;
};

struct spirv_form {
    enum spirv_kind {
        SPIRV_NONE,     /* It must be expanded. */
        SPIRV_CORE,     /* One instruction. */
        SPIRV_GLSL,     /* One of GLSL.std.450. */
        SPIRV_BUILT_IN, /* Loads an input variable, indexed by the operand if there is one. */
        SPIRV_TEXTURE,
        SPIRV_TEXEL_BUFFER,
        SPIRV_SIZE_QUERY,
        SPIRV_BARRIER,
        SPIRV_STAGE_ACCESS,
        SPIRV_STREAM,
        SPIRV_MESH,
        SPIRV_RAY_VALUE,
        SPIRV_RAY_STEP,
        SPIRV_RAY_QUERY,
        SPIRV_DISCARD,
        SPIRV_HANDLE,            /* Binds, marks, points into or holds a resource. */
        SPIRV_WAVE_COUNT,        /* As CORE, on a ballot of the call's operand. */
        SPIRV_WAVE_EQUALITY,     /* As CORE, for each lane. */
        SPIRV_PACK_HALF,         /* As GLSL, on the call's operand and a zero. */
        SPIRV_MATRIX,            /* A product of matrices and vectors. */
        SPIRV_NUMBERED_BUILT_IN, /* The first operand says which. */
        SPIRV_INTERPOLATION,
        SPIRV_HELPER_TEST,
        SPIRV_STATUS,
        SPIRV_PRINT,
        SPIRV_INLINE, /* The first operand spells it out. */
        SPIRV_KIND_COUNT,
    } kind;
    uint32_t number;          /* An SpvOp, a GLSLstd450 or an SpvBuiltIn. */
    SpvOp float_opcode;       /* For an overload of floats; 0 if that makes no difference. */
    SpvCapability capability; /* 0 for none. */
    unsigned native;          /* The overloads that need no expansion, of enum scalar_types. */
    bool combines_lanes;      /* So a vector that is too long cannot be split. */
    struct form_operands operands;
};

struct operation {
    const char *name; /* As `operation_name` gives it. */
    enum origin origin;
    const enum value_type *types;
    unsigned overloads; /* What T_SAME may be, of enum scalar_types. */
    enum effects effects;
    unsigned usage; /* Of the handles that it takes; 0 if it is not told by the row. */
    enum convergence convergence;
    bool varies;     /* Its result may differ between threads whose operands are equal. */
    unsigned stages; /* A set, such as WITH_GROUPS. */
    enum texture_action action;
    /* Of QUERY_SIZE, its number of sizes; of CALCULATE_LOD, whether it clamps; of a ray's value,
     * its lanes. */
    unsigned variant;
    struct dxil_form dxil;
    struct spirv_form spirv;
};

/* The row of what a value calls, in either dialect. Null unless the call has the row's types. */
const struct operation *operation_of(Value);

/* The first row of that name, whatever its types; or null. */
const struct operation *operation_named(const char *name);

/* The reserved operation whose name this is, with or without suffixes; else null. */
const struct operation *reserved_operation_in(const char *spelling);

bool is_reserved_call(Value);

/* That, or a call of any intrinsic of the host. Either way its operands are what its name promises.
 */
bool is_operation(Value);

bool is_wave_operation(Value); /* A quad operation is one too. */
bool is_quad_operation(Value);
bool takes_derivatives(Value);

/* Of a `matrix.multiply`, whose factors and result go down their columns. All 0 if its types and
 * its last operand do not fit together. */
struct product_shape {
    unsigned rows, inner, columns;
};
struct product_shape product_shape(Value call);

/* A form's operands for a call, up to OPERANDS_END. */
struct form_operands form_operands(const struct form_operands *, Value call);

/* Whether the row has a form in SPIR-V for the call's overload. */
bool has_spirv_form(const struct operation *, Value call);
