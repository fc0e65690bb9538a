/* The numbers of DXIL's operations, and of the constants that choose among their variants. */
#pragma once

enum dx_opcode {
    NO_DX_OPCODE,
#define OP(name, opcode, ...) OP_##name = opcode,
#include "model/dx_opcodes.def"
#undef OP
    DX_OPCODE_LIMIT, /* The rows are in order. */
};

enum { DX_SUM, DX_PRODUCT, DX_MINIMUM, DX_MAXIMUM };
enum { DX_SIGNED, DX_UNSIGNED };
enum { DX_AND, DX_OR, DX_XOR };
enum { DX_SYNC_GROUP = 1, DX_FENCE_DEVICE = 2, DX_FENCE_GROUP = 4, DX_FENCE_SHARED = 8 };
