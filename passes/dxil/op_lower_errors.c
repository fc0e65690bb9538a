/* The errors of `dxil-op-lower` that upstream's pass has too. When the pass runs alone they open
 * with upstream's words, which tests and scripts look for. */
#include "dxil/analysis.h"
#include "dxil/op_lower.h"
#include "support/names.h"

#include <ctype.h>
#include <llvm-c/DebugInfo.h>

/* Any other is named after its class. */
static const char *const upstream_names[DX_OPCODE_LIMIT] = {
    [OP_FABS] = "Abs",
    [OP_SATURATE] = "Saturate",
    [OP_IS_NAN] = "IsNaN",
    [OP_IS_INF] = "IsInf",
    [OP_IS_FINITE] = "IsFinite",
    [OP_IS_NORMAL] = "IsNormal",
    [OP_COS] = "Cos",
    [OP_SIN] = "Sin",
    [OP_TAN] = "Tan",
    [OP_ACOS] = "ACos",
    [OP_ASIN] = "ASin",
    [OP_ATAN] = "ATan",
    [OP_COSH] = "HCos",
    [OP_SINH] = "HSin",
    [OP_TANH] = "HTan",
    [OP_EXP] = "Exp2",
    [OP_FRAC] = "Frac",
    [OP_LOG] = "Log2",
    [OP_SQRT] = "Sqrt",
    [OP_RSQRT] = "RSqrt",
    [OP_ROUND_TO_EVEN] = "Round",
    [OP_FLOOR] = "Floor",
    [OP_CEIL] = "Ceil",
    [OP_TRUNC] = "Trunc",
    [OP_REVERSE_BITS] = "Rbits",
    [OP_COUNT_BITS] = "CountBits",
    [OP_FIRST_BIT_LOW] = "FirstbitLo",
    [OP_FIRST_BIT_HIGH] = "FirstbitHi",
    [OP_FIRST_BIT_SIGNED_HIGH] = "FirstbitSHi",
    [OP_FMAX] = "FMax",
    [OP_FMIN] = "FMin",
    [OP_IMAX] = "SMax",
    [OP_IMIN] = "SMin",
    [OP_UMAX] = "UMax",
    [OP_UMIN] = "UMin",
    [OP_ADD_WITH_CARRY] = "UAddc",
    [OP_FMAD] = "FMad",
    [OP_FMA] = "Fma",
    [OP_IMAD] = "IMad",
    [OP_UMAD] = "UMad",
    [OP_CBUFFER_LOAD] = "CBufferLoadLegacy",
    [OP_DDX_COARSE] = "DerivCoarseX",
    [OP_DDY_COARSE] = "DerivCoarseY",
    [OP_DDX_FINE] = "DerivFineX",
    [OP_DDY_FINE] = "DerivFineY",
    [OP_DOT4_ADD_I8] = "Dot4AddI8Packed",
    [OP_DOT4_ADD_U8] = "Dot4AddU8Packed",
};

static const char *upstream_name(struct arena *arena, const struct dx_op *op)
{
    return upstream_names[op->opcode] ? upstream_names[op->opcode]
                                      : format(arena, "%c%s", toupper(*op->class), op->class + 1);
}

const char *operation_title(struct pass *p, Value place)
{
    return *callee_name(place) ? quoted(p->arena, callee_name(place)) : "this atomic operation";
}

static Value refuse_as_upstream(struct pass *p, Value place, const char *opening,
                                const char *problem)
{
    if (p->is_step)
        return report(p, place, "%s %s", operation_title(p, place), problem);
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(place, &length);
    unsigned line = LLVMGetDebugLocLine(place);
    return report(p, NULL, "%sin function %s: %s: %s %s",
                  line ? format(p->arena, "%.*s:%u:%u: ", (int)length, file, line,
                                LLVMGetDebugLocColumn(place))
                       : "",
                  source_name(p->arena, name_of(function_of(place))), opening,
                  operation_title(p, place), problem);
}

static Value refuse_creation(struct pass *p, const struct lowering *l, const struct dx_op *op,
                             const char *kind, const char *problem)
{
    return refuse_as_upstream(
        p, l->place,
        format(p->arena, "Cannot create %s operation: %s", upstream_name(p->arena, op), kind),
        problem);
}

bool may_create(struct pass *p, const struct lowering *l, const struct dx_op *op, Type overload)
{
    /* Upstream's pass takes these halves in any model, and leaves the rule to the validator. */
    unsigned minor = !p->is_step && op->traits & HALF_FROM_6_9 ? LATEST_MINOR : l->model.minor;
    const char *problem = dx_op_problem(p->arena, op, overload, minor, l->stage);
    if (!problem)
        return true;
    const char *kind = "Invalid stage";
    if (l->model.minor < op->first_minor)
        kind = format(p->arena, "No valid overloads for DXIL version 1.%u", l->model.minor);
    else if (dx_op_problem(p->arena, op, overload, l->model.minor, STAGE_LIBRARY))
        kind = "Invalid overload type";
    return refuse_creation(p, l, op, kind, problem);
}

bool suits_the_stage(struct pass *p, const struct lowering *l)
{
    const struct operation *operation = operation_of(l->place);
    const char *problem =
        operation ? dx_stage_problem(p->arena, operation->stages, takes_derivatives(l->place),
                                     l->model.minor, l->stage)
                  : NULL;
    if (!problem)
        return true;
    const struct dx_op *op = dx_op_numbered(operation->dxil.opcode);
    return op ? refuse_creation(p, l, op, "Invalid stage", problem)
              : report(p, l->place, "%s %s", operation_title(p, l->place), problem);
}

Value refuse_intrinsic(struct pass *p, struct lowering *l, Value call)
{
    (void)l;
    if (!is_operation(call))
        return report(p, call, UNKNOWN_INTRINSIC, operation_title(p, call));
    return refuse_as_upstream(
        p, call,
        format(p->arena, "Unsupported intrinsic %s for DXIL lowering",
               name_of(LLVMGetCalledValue(call))),
        "has no DXIL operation for these operands; run 'dxil-lower', or if that is what ran, "
        "avoid it");
}
