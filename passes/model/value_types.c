#include "model/value_types.h"

#include "model/handle_type.h"

static unsigned set_of(Type type)
{
    static const unsigned integers[] = {
        [1] = OF_I1, [8] = OF_I8, [16] = OF_I16, [32] = OF_I32, [64] = OF_I64};
    unsigned bits = scalar_bits(type);
    if (!bits)
        return 0;
    if (is_float(type))
        return OF_F16 << bits / 32;
    return bits < COUNT(integers) && integers[bits] ? integers[bits] : OF_ODD_INTEGERS;
}

bool is_among(Type type, unsigned scalar_types)
{
    return set_of(type) & scalar_types;
}

unsigned operands_in(const enum value_type *types)
{
    unsigned count = 0;
    while (types[1 + count])
        count++;
    return count;
}

int position_in(const enum value_type *types, enum value_type wanted)
{
    for (int i = 0; types[1 + i]; i++)
        if (types[1 + i] == wanted)
            return i;
    return -1;
}

Type overload_in(const enum value_type *types, Value call)
{
    int position = position_in(types, T_SAME);
    if (position >= 0)
        return LLVMTypeOf(operand(call, (unsigned)position));
    return *types == T_SAME ? LLVMTypeOf(call) : NULL;
}

enum shape { ONE_LANE = 1, TWO_LANES, FOUR_LANES_AT_MOST, LANES_OF_OVERLOAD, ANY_LANES };

static const struct numbers {
    unsigned scalars;
    enum shape shape;
} numbers[VALUE_TYPE_COUNT] = {
    [T_I1] = {OF_I1, ONE_LANE},
    [T_I8] = {OF_I8, ONE_LANE},
    [T_I16] = {OF_I16, ONE_LANE},
    [T_I32] = {OF_I32, ONE_LANE},
    [T_I64] = {OF_I64, ONE_LANE},
    [T_F16] = {OF_F16, ONE_LANE},
    [T_F32] = {OF_F32, ONE_LANE},
    [T_F64] = {OF_F64, ONE_LANE},
    [T_TWO_SINGLES] = {OF_F32, TWO_LANES},
    [T_BOOLS] = {OF_I1, LANES_OF_OVERLOAD},
    [T_WORDS] = {OF_I32, LANES_OF_OVERLOAD},
    [T_SINGLES] = {OF_F32, LANES_OF_OVERLOAD},
    [T_DOUBLES] = {OF_F64, LANES_OF_OVERLOAD},
    [T_INTEGERS] = {OF_ALL_INTEGERS, ANY_LANES},
    [T_FLOATS] = {OF_FLOATS, ANY_LANES},
    [T_NUMBERS] = {OF_ALL, ANY_LANES},
    [T_COORDINATES] = {OF_F32, FOUR_LANES_AT_MOST},
    [T_TEXEL] = {OF_I32, FOUR_LANES_AT_MOST},
    [T_OFFSET] = {OF_I32, FOUR_LANES_AT_MOST},
    [T_BIAS] = {OF_F32, ONE_LANE},
    [T_LEVEL] = {OF_F32, ONE_LANE},
    [T_MIP] = {OF_I32, ONE_LANE},
    [T_DDX] = {OF_F32, FOUR_LANES_AT_MOST},
    [T_DDY] = {OF_F32, FOUR_LANES_AT_MOST},
    [T_REFERENCE] = {OF_F32, ONE_LANE},
    [T_CLAMP] = {OF_F32, ONE_LANE},
    [T_CHANNEL] = {OF_I32, ONE_LANE},
    [T_VALUE] = {OF_ALL, FOUR_LANES_AT_MOST},
};

static bool has_shape(Type type, enum shape shape, Type overload)
{
    if (shape == ONE_LANE)
        return !is_vector(type);
    if (shape == TWO_LANES)
        return lane_count(type) == 2;
    if (shape == LANES_OF_OVERLOAD)
        return type == with_lanes_of(overload, scalar_of(type));
    return shape == ANY_LANES || lane_count(type) <= 4;
}

static bool fits(Type type, enum value_type wanted, Type overload)
{
    switch (wanted) {
    case T_ANY:
        return true;
    case T_VOID:
        return is_void(type);
    case T_SAME:
        return type == overload;
    case T_SCALAR:
        return type == scalar_of(overload);
    case T_STRUCT:
        return is_kind(type, LLVMStructTypeKind);
    case T_POINTER:
        return is_pointer(type);
    case T_HANDLE:
    case T_TEXTURE:
    case T_MS_TEXTURE:
    case T_SAMPLER:
        return is_handle(type);
    default:
        return is_among(type, numbers[wanted].scalars) &&
               has_shape(type, numbers[wanted].shape, overload);
    }
}

bool has_types(Value call, const enum value_type *types, unsigned overloads)
{
    unsigned count = operands_in(types);
    if (types[count] == T_REST ? operand_count(call) + 1 < count : operand_count(call) != count)
        return false;
    Type overload = overload_in(types, call);
    if (overload &&
        (!is_among(overload, overloads) || (overloads & NO_VECTORS && is_vector(overload))))
        return false;
    for (unsigned i = 0; types[i] && types[i] != T_REST; i++)
        if (!fits(LLVMTypeOf(i ? operand(call, i - 1) : call), types[i], overload))
            return false;
    return true;
}
