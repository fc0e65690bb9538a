/* Makes arrays of the vectors in variables, and of those that are indexed by a variable.
 * Needs nothing. Leaves each load and store with its type, for LLVM's scalarizer. `dxil-lower` does
 * without it, since `dxil-flatten-arrays` takes whole shaders from any types. */
#include "common/memory/retyping.h"
#include "dxil/passes.h"

/* Where the data layout gives three lanes the room of four, the array has four elements. */
static Type as_arrays(struct pass *p, Type type)
{
    if (is_array(type))
        return LLVMArrayType2(as_arrays(p, member_type(type, 0)), member_count(type));
    uint64_t lane_size = is_vector(type) ? size_of(p->module, scalar_of(type)) : 0;
    if (!lane_size || scalar_bits(type) != 8 * lane_size)
        return type;
    return LLVMArrayType2(scalar_of(type), size_of(p->module, type) / lane_size);
}

/* A GEP that steps by a part of the variable starts with a 0 for each array around that part. */
static void index_whole_variable(struct pass *p, Value gep, Value variable)
{
    Type step = as_arrays(p, LLVMGetGEPSourceElementType(gep));
    Values indices = {0};
    Type part = variable_type(variable);
    for (; part != step && is_array(part); part = member_type(part, 0))
        PUSH(p->arena, indices, u32(p, 0));
    if (part != step || (!indices.count && step == LLVMGetGEPSourceElementType(gep)))
        return;
    for (unsigned i = 1; i < operand_count(gep); i++)
        PUSH(p->arena, indices, operand(gep, i));
    if (LLVMIsAInstruction(gep))
        build_before(p, gep);
    replace_gep(p, gep, variable_type(variable), variable, indices.at, indices.count);
}

static void scalarize_variable(struct pass *p, Value variable)
{
    Type type = as_arrays(p, variable_type(variable));
    if (type != variable_type(variable) &&
        !retype_variable(p, variable, type,
                         LLVMIsAAllocaInst(variable) ? ".scalarize" : ".scalarized"))
        return;
    Values users = users_of(p->arena, variable);
    Values geps = {0};
    EACH (user, users)
        if (is_plain_gep(p, *user) && derived_from(*user) == variable)
            PUSH(p->arena, geps, *user);
    EACH (gep, geps)
        index_whole_variable(p, *gep, variable);
}

static Value lanes_in_array(struct pass *p, Value function, Value vector)
{
    Type type = LLVMTypeOf(vector);
    Type array = LLVMArrayType2(memory_type(p, scalar_of(type)), lane_count(type));
    Value variable = new_variable(p, function, array);
    for (unsigned i = 0; i < lane_count(type); i++) {
        Value scalar = LLVMBuildExtractElement(p->builder, vector, integer(p->i64, i), "");
        scalar = integer_width(type) == 1 ? resize(p, scalar, p->i32) : scalar;
        store(p, scalar, element_pointer(p, array, variable, u32(p, i)));
    }
    return variable;
}

static Value load_lane(struct pass *p, Value variable, Value index, Type scalar)
{
    Type array = variable_type(variable);
    Value value = load(p, member_type(array, 0), element_pointer(p, array, variable, index));
    return integer_width(scalar) == 1 ? resize(p, value, scalar) : value;
}

/* A lane's number has no sign, and a GEP's index has. */
static Value lane_index(struct pass *p, Value index)
{
    return integer_width(LLVMTypeOf(index)) < 32 ? resize(p, index, p->i32) : index;
}

static Value extract_by_array(struct pass *p, struct map *arrays, Value extract)
{
    Value vector = operand(extract, 0);
    if (!map_get(arrays, vector))
        map_put(p->arena, arrays, vector, lanes_in_array(p, function_of(extract), vector));
    return load_lane(p, map_get(arrays, vector), lane_index(p, operand(extract, 1)),
                     LLVMTypeOf(extract));
}

static Value insert_by_array(struct pass *p, Value insert)
{
    Type type = LLVMTypeOf(insert);
    Value variable = lanes_in_array(p, function_of(insert), operand(insert, 0));
    Value scalar = operand(insert, 1);
    scalar = integer_width(type) == 1 ? resize(p, scalar, p->i32) : scalar;
    Value index = lane_index(p, operand(insert, 2));
    store(p, scalar, element_pointer(p, variable_type(variable), variable, index));
    Value vector = LLVMGetPoison(type);
    for (unsigned i = 0; LLVMGetFirstUse(insert) && i < lane_count(type); i++) {
        scalar = load_lane(p, variable, u32(p, i), scalar_of(type));
        vector = LLVMBuildInsertElement(p->builder, vector, scalar, u32(p, i), "");
    }
    return vector;
}

static Value index_by_array(struct pass *p, struct map *arrays, Value instruction)
{
    bool inserts = LLVMIsAInsertElementInst(instruction);
    if ((!inserts && !LLVMIsAExtractElementInst(instruction)) ||
        LLVMIsAConstant(operand(instruction, 1 + inserts)) ||
        !scalar_bits(LLVMTypeOf(operand(instruction, 0))))
        return NULL;
    return inserts ? insert_by_array(p, instruction) : extract_by_array(p, arrays, instruction);
}

void scalarize_data(struct pass *p)
{
    Values variables = arrays_of_numbers(p);
    if (p->stopped)
        return;
    EACH (variable, variables)
        scalarize_variable(p, *variable);
    EACH_FUNCTION (function, p->module) {
        EACH_BLOCK (block, function) {
            struct map arrays = {0}; /* From a vector to its copy. */
            EACH_IN_BLOCK (instruction, block)
                REWRITE(p, instruction, index_by_array(p, &arrays, instruction));
        }
    }
}
