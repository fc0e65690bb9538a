/* The part of `dxil-op-lower` that reads a stage's inputs and writes its outputs. */
#include "dxil/op_lower.h"
#include "dxil/program/signature.h"
#include "model/source.h"

/* `first` holds the element, the row, the first column and the vertex. */
static Value access_lanes(struct pass *p, struct lowering *l, Type type, Value stored,
                          const Value first[4])
{
    Value result = LLVMGetPoison(type);
    for (unsigned i = 0; i < lane_count(type); i++) {
        Value last = stored ? defined_lane(p, stored, i) : first[3];
        Value part =
            call_dx_op(p, l, stored ? OP_STORE_OUTPUT : OP_LOAD_INPUT, scalar_of(type),
                       LIST(first[0], first[1], with_constant(p, LLVMAdd, first[2], i), last));
        if (!part)
            return NULL;
        result = stored || !is_vector(type)
                     ? part
                     : LLVMBuildInsertElement(p->builder, result, part, u32(p, i), "");
    }
    return result;
}

Value lower_numbered_access(struct pass *p, struct lowering *l, Value call)
{
    Value stored = is_void(LLVMTypeOf(call)) ? operand(call, 5) : NULL;
    return access_lanes(p, l, LLVMTypeOf(stored ? stored : call), stored,
                        operands_of(p->arena, call).at + 1);
}

Value lower_stage_access(struct pass *p, struct lowering *l, Value call)
{
    const struct signature *signature = &l->signature;
    const struct element *e = element_accessed(signature, call);
    Value stored = is_void(LLVMTypeOf(call)) ? operand(call, 2) : NULL;
    if (!e)
        return report(p, call, BAD_STAGE_ACCESS);
    if (reader_of(e))
        return call_dx_op(p, l, reader_of(e), p->i32, NULL, 0);
    const Value first[] = {u32(p, packed_position(signature, e)), operand(call, 1),
                           integer(p->i8, 0), NULL};
    if (!e->is_min16 || !module_option(p->arena, p->module, MINIMUM_PRECISION))
        return access_lanes(p, l, LLVMTypeOf(stored ? stored : call), stored, first);
    Type wide = LLVMTypeOf(stored ? stored : call);
    Type narrow = with_lanes_of(wide, is_float(wide) ? p->f16 : p->i16);
    Value *lanes = NEW(p->arena, Value, lane_count(wide));
    for (unsigned i = 0; stored && i < lane_count(wide); i++)
        lanes[i] = convert(p, is_float(wide) ? LLVMFPTrunc : LLVMTrunc, defined_lane(p, stored, i),
                           scalar_of(narrow));
    Value result = access_lanes(p, l, narrow, stored ? from_lanes(p, narrow, lanes) : NULL, first);
    LLVMOpcode extension = e->component == COMPONENT_I32 ? LLVMSExt : LLVMZExt;
    for (unsigned i = 0; result && !stored && i < lane_count(wide); i++)
        lanes[i] =
            convert(p, is_float(wide) ? LLVMFPExt : extension, lane(p, result, i), scalar_of(wide));
    return result && !stored ? from_lanes(p, wide, lanes) : result;
}

/* The load of the input has been lowered already. */
Value lower_evaluation(struct pass *p, struct lowering *l, Value call)
{
    enum dx_opcode opcode = operation_of(call)->dxil.opcode;
    Value widened = LLVMIsACastInst(operand(call, 0));
    Value load = widened ? operand(widened, 0) : operand(call, 0);
    if (opcode_called(load) != OP_LOAD_INPUT)
        return report(p, call, BAD_EVALUATION);
    Value operands[5] = {operand(load, 1), operand(load, 2), operand(load, 3)};
    for (unsigned i = 0;
         operand_count(call) > 1 && i < MIN(lane_count(LLVMTypeOf(operand(call, 1))), 2); i++)
        operands[3 + i] = defined_lane(p, operand(call, 1), i);
    EACH (e, l->signature.inputs)
        if (u32(p, packed_position(&l->signature, e)) == operands[0] && !reader_of(e) &&
            evaluation_problem(e, call))
            return report(p, call, "%s", evaluation_problem(e, call));
    Value result = call_dx_op(p, l, opcode, LLVMTypeOf(load), operands, COUNT(operands));
    return result && widened ? convert(p, opcode_of(widened), result, LLVMTypeOf(call)) : result;
}
