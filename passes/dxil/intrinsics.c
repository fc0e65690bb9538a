#include "dxil/intrinsics.h"

#include "common/reserved.h"

#include <string.h>

enum { SUM, PRODUCT, MINIMUM, MAXIMUM };
enum { SIGNED, UNSIGNED };
enum { AND, OR, XOR };
enum { ACROSS_X, ACROSS_Y, ACROSS_DIAGONAL };
enum { SYNC_GROUP = 1, FENCE_DEVICE = 2, FENCE_GROUPSHARED = 8 };

static const struct intrinsic intrinsics[] = {
    {"llvm.fabs", OP_FABS, {0}},
    {"saturate", OP_SATURATE, {0}},
    {"isnan", OP_IS_NAN, {0}},
    {"isinf", OP_IS_INF, {0}},
    {"llvm.cos", OP_COS, {0}},
    {"llvm.sin", OP_SIN, {0}},
    {"llvm.tan", OP_TAN, {0}},
    {"llvm.acos", OP_ACOS, {0}},
    {"llvm.asin", OP_ASIN, {0}},
    {"llvm.atan", OP_ATAN, {0}},
    {"llvm.cosh", OP_COSH, {0}},
    {"llvm.sinh", OP_SINH, {0}},
    {"llvm.tanh", OP_TANH, {0}},
    {"llvm.exp2", OP_EXP, {0}},
    {"frac", OP_FRAC, {0}},
    {"llvm.log2", OP_LOG, {0}},
    {"llvm.sqrt", OP_SQRT, {0}},
    {"rsqrt", OP_RSQRT, {0}},
    {"llvm.roundeven", OP_ROUND_TO_EVEN, {0}},
    {"llvm.floor", OP_FLOOR, {0}},
    {"llvm.ceil", OP_CEIL, {0}},
    {"llvm.trunc", OP_TRUNC, {0}},
    {"llvm.bitreverse", OP_REVERSE_BITS, {0}},
    {"llvm.ctpop", OP_COUNT_BITS, {0}},
    {"firstbitlow", OP_FIRST_BIT_LOW, {0}},
    {"firstbituhigh", OP_FIRST_BIT_HIGH, {0}},
    {"firstbitshigh", OP_FIRST_BIT_SIGNED_HIGH, {0}},
    {"llvm.maxnum", OP_FMAX, {0}},
    {"llvm.minnum", OP_FMIN, {0}},
    {"llvm.smax", OP_IMAX, {0}},
    {"llvm.smin", OP_IMIN, {0}},
    {"llvm.umax", OP_UMAX, {0}},
    {"llvm.umin", OP_UMIN, {0}},
    {"llvm.uadd.with.overflow", OP_ADD_WITH_CARRY, {0}},
    {"llvm.fmuladd", OP_FMAD, {0}},
    {"llvm.fma", OP_FMA, {0}},
    {"imad", OP_IMAD, {0}},
    {"umad", OP_UMAD, {0}},
    {"dot2", OP_DOT2, {0}},
    {"dot3", OP_DOT3, {0}},
    {"dot4", OP_DOT4, {0}},
    {"group.memory.barrier.with.group.sync", OP_BARRIER, {SYNC_GROUP | FENCE_GROUPSHARED}},
    {"group.memory.barrier", OP_BARRIER, {FENCE_GROUPSHARED}},
    {"device.memory.barrier", OP_BARRIER, {FENCE_DEVICE}},
    {"device.memory.barrier.with.group.sync", OP_BARRIER, {SYNC_GROUP | FENCE_DEVICE}},
    {"all.memory.barrier", OP_BARRIER, {FENCE_DEVICE | FENCE_GROUPSHARED}},
    {"all.memory.barrier.with.group.sync",
     OP_BARRIER,
     {SYNC_GROUP | FENCE_DEVICE | FENCE_GROUPSHARED}},
    {"discard", OP_DISCARD, {0}},
    {"ddx.coarse", OP_DDX_COARSE, {0}},
    {"ddy.coarse", OP_DDY_COARSE, {0}},
    {"ddx.fine", OP_DDX_FINE, {0}},
    {"ddy.fine", OP_DDY_FINE, {0}},
    {"thread.id", OP_THREAD_ID, {0}},
    {"group.id", OP_GROUP_ID, {0}},
    {"thread.id.in.group", OP_THREAD_ID_IN_GROUP, {0}},
    {"flattened.thread.id.in.group", OP_FLAT_THREAD_ID, {0}},
    {"asdouble", OP_MAKE_DOUBLE, {0}},
    {"splitdouble", OP_SPLIT_DOUBLE, {0}},
    {"wave.is.first.lane", OP_WAVE_IS_FIRST_LANE, {0}},
    {"wave.getlaneindex", OP_WAVE_LANE_INDEX, {0}},
    {"wave.get.lane.count", OP_WAVE_LANE_COUNT, {0}},
    {"wave.any", OP_WAVE_ANY, {0}},
    {"wave.all", OP_WAVE_ALL, {0}},
    {"wave.ballot", OP_WAVE_BALLOT, {0}},
    {"wave.readlane", OP_WAVE_READ_LANE, {0}},
    {"wave.reduce.sum", OP_WAVE_REDUCE, {SUM, SIGNED}},
    {"wave.reduce.usum", OP_WAVE_REDUCE, {SUM, UNSIGNED}},
    {"wave.reduce.min", OP_WAVE_REDUCE, {MINIMUM, SIGNED}},
    {"wave.reduce.umin", OP_WAVE_REDUCE, {MINIMUM, UNSIGNED}},
    {"wave.reduce.max", OP_WAVE_REDUCE, {MAXIMUM, SIGNED}},
    {"wave.reduce.umax", OP_WAVE_REDUCE, {MAXIMUM, UNSIGNED}},
    {"wave.reduce.product", OP_WAVE_REDUCE, {PRODUCT, SIGNED}},
    {"wave.reduce.and", OP_WAVE_REDUCE_BITS, {AND}},
    {"wave.reduce.or", OP_WAVE_REDUCE_BITS, {OR}},
    {"wave.reduce.xor", OP_WAVE_REDUCE_BITS, {XOR}},
    {"wave.all.equal", OP_WAVE_ALL_EQUAL, {0}},
    {"wave.readfirst", OP_WAVE_READ_FIRST, {0}},
    {"wave.prefix.sum", OP_WAVE_PREFIX, {SUM, SIGNED}},
    {"wave.prefix.product", OP_WAVE_PREFIX, {PRODUCT, SIGNED}},
    {"wave.prefix.countbits", OP_WAVE_PREFIX_BITS, {0}},
    {"quad.readlane", OP_QUAD_READ_LANE, {0}},
    {"quad.across.x", OP_QUAD_READ_ACROSS, {ACROSS_X}},
    {"quad.across.y", OP_QUAD_READ_ACROSS, {ACROSS_Y}},
    {"quad.across.diagonal", OP_QUAD_READ_ACROSS, {ACROSS_DIAGONAL}},
    {"legacyf32tof16", OP_F32_TO_F16, {0}},
    {"legacyf16tof32", OP_F16_TO_F32, {0}},
    {"wave.active.countbits", OP_WAVE_COUNT_BITS, {0}},
    {"dot2add", OP_DOT2_ADD_HALF, {0}},
    {"dot4add.i8packed", OP_DOT4_ADD_I8, {0}},
    {"dot4add.u8packed", OP_DOT4_ADD_U8, {0}},
};

/* By the mask of classes that it tests. */
static const struct intrinsic *class_test(Value call)
{
    static const struct {
        unsigned mask;
        struct intrinsic intrinsic;
    } tests[] = {{0x003, {.opcode = OP_IS_NAN}},
                 {0x204, {.opcode = OP_IS_INF}},
                 {0x1F8, {.opcode = OP_IS_FINITE}},
                 {0x108, {.opcode = OP_IS_NORMAL}}};
    EACH_ROW (test, tests)
        if (test->mask == constant_u32(operand(call, 1)))
            return &test->intrinsic;
    return NULL;
}

const struct intrinsic *intrinsic_called(struct pass *p, Value call)
{
    if (!is_operation(call) || after_prefix(callee_name(call), "llvm.spv."))
        return NULL;
    return is_call_to(call, "llvm.is.fpclass") ? class_test(call) : ROW_FOR(p, intrinsics, call);
}

Type intrinsic_overload(const struct intrinsic *intrinsic, Value call)
{
    const char *signature = operation_numbered(intrinsic->opcode)->signature;
    const char *found = strchr(signature, 'o');
    if (!found)
        return NULL;
    return scalar_of(LLVMTypeOf(found == signature ? call : operand(call, found - signature - 1)));
}

bool has_operation(struct pass *p, Value call)
{
    const struct intrinsic *intrinsic = intrinsic_called(p, call);
    return intrinsic &&
           has_overload(operation_numbered(intrinsic->opcode), intrinsic_overload(intrinsic, call));
}
