/* The notation in which tables give the result and the operands of an operation. */
#pragma once

#include "support/ir.h"

/* A list of these starts with the result, and ends with T_END. */
enum value_type {
    T_END,
    T_VOID,
    /* One scalar. */
    T_I1,
    T_I8,
    T_I16,
    T_I32,
    T_I64,
    T_F16,
    T_F32,
    T_F64,
    T_TWO_SINGLES,
    /* The overload, which is a scalar or a vector; its scalar; and other scalars in its shape. */
    T_SAME,
    T_SCALAR,
    T_BOOLS,
    T_WORDS,
    T_SINGLES,
    T_DOUBLES,
    /* Any type of a sort. */
    T_ANY,
    T_INTEGERS,
    T_FLOATS,
    T_NUMBERS,
    T_STRUCT,
    T_POINTER,
    T_HANDLE,
    T_REST, /* Any number of further operands. */
    /* The operands of textures. A mip is the sample in a multisampled texture. */
    T_TEXTURE,
    T_MS_TEXTURE,
    T_SAMPLER,
    T_COORDINATES,
    T_TEXEL,
    T_OFFSET,
    T_BIAS,
    T_LEVEL,
    T_MIP,
    T_DDX,
    T_DDY,
    T_REFERENCE,
    T_CLAMP,
    T_CHANNEL,
    T_VALUE, /* Up to four numbers. */
    /* The structs of DXIL. */
    T_DX_HANDLE,
    T_DX_LOADED,
    T_DX_ROW,
    T_DX_DIMENSIONS,
    T_DX_RANGE,
    T_DX_PROPERTIES,
    T_DX_HALVES,
    T_DX_CARRY,
    T_DX_TWO_WORDS,
    T_DX_FOUR_WORDS,
    T_DX_SAMPLE_POSITION,
    VALUE_TYPE_COUNT,
};

#define TYPES(...) ((const enum value_type[]){__VA_ARGS__, T_END})
#define TWO(type) type, type
#define THREE(type) type, type, type
#define FOUR(type) type, type, type, type

/* Sets of scalar types. */
enum scalar_types {
    OF_I1 = 1 << T_I1,
    OF_I8 = 1 << T_I8,
    OF_I16 = 1 << T_I16,
    OF_I32 = 1 << T_I32,
    OF_I64 = 1 << T_I64,
    OF_F16 = 1 << T_F16,
    OF_F32 = 1 << T_F32,
    OF_F64 = 1 << T_F64,
    OF_ODD_INTEGERS = OF_F64 << 1,     /* Of any other width. */
    NO_VECTORS = OF_ODD_INTEGERS << 1, /* Among an operation's overloads. */
    OF_SHORT_FLOATS = OF_F16 | OF_F32,
    OF_FLOATS = OF_SHORT_FLOATS | OF_F64,
    OF_INTEGERS = OF_I16 | OF_I32 | OF_I64,
    OF_NUMBERS = OF_FLOATS | OF_INTEGERS,
    OF_TEXELS = OF_SHORT_FLOATS | OF_I16 | OF_I32,
    OF_ALL_INTEGERS = OF_I1 | OF_I8 | OF_INTEGERS | OF_ODD_INTEGERS,
    OF_INDICES = OF_ALL_INTEGERS | NO_VECTORS,
    OF_ALL = OF_FLOATS | OF_ALL_INTEGERS,
};

/* Whether a scalar, or a vector's lanes, are of a type in the set. */
bool is_among(Type, unsigned scalar_types);

unsigned operands_in(const enum value_type *types);

/* Which operand is the first to have that type in the list; -1 if none has. */
int position_in(const enum value_type *types, enum value_type);

/* The type of a call's first operand that the list gives as T_SAME, else of such a result; or null.
 */
Type overload_in(const enum value_type *types, Value call);

/* Whether a call has the types of the list, with an overload from the set if the list has one. */
bool has_types(Value call, const enum value_type *types, unsigned overloads);
