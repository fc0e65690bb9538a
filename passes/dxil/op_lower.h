/* What the parts of `dxil-op-lower` share. */
#pragma once

#include "dxil/program/dx_ops.h"
#include "model/resources.h"
#include "model/signature.h"
#include "support/build.h"

enum { MAX_OPERANDS = 20 };

struct lowering {
    struct shader_model model;
    const struct resources *resources;
    struct signature signature;
    Value place;                              /* The instruction being lowered. */
    enum stage stage;                         /* Of its function. */
    struct map declarations[DX_OPCODE_LIMIT]; /* By overload, in the current function. */
    struct map handles;                       /* From each binding call to its DXIL handle. */
    struct map call_attributes;               /* By declaration. */
    struct map non_uniform;
    struct map ray_variables; /* By position, in the current function. */
    bool has_precise_values;
};

/* Returns what replaces the instruction, or null after an error. */
typedef Value lowering_rule(struct pass *, struct lowering *, Value instruction);

/* Calls an operation; a null or missing argument is `undef`. Null after an error. */
Value call_dx_op(struct pass *, struct lowering *, enum dx_opcode, Type overload,
                 const Value *arguments, size_t count);

/* Converts the named struct or `i32` of an operation, unless `replace_lowered` can use it as it is.
 */
Value as_result(struct pass *, Value result, Type wanted);

/* Hands each user that takes the result apart the part itself, so that no aggregate is left, and
 * erases those that were built for the instruction. Without a replacement its users get poison. */
void replace_lowered(struct pass *, Value instruction, Value replacement);

const char *operation_title(struct pass *, Value place);

/* These report at `lowering.place` what they find wrong. */
bool may_create(struct pass *, const struct lowering *, const struct dx_op *, Type overload);
bool suits_the_stage(struct pass *, const struct lowering *);
lowering_rule refuse_intrinsic;

void create_handle(struct pass *, struct lowering *, Value binding);

lowering_rule lower_typed_load, lower_typed_store, lower_raw_load, lower_raw_store, lower_row_load,
    lower_counter, lower_dimensions, lower_sample_position, lower_status, lower_atomic;

/* The DXIL handle of a call's first operand. Null after an error, as for another kind. */
lowering_rule acceleration_structure_for;

/* The error for a use whose handle does not come straight from a binding. */
Value refuse_handle(struct pass *, Value user);

/* The four values and the mask of a typed store. */
void whole_texel(struct pass *, Value, Value out[5]);

/* The last is for clang's `load.input` and `store.output`, which number the elements themselves. */
lowering_rule lower_texture_call, lower_evaluation, lower_stage_access, lower_numbered_access;

lowering_rule lower_stream, lower_mesh_operation, lower_ray_call, refuse_ray_call;
void give_ray_parameters(struct pass *);
void end_blocks_at_last_calls(struct pass *, Value function); /* Those of ENDS_SHADER. */

Value split_lane(struct pass *, Value, unsigned index);

/* To the validator, `undef` says that an operand is left out. So an undefined lane becomes 0. */
Value defined_lane(struct pass *, Value, unsigned index);
