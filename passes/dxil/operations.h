/* DXIL's operations: what each allows, and how one is declared. */
#pragma once

#include "dxil/shader_model.h"

enum opcode {
#define OP(name, opcode, ...) OP_##name = opcode,
#include "dxil/operations.def"
#undef OP
};

enum { OPCODE_LIMIT = 256 };

enum stage_rule { ANY_STAGE, PIXEL_ONLY, WITH_GROUPS, WITH_QUADS, WITH_DERIVATIVES };

enum operation_traits {
    PURE = 1 << 0,
    READS = 1 << 1,
    SYNCHRONIZES = 1 << 2,
    WAVE = 1 << 3,
    WIDE_FROM_6_3 = 1 << 4, /* When its 64-bit overloads came. */
    WIDE_FROM_6_6 = 1 << 5,
};

struct operation {
    enum opcode opcode;
    const char *class, *signature, *overloads;
    unsigned first_minor;
    enum stage_rule stages;
    unsigned traits;
};

const struct operation *operation_numbered(uint64_t opcode); /* Null if there is no such row. */

bool is_operation_call(Value);
const struct operation *operation_called(Value); /* Null unless it is a call to a known one. */
enum opcode opcode_called(Value);                /* 0 in that case. */

bool has_overload(const struct operation *, Type);

/* The type that a call's overload is; null if the operation has none. */
Type overload_of(const struct operation *, Value call);

/* Null if the operation can be used so, else the reason. */
const char *operation_problem(struct arena *, const struct operation *, Type overload,
                              unsigned minor, enum stage);

Type signature_type(struct pass *, char letter, Type overload);
Type operation_type(struct pass *, const struct operation *, Type overload);
const char *operation_symbol(struct arena *, const struct operation *, Type overload);
Value declare_operation(struct pass *, const struct operation *, Type overload);
