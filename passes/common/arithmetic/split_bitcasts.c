/* Splits each bitcast between vectors where neither lane's width divides the other's. LLVM folds
 * such a one to a vector of the wrong length, so this comes before any pass of LLVM's.
 * Needs nothing. Leaves the other bitcasts to the step that legalizes vectors. */
#include "common/arithmetic/split_bitcasts.h"

#include "common/arithmetic/lower_constant_exprs.h"

/* The lanes from `first` on that make up `bits` bits, as one integer. */
static Value join_lanes(struct pass *p, Value vector, unsigned first, unsigned bits)
{
    unsigned lane_bits = scalar_bits(LLVMTypeOf(vector));
    Value joined = integer(integer_type(p->i32, bits), 0);
    for (unsigned at = 0; at < bits; at += lane_bits) {
        Value part = as_integer(p, lane(p, vector, first + at / lane_bits));
        joined =
            bit_or(p, joined, with_constant(p, LLVMShl, resize(p, part, LLVMTypeOf(joined)), at));
    }
    return joined;
}

Value split_bitcast(struct pass *p, Value cast)
{
    Value from = operand(cast, 0);
    Type type = LLVMTypeOf(cast);
    unsigned from_bits = scalar_bits(LLVMTypeOf(from));
    unsigned to_bits = scalar_bits(type);
    unsigned group = MAX(from_bits, to_bits);
    if (group % from_bits || group % to_bits)
        group = to_bits * lane_count(type);
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    Value joined = NULL;
    for (unsigned i = 0; i < lane_count(type); i++) {
        unsigned at = i * to_bits;
        if (at % group == 0)
            joined = join_lanes(p, from, at / from_bits, group);
        Value bits =
            resize(p, with_constant(p, LLVMLShr, joined, at % group), integer_type(type, to_bits));
        lanes[i] = bitcast(p, bits, scalar_of(type));
    }
    return from_lanes(p, type, lanes);
}

bool regroups_lanes(Value cast)
{
    if (opcode_of(cast) != LLVMBitCast)
        return false;
    Type from = LLVMTypeOf(operand(cast, 0));
    Type to = LLVMTypeOf(cast);
    return scalar_bits(from) && scalar_bits(to) &&
           (lane_count(from) != lane_count(to) || is_vector(from) != is_vector(to));
}

static bool is_uneven(Value cast)
{
    if (!regroups_lanes(cast))
        return false;
    unsigned from_bits = scalar_bits(LLVMTypeOf(operand(cast, 0)));
    unsigned to_bits = scalar_bits(LLVMTypeOf(cast));
    return from_bits % to_bits && to_bits % from_bits;
}

static Value split_if_uneven(struct pass *p, Value instruction)
{
    return is_uneven(instruction) ? split_bitcast(p, instruction) : NULL;
}

void split_uneven_bitcasts(struct pass *p)
{
    Values expressions = constant_exprs_in_use(p);
    Values uneven = {0};
    EACH (expression, expressions)
        if (is_uneven(*expression))
            PUSH(p->arena, uneven, *expression);
    ir_expand_constant_users(uneven.at, uneven.count);
    rewrite_instructions(p, split_if_uneven);
}
