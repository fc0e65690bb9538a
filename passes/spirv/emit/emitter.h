/* What the parts of the emitter share.
 *
 * Each instruction of the IR has a slot for its words. Those that only move lanes, and pointers and
 * handles, are written when something needs them, so a chain of insertions becomes one instruction
 * or none. Whatever has no effects is written once and shared by all that it dominates. */
#pragma once

#include "model/operations.h"
#include "model/resources.h"
#include "model/signature.h"
#include "spirv/emit/module.h"
#include "support/build.h"

/* A block. One dominates another if its range of numbers holds the other's. */
struct label {
    Id id;
    unsigned first, last;
    struct slot *end; /* Just before its merge instruction and its branch. */
};

struct slot {
    Code code;
    const struct label *block;
    size_t position;
};

/* Integers are unsigned, but for those that come straight from memory that declares them signed. */
struct number {
    Id id;
    Type type;
    bool is_signed;
};

struct matrix {
    Id id;
    Type column;
    unsigned columns;
};

/* What stands for a value of the IR: a number, or until one is needed, what holds its lanes. */
struct result {
    struct slot *slot;
    struct number number;
    struct number holder;
    struct matrix matrix;
    bool goes_by_rows;   /* Through that matrix. */
    unsigned first_lane; /* Within either. */
    Id status;           /* Of a sparse load or sample. */
};

struct emitter {
    struct pass *pass;
    struct arena *arena;
    struct spv_module *module;
    struct resources resources;
    struct stage_interface *stage; /* Of the current function; see interface.h. */
    struct map descriptors[2]; /* By resource or variable: reached by member, and as flat views. */
    struct map globals;        /* The IDs of constants and variables, by what they stand for. */
    struct map non_uniform;    /* The IDs that are decorated so. */
    struct map exact;          /* Likewise, with NoContraction. */
    bool orders_device_memory; /* It has a barrier for that, so device addresses are coherent. */

    /* The rest is of one function. */
    Value function;
    Id function_id;
    struct map results, labels, numbered, lane_sources;
    VEC(struct slot *) slots;
    struct slot *slot; /* Where words go now. */
    unsigned writes;   /* Counts the places where memory may have changed. */
    Code interface;
    struct map is_in_interface;
    bool keeps_special_floats;
    bool is_precise; /* The current instruction is. */
};

/* Gives the result of an instruction, or 0 if it has none or has recorded it in another form. */
typedef Id instruction_emitter(struct emitter *, Value instruction);

/* In code.c. */
Id emit(struct emitter *, SpvOp, Id type, const uint32_t *operands, size_t count);
void emit_statement(struct emitter *, SpvOp, const uint32_t *operands, size_t count);
Id emit_pure(struct emitter *, SpvOp, Id type, const uint32_t *operands, size_t count);
Id emit_with_word(struct emitter *, SpvOp, Id left, uint32_t right); /* Pure, and of 32 bits. */
Id emit_arithmetic(struct emitter *, SpvOp, Id type, const uint32_t *operands, size_t count);
/* Shared only until the block ends or memory is written. */
Id emit_in_block(struct emitter *, SpvOp, Id type, const uint32_t *operands, size_t count);
Id emit_shared_load(struct emitter *, Id type, Id pointer, bool is_read_only);
struct result *result_of(struct emitter *, Value);
Id type_of(struct emitter *, Type);

/* Declares one, or gives what was declared for `key`. Either way the entry point lists it. */
Id known_variable(struct emitter *, const void *key, SpvStorageClass);
Id new_global_variable(struct emitter *, const void *key, SpvStorageClass, Id pointee,
                       Id initializer, const char *name);
void add_mode(struct emitter *, SpvExecutionMode);

/* In values.c. */
struct number number_of(struct emitter *, Value);
Id with_sign(struct emitter *, struct number, bool is_signed);
Id value_with_sign(struct emitter *, Value, bool is_signed);
Id value_of(struct emitter *, Value);
Id operand_of(struct emitter *, Value instruction, unsigned position); /* With either sign. */
Id constant_of(struct emitter *, Value, bool is_signed);

/* In vectors.c. A lane is a constant, a scalar, a vector's lane or a matrix's. */
struct lane {
    Value constant;
    struct number holder;
    struct matrix matrix;
    unsigned column, index;
};
struct lane lane_of(struct emitter *, Value, unsigned index);
struct number gather_lanes(struct emitter *, Type scalar, const struct lane *, unsigned count);
struct number first_lanes(struct emitter *, Value, unsigned count);
bool are_one_vector(const struct lane *, unsigned count);
bool is_splat(struct emitter *, Value);

/* In matrices.c. The lanes go down the columns. */
Id matrix_type(struct emitter *, Type column, unsigned columns);
struct matrix transposed(struct emitter *, struct matrix);
struct matrix gather_matrix(struct emitter *, Type scalar, const struct lane *, unsigned rows,
                            unsigned columns);
instruction_emitter emit_matrix_product;

/* In arithmetic.c, memory.c, calls.c, images.c and interface.c. */
instruction_emitter emit_binary, emit_negation, emit_comparison, emit_conversion, emit_select,
    emit_varying_lane;
instruction_emitter emit_load, emit_store, emit_atomic, emit_exchanged, emit_variable;
instruction_emitter emit_call;
instruction_emitter emit_texture_call, emit_texel_access, emit_size_query, emit_status;
instruction_emitter emit_stage_access, emit_interpolation, emit_built_in, emit_numbered_built_in;
instruction_emitter emit_stream_call, emit_mesh_call;
Id built_in_variable(struct emitter *, SpvBuiltIn, Type, SpvStorageClass);
Id load_built_in(struct emitter *, SpvBuiltIn, Id type); /* Of any type, outside pixel shaders. */

/* In functions.c and entry_points.c. */
void emit_function(struct emitter *, Id own_id);
void declare_entry_point(struct emitter *);
void declare_export(struct emitter *);
Value begin_interlock(struct emitter *); /* Gives the instruction where it does; or null. */
