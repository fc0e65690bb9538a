/* The part of `dxil-op-lower` for rays. What a shader is given becomes a pointer parameter, and
 * what it hands on a local variable. */
#include "common/flow/last_calls.h"
#include "dxil/op_lower.h"
#include "model/operations.h"
#include "model/parameters.h"
#include "model/ray_calls.h"

static void move_body(Value to, Value from)
{
    EACH_BLOCK (block, from) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(to, block);
    }
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(from, &count);
    for (unsigned i = 0; i < count; i++)
        LLVMGlobalSetMetadata(to, LLVMValueMetadataEntriesGetKind(entries, i),
                              LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
}

static void give_parameters(struct pass *p, Value old, const struct ray_parameters *given)
{
    Type pointer = LLVMPointerTypeInContext(p->context, 0);
    Value fresh = LLVMAddFunction(
        p->module, "",
        LLVMFunctionType(p->void_type, (Type[]){pointer, pointer}, given->count, false));
    ir_take_name(fresh, old);
    ir_copy_attributes(fresh, old);
    move_body(fresh, old);
    for (unsigned i = 0; i < given->count; i++)
        state_pointee(p, fresh, i, given->at[i].type);
    LLVMReplaceAllUsesWith(old, fresh);
    LLVMDeleteFunction(old);
}

void give_ray_parameters(struct pass *p)
{
    EACH_FUNCTION (function, p->module) {
        if (!is_entry_point(function) || LLVMCountParams(function))
            continue;
        struct ray_parameters given = ray_parameters_of(p->arena, function);
        const char *problem = given.count ? ray_entry_problem(p->arena, function) : NULL;
        if (problem)
            fail(p, function, "%s; see docs/rays.md", problem);
        else if (given.count)
            give_parameters(p, function, &given);
    }
}

static Value pointer_to_data(struct pass *p, struct lowering *l, struct ray_data data)
{
    Value function = function_of(l->place);
    struct ray_parameters given = ray_parameters_of(p->arena, function);
    for (unsigned i = 0; i < MIN(given.count, LLVMCountParams(function)); i++)
        if (given.at[i].position == data.position)
            return LLVMGetParam(function, i);
    if (!map_get(&l->ray_variables, number_key(data.position)))
        map_put(p->arena, &l->ray_variables, number_key(data.position),
                new_variable(p, function, data.type));
    return map_get(&l->ray_variables, number_key(data.position));
}

/* A number of minimum precision is narrower there than it is computed. */
static Value converted(struct pass *p, Value value, Type type, bool is_signed)
{
    if (LLVMTypeOf(value) == type)
        return value;
    if (!is_float(type))
        return (is_signed ? resize_signed : resize)(p, value, type);
    return convert(p, type == p->f16 ? LLVMFPTrunc : LLVMFPExt, value, type);
}

static Value lower_data_access(struct pass *p, struct lowering *l, Value call)
{
    struct ray_data data = ray_data_of(p->arena, call);
    struct ray_member member = ray_member_of(p->arena, call);
    Value base = pointer_to_data(p, l, data);
    Type scalar = scalar_of(member.type);
    bool is_signed = !member.stored && is_signed_member(data, &member);
    Value lanes[4];
    Values indices = {0};
    PUSH(p->arena, indices, u32(p, 0));
    EACH (index, member.indices)
        PUSH(p->arena, indices, *index);
    if (is_vector(member.type))
        PUSH(p->arena, indices, NULL);
    for (unsigned i = 0; i < lane_count(member.type); i++) {
        if (is_vector(member.type))
            indices.at[indices.count - 1] = u32(p, i);
        Value pointer = ir_build_gep(p->builder, data.type, base, indices.at, indices.count);
        Value access =
            member.stored
                ? store(p, converted(p, defined_lane(p, member.stored, i), scalar, false), pointer)
                : load(p, scalar, pointer);
        LLVMSetAlignment(access, scalar_bits(scalar) / 8);
        lanes[i] =
            member.stored ? access : converted(p, access, scalar_of(LLVMTypeOf(call)), is_signed);
    }
    return member.stored ? call : from_lanes(p, LLVMTypeOf(call), lanes);
}

Value lower_ray_call(struct pass *p, struct lowering *l, Value call)
{
    enum dx_opcode opcode = operation_of(call)->dxil.opcode;
    struct ray_data data = ray_data_of(p->arena, call);
    if (data.kind && (LLVMIsLiteralStruct(data.type) || holds_scalars_of(data.type, 1)))
        return report(p, call, "in DXIL, %s must be a named struct, and has 'i32' for a boolean",
                      ray_data_title(data.kind));
    if (!opcode)
        return lower_data_access(p, l, call);
    Value arguments[MAX_OPERANDS];
    size_t count = 0;
    if (query_of(call))
        arguments[count++] = query_of(call);
    unsigned next = (unsigned)count;
    if (operation_of(call)->usage) {
        if (!(arguments[count++] = acceleration_structure_for(p, l, call)))
            return NULL;
        next++;
    }
    for (; next < operand_count(call); next++)
        for (unsigned i = 0; i < lane_count(LLVMTypeOf(operand(call, next))); i++)
            arguments[count++] = defined_lane(p, operand(call, next), i);
    if (data.kind)
        arguments[count - 1] = pointer_to_data(p, l, data);
    return call_dx_op(p, l, opcode, data.type, arguments, count);
}

Value refuse_ray_call(struct pass *p, struct lowering *l, Value call)
{
    (void)l;
    report_once(p, call, ray_call_problem(p->arena, call));
    return NULL;
}

void end_blocks_at_last_calls(struct pass *p, Value function)
{
    Values calls = {0};
    EACH_IN_FUNCTION (call, function)
        if (dx_op_called(call) && dx_op_called(call)->traits & ENDS_SHADER)
            PUSH(p->arena, calls, call);
    end_blocks_after(p, calls, LLVMUnreachable);
}
