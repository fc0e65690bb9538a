/* Constants. All are written once, for the whole module. */
#include "dxil/container/bitcode.h"
#include "dxil/container/library.h"

enum constant_code {
    SET_TYPE = 1,
    CONSTANT_NULL,
    CONSTANT_UNDEF,
    CONSTANT_INTEGER,
    CONSTANT_FLOAT = 6,
    CONSTANT_AGGREGATE,
    CONSTANT_CAST = 11,
    CONSTANT_DATA = 22
};

void number_value(struct bitcode *b, Value value)
{
    type_id_of(b, value);
    set_number(b, &b->value_ids, value, b->values.count);
    PUSH(b->pass->arena, b->values, value);
}

/* Those that are written as constants of their own. LLVM 3.7 has no packed arrays of halves. */
static unsigned separate_members(Value constant)
{
    Type type = LLVMTypeOf(constant);
    bool has_halves =
        LLVMIsAConstantDataArray(constant) && is_kind(member_type(type, 0), LLVMHalfTypeKind);
    if (is_vector(type))
        return LLVMIsUndef(constant) || LLVMIsNull(constant) ? 0 : lane_count(type);
    bool has_members =
        LLVMIsAConstantStruct(constant) || LLVMIsAConstantArray(constant) || has_halves;
    return has_members ? (unsigned)member_count(type) : 0;
}

void number_constant(struct bitcode *b, Value constant)
{
    if (map_get(&b->value_ids, constant))
        return;
    for (unsigned i = 0; i < separate_members(constant); i++)
        number_constant(b, LLVMGetAggregateElement(constant, i));
    number_value(b, constant);
}

static enum constant_code put_constant(struct bitcode *b, Value constant)
{
    enum { BITCAST = 11 };
    Value handles =
        LLVMIsAGlobalVariable(constant) ? handles_behind(b->pass->arena, constant) : NULL;
    if (handles) {
        put(&b->bits, BITCAST);
        put(&b->bits, type_id_of(b, handles));
        put(&b->bits, number_in(&b->value_ids, handles));
        return CONSTANT_CAST;
    }
    /* Outside libraries, a resource's symbol is only an `undef` that gives its type. */
    if (LLVMIsUndef(constant) || LLVMIsAGlobalVariable(constant))
        return CONSTANT_UNDEF;
    if (LLVMIsNull(constant))
        return CONSTANT_NULL;
    if (is_constant_int(constant) && !is_vector(LLVMTypeOf(constant))) {
        put_signed(&b->bits, LLVMConstIntGetSExtValue(constant));
        return CONSTANT_INTEGER;
    }
    if (LLVMIsAConstantFP(constant) && !is_vector(LLVMTypeOf(constant)) &&
        scalar_bits(LLVMTypeOf(constant))) {
        put(&b->bits, constant_bits(constant));
        return CONSTANT_FLOAT;
    }
    if (LLVMIsAConstantDataArray(constant) && !separate_members(constant)) {
        for (unsigned i = 0; i < member_count(LLVMTypeOf(constant)); i++)
            put(&b->bits, constant_bits(LLVMGetAggregateElement(constant, i)));
        return CONSTANT_DATA;
    }
    if (!separate_members(constant))
        fail(b->pass, NULL, "DXIL has no such constant of type %s",
             type_text(b->pass->arena, LLVMTypeOf(constant)));
    for (unsigned i = 0; i < separate_members(constant); i++)
        put(&b->bits, number_in(&b->value_ids, LLVMGetAggregateElement(constant, i)));
    return CONSTANT_AGGREGATE;
}

void write_constants(struct bitcode *b, size_t first)
{
    struct open_block block = enter_block(&b->bits, CONSTANT_BLOCK);
    for (size_t i = first; i < b->values.count; i++) {
        Value constant = b->values.at[i];
        if (i == first || type_id_of(b, constant) != type_id_of(b, b->values.at[i - 1]))
            RECORD(&b->bits, SET_TYPE, type_id_of(b, constant));
        end_record(&b->bits, put_constant(b, constant));
    }
    exit_block(&b->bits, block);
}
