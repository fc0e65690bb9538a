/* The part of `dxil-op-lower` that reads a stage's inputs and writes its outputs. */
#include "dxil/op_lower.h"
#include "dxil/program/signature.h"

/* `first` holds the element, the row, the first column and the vertex. */
static Value access_lanes(struct pass *p, struct lowering *l, Value call, Value stored,
                          const Value first[4])
{
    Type type = LLVMTypeOf(stored ? stored : call);
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned i = 0; i < lane_count(type); i++) {
        Value last = stored ? defined_lane(p, stored, i) : first[3];
        lanes[i] =
            call_dx_op(p, l, stored ? OP_STORE_OUTPUT : OP_LOAD_INPUT, scalar_of(type),
                       LIST(first[0], first[1], with_constant(p, LLVMAdd, first[2], i), last));
        if (!lanes[i])
            return NULL;
    }
    return stored ? call : from_lanes(p, type, lanes);
}

Value lower_numbered_access(struct pass *p, struct lowering *l, Value call)
{
    return access_lanes(p, l, call, is_void(LLVMTypeOf(call)) ? operand(call, 5) : NULL,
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
    return access_lanes(p, l, call, stored,
                        (Value[]){u32(p, packed_position(signature, e)), operand(call, 1),
                                  integer(p->i8, 0), NULL});
}
