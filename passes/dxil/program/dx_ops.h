/* The functions `dx.op.*` of model/dx_opcodes.def: what each allows, and how one is declared. */
#pragma once

#include "dxil/program/shader_model.h"
#include "model/dx_opcodes.h"
#include "model/value_types.h"

enum dx_op_traits {
    PURE = 1 << 0,
    READS = 1 << 1,
    SYNCHRONIZES = 1 << 2,
    WAVE = 1 << 3,
    WIDE_FROM_6_3 = 1 << 4, /* When its 64-bit overloads came. */
    WIDE_FROM_6_6 = 1 << 5,
    DERIVES = 1 << 6, /* It takes derivatives. */
    HALF_FROM_6_9 = 1 << 7,
    ON_STRUCT = 1 << 8,   /* Its overload is a named struct, to which its T_POINTER points. */
    ENDS_SHADER = 1 << 9, /* Nothing runs after it. */
};

struct dx_op {
    enum dx_opcode opcode;
    const char *class;
    const enum value_type *types; /* The result, then the operands after the opcode. */
    unsigned overloads, first_minor, stages;
    unsigned traits;
};

const struct dx_op *dx_op_numbered(uint64_t opcode); /* Null if there is no such row. */

bool is_dx_op_call(Value);
const struct dx_op *dx_op_called(Value); /* Null unless it is a call to a known one. */
enum dx_opcode opcode_called(Value);     /* 0 in that case. */

bool has_overload(const struct dx_op *, Type);
unsigned first_minor_for(const struct dx_op *, Type overload);

/* The type that a call's overload is; null if the operation has none. */
Type overload_of(const struct dx_op *, Value call);

/* These give null if an operation can be used so, else the reason. */
const char *dx_stage_problem(struct arena *, unsigned stages, bool takes_derivatives,
                             unsigned minor, enum stage);
const char *dx_op_problem(struct arena *, const struct dx_op *, Type overload, unsigned minor,
                          enum stage);

Type dx_type(struct pass *, enum value_type, Type overload);
Type dx_op_type(struct pass *, const struct dx_op *, Type overload);
const char *dx_op_symbol(struct arena *, const struct dx_op *, Type overload);
Value declare_dx_op(struct pass *, const struct dx_op *, Type overload);

/* Says on a call that writes nothing that it may be merged or dropped. */
void describe_dx_op_call(Value call);
