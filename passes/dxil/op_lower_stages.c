/* The part of `dxil-op-lower` that reads a stage's inputs and writes its outputs. */
#include "common/base/address.h"
#include "dxil/op_lower.h"
#include "dxil/program/signature.h"
#include "model/source.h"

/* The operands of the operations for a row's lanes. A store has its value before the vertex. */
struct row_access {
    enum dx_opcode opcode;
    Value element, row, first_column, vertex;
};

static Value access_lanes(struct pass *p, struct lowering *l, const struct row_access *a, Type type,
                          Value stored)
{
    Value result = LLVMGetPoison(type);
    for (unsigned i = 0; i < lane_count(type); i++) {
        Value part =
            call_dx_op(p, l, a->opcode, scalar_of(type),
                       LIST(a->element, a->row, with_constant(p, LLVMAdd, a->first_column, i),
                            stored ? defined_lane(p, stored, i) : a->vertex, a->vertex));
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
    const struct row_access access = {stored ? OP_STORE_OUTPUT : OP_LOAD_INPUT, operand(call, 1),
                                      operand(call, 2), operand(call, 3), operand(call, 4)};
    return access_lanes(p, l, &access, LLVMTypeOf(stored ? stored : call), stored);
}

/* A pixel shader never sees a primitive that was culled, so nothing reads SV_CullPrimitive. */
static Value read_system_value(struct pass *p, struct lowering *l, const struct stage_access *a)
{
    Value lanes[4];
    enum dx_opcode reader = reader_of(a->element);
    if (!reader)
        return LLVMConstNull(a->type);
    for (unsigned i = 0; i < lane_count(a->type); i++)
        if (!(lanes[i] = call_dx_op(p, l, reader, scalar_of(a->type), LIST(u32(p, i)))))
            return NULL;
    return from_lanes(p, a->type, lanes);
}

static Value access_narrow_lanes(struct pass *p, struct lowering *l, const struct row_access *row,
                                 const struct stage_access *a)
{
    Value lanes[4];
    Type wide = a->type;
    Type narrow = with_lanes_of(wide, is_float(wide) ? p->f16 : p->i16);
    for (unsigned i = 0; a->stored && i < lane_count(wide); i++)
        lanes[i] = convert(p, is_float(wide) ? LLVMFPTrunc : LLVMTrunc,
                           defined_lane(p, a->stored, i), scalar_of(narrow));
    Value result = access_lanes(p, l, row, narrow, a->stored ? from_lanes(p, narrow, lanes) : NULL);
    if (!result || a->stored)
        return result;
    LLVMOpcode extension = a->element->component == COMPONENT_I32 ? LLVMSExt : LLVMZExt;
    for (unsigned i = 0; i < lane_count(wide); i++)
        lanes[i] =
            convert(p, is_float(wide) ? LLVMFPExt : extension, lane(p, result, i), scalar_of(wide));
    return from_lanes(p, wide, lanes);
}

static Value vertex_for(struct pass *p, const struct stage_access *a, Value call)
{
    if (!a->vertex || a->stored || !is_constant_int(a->vertex))
        return a->vertex;
    const struct stage_properties properties =
        stage_properties(&(struct faults){.arena = p->arena}, function_of(call));
    bool is_output = point_row(a->element->point)->is_output;
    return without_stray_constant(call, a->vertex,
                                  is_output ? properties.output_points : properties.input_vertices);
}

Value lower_stage_access(struct pass *p, struct lowering *l, Value call)
{
    const struct stage_access a = stage_access(&l->signature, call);
    if (!a.element)
        return report(p, call, BAD_STAGE_ACCESS);
    if (reader_of(a.element) || interpretation_of(a.element) == AS_OPERATION)
        return read_system_value(p, l, &a);
    const struct row_access row = {operation_of(call)->dxil.opcode,
                                   u32(p, packed_position(&l->signature, a.element)), a.row,
                                   integer(p->i8, a.first_lane), vertex_for(p, &a, call)};
    return a.element->is_min16 && module_option(p->arena, p->module, MINIMUM_PRECISION)
               ? access_narrow_lanes(p, l, &row, &a)
               : access_lanes(p, l, &row, a.type, a.stored);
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
        if (u32(p, packed_position(&l->signature, e)) == operands[0] &&
            interpretation_of(e) < AS_SHADOW && evaluation_problem(e, call))
            return report(p, call, "%s", evaluation_problem(e, call));
    Value result = call_dx_op(p, l, opcode, LLVMTypeOf(load), operands, COUNT(operands));
    return result && widened ? convert(p, opcode_of(widened), result, LLVMTypeOf(call)) : result;
}

Value lower_stream(struct pass *p, struct lowering *l, Value call)
{
    Value stream = operand(call, 0);
    if (!is_constant_int(stream) || constant_u32(stream) >= MAX_STREAMS)
        return report(p, call, "a stream must be named by a constant from 0 to 3");
    return call_dx_op(p, l, operation_of(call)->dxil.opcode, NULL, LIST(stream));
}

static Value lower_indices(struct pass *p, struct lowering *l, Value call)
{
    Value indices = operand(call, 0);
    unsigned count = lane_count(LLVMTypeOf(indices));
    const struct stage_properties properties =
        stage_properties(&(struct faults){.arena = p->arena}, function_of(call));
    if (count != vertices_of_topology(properties.topology) || !LLVMIsNull(operand(call, 2)))
        return report(p, call,
                      "DXIL writes all the indices of a primitive at once; assign them "
                      "as one vector");
    Value operands[] = {operand(call, 1), u32(p, 0), u32(p, 0), u32(p, 0)};
    for (unsigned i = 0; i < count; i++)
        operands[1 + i] = defined_lane(p, indices, i);
    return call_dx_op(p, l, OP_EMIT_INDICES, NULL, operands, COUNT(operands));
}

/* The operation's result takes the place of the variable, so it stands at the very start. */
static Value receive_payload(struct pass *p, struct lowering *l, Value variable)
{
    build_at_start(p, function_of(variable));
    Value payload = call_dx_op(p, l, OP_MESH_PAYLOAD, variable_type(variable), NULL, 0);
    if (payload)
        LLVMReplaceAllUsesWith(variable, payload);
    return payload;
}

Value lower_mesh_operation(struct pass *p, struct lowering *l, Value call)
{
    if (operation_of(call)->dxil.opcode == OP_EMIT_INDICES)
        return lower_indices(p, l, call);
    Values operands = operands_of(p->arena, call);
    Value variable = operands.at[operands.count - 1];
    Type type = variable_type(variable);
    bool is_dispatch = is_shader_call(call, "mesh.dispatch");
    if (opcode_called(variable) == OP_MESH_PAYLOAD)
        return variable;
    if (!has_overload(dx_op_numbered(OP_DISPATCH_MESH), type) ||
        dx_type(p, T_POINTER, type) != LLVMTypeOf(variable) ||
        (!is_dispatch && !LLVMIsAAllocaInst(variable)))
        return report(p, call, "a payload must be a variable of a named struct; run 'dxil-lower'");
    return is_dispatch ? call_dx_op(p, l, OP_DISPATCH_MESH, type, operands.at, operands.count)
                       : receive_payload(p, l, variable);
}
