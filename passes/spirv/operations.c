#include "spirv/operations.h"

#include "common/reserved.h"
#include "model/texture_call.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

#define BACK_END(name_, types_) {.name = name_, .types = types_}
#define OURS(name_, types_, expand_, ...)                                                          \
    {.name = name_, .types = types_, .expand = expand_, __VA_ARGS__}
#define PLAIN(name, types, op, capability_)                                                        \
    OURS(name, types, expand_plain, .opcode = SpvOp##op, .capability = SpvCapability##capability_)
#define GLSL(name, types, op) OURS(name, types, expand_glsl, .literal = GLSLstd450##op)
#define WAVE(name, types, op, capability_)                                                         \
    OURS(name, types, expand_wave, .opcode = SpvOpGroupNonUniform##op,                             \
         .capability = SpvCapabilityGroupNonUniform##capability_)
#define REDUCTION(name, op, float_op, kind)                                                        \
    OURS(name, "hfdwil", expand_wave_reduction, .opcode = SpvOpGroupNonUniform##op,                \
         .float_opcode = SpvOpGroupNonUniform##float_op, .literal = SpvGroupOperation##kind)

#define BARRIERS(name, memory)                                                                     \
    OURS(name ".memory.barrier", NULL, expand_barrier, .opcode = SpvOpMemoryBarrier,               \
         .literal = (memory)),                                                                     \
        OURS(name ".memory.barrier.with.group.sync", NULL, expand_barrier,                         \
             .opcode = SpvOpControlBarrier, .literal = (memory))

enum {
    GROUP_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask,
    DEVICE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask
};
enum { ACROSS_X, ACROSS_Y, ACROSS_DIAGONAL };

static const struct spirv_operation operations[] = {
    BACK_END("llvm.fabs", "hfd"),
    BACK_END("llvm.sqrt", "hfd"),
    BACK_END("llvm.floor", "hfd"),
    BACK_END("llvm.ceil", "hfd"),
    BACK_END("llvm.trunc", "hfd"),
    BACK_END("llvm.roundeven", "hfd"),
    BACK_END("llvm.minnum", "hfd"),
    BACK_END("llvm.maxnum", "hfd"),
    BACK_END("llvm.fma", "hfd"),
    BACK_END("llvm.fmuladd", "hfd"),
    BACK_END("llvm.sin", "hf"),
    BACK_END("llvm.cos", "hf"),
    BACK_END("llvm.tan", "hf"),
    BACK_END("llvm.asin", "hf"),
    BACK_END("llvm.acos", "hf"),
    BACK_END("llvm.atan", "hf"),
    GLSL("atan2", "hf", Atan2),
    BACK_END("llvm.sinh", "hf"),
    BACK_END("llvm.cosh", "hf"),
    BACK_END("llvm.tanh", "hf"),
    BACK_END("llvm.exp", "hf"),
    BACK_END("llvm.exp2", "hf"),
    BACK_END("llvm.log", "hf"),
    BACK_END("llvm.log2", "hf"),
    GLSL("pow", "hf", Pow),
    BACK_END("llvm.smin", "wil"),
    BACK_END("llvm.smax", "wil"),
    BACK_END("llvm.umin", "wil"),
    BACK_END("llvm.umax", "wil"),
    BACK_END("llvm.ctpop", "i"),
    BACK_END("llvm.bitreverse", "i"),
    BACK_END("firstbitlow", "i"),
    BACK_END("firstbituhigh", "i"),
    BACK_END("firstbitshigh", "i"),
    BACK_END("frac", "hfd"),
    BACK_END("rsqrt", "hfd"),
    PLAIN("isnan", "hfd", IsNan, Shader),
    PLAIN("isinf", "hfd", IsInf, Shader),
    BACK_END("distance", "hfd"),
    BACK_END("length", "hfd"),
    BACK_END("reflect", "hfd"),
    GLSL("refract", "hfd", Refract),
    BACK_END("faceforward", "hfd"),
    BACK_END("smoothstep", "hfd"),
    GLSL("unpackhalf2x16", "i", UnpackHalf2x16),
    OURS("discard", NULL, expand_discard, .opcode = SpvOpNop),
    OURS("stage.load", NULL, expand_stage_access, .opcode = SpvOpLoad),
    OURS("stage.store", NULL, expand_stage_access, .opcode = SpvOpStore),
    PLAIN("ddx", "f", DPdx, Shader),
    PLAIN("ddy", "f", DPdy, Shader),
    PLAIN("ddx.coarse", "f", DPdxCoarse, DerivativeControl),
    PLAIN("ddy.coarse", "f", DPdyCoarse, DerivativeControl),
    PLAIN("ddx.fine", "f", DPdxFine, DerivativeControl),
    PLAIN("ddy.fine", "f", DPdyFine, DerivativeControl),
    PLAIN("fwidth", "f", Fwidth, Shader),
    BACK_END("thread.id", NULL),
    BACK_END("group.id", NULL),
    BACK_END("thread.id.in.group", NULL),
    BACK_END("flattened.thread.id.in.group", NULL),
    BACK_END("num.workgroups", NULL),
    BARRIERS("group", GROUP_MEMORY),
    BARRIERS("device", DEVICE_MEMORY),
    BARRIERS("all", GROUP_MEMORY | DEVICE_MEMORY),
    OURS("legacyf32tof16", "f", expand_pack_half, .literal = GLSLstd450PackHalf2x16),
    OURS("__hlsl_wave_get_lane_index", NULL, expand_wave_input,
         .literal = SpvBuiltInSubgroupLocalInvocationId),
    OURS("subgroup.local.invocation.id", NULL, expand_wave_input,
         .literal = SpvBuiltInSubgroupLocalInvocationId),
    OURS("wave.get.lane.count", NULL, expand_wave_input, .literal = SpvBuiltInSubgroupSize),
    OURS("subgroup.size", NULL, expand_wave_input, .literal = SpvBuiltInSubgroupSize),
    OURS("subgroup.id", NULL, expand_wave_input, .literal = SpvBuiltInSubgroupId),
    OURS("num.subgroups", NULL, expand_wave_input, .literal = SpvBuiltInNumSubgroups),
    WAVE("wave.is.first.lane", NULL, Elect, ),
    WAVE("wave.all", "b", All, Vote),
    WAVE("wave.any", "b", Any, Vote),
    WAVE("wave.ballot", "b", Ballot, Ballot),
    WAVE("wave.readlane", "bhfdwil", Shuffle, Shuffle),
    OURS("wave.active.countbits", "b", expand_wave_count, .literal = SpvGroupOperationReduce),
    REDUCTION("wave.reduce.sum", IAdd, FAdd, Reduce),
    REDUCTION("wave.reduce.min", SMin, FMin, Reduce),
    REDUCTION("wave.reduce.max", SMax, FMax, Reduce),
    REDUCTION("wave.reduce.umin", UMin, FMin, Reduce),
    REDUCTION("wave.reduce.umax", UMax, FMax, Reduce),
    REDUCTION("wave.reduce.product", IMul, FMul, Reduce),
    REDUCTION("wave.reduce.and", BitwiseAnd, BitwiseAnd, Reduce),
    REDUCTION("wave.reduce.or", BitwiseOr, BitwiseOr, Reduce),
    REDUCTION("wave.reduce.xor", BitwiseXor, BitwiseXor, Reduce),
    REDUCTION("wave.prefix.sum", IAdd, FAdd, ExclusiveScan),
    REDUCTION("wave.prefix.product", IMul, FMul, ExclusiveScan),
    OURS("wave.prefix.countbits", "b", expand_wave_count,
         .literal = SpvGroupOperationExclusiveScan),
    OURS("wave.all.equal", "bhfdwil", expand_wave_equality,
         .capability = SpvCapabilityGroupNonUniformVote),
    WAVE("wave.readfirst", "bhfdwil", BroadcastFirst, Ballot),
    WAVE("quad.readlane", "bhfdwil", QuadBroadcast, Quad),
    OURS("quad.across.x", "bhfdwil", expand_quad_swap, .literal = ACROSS_X),
    OURS("quad.across.y", "bhfdwil", expand_quad_swap, .literal = ACROSS_Y),
    OURS("quad.across.diagonal", "bhfdwil", expand_quad_swap, .literal = ACROSS_DIAGONAL),
    OURS("resource.load.typedbuffer", NULL, expand_image_read, .opcode = SpvOpImageRead),
    OURS("resource.store.typedbuffer", NULL, expand_image_write, .opcode = SpvOpImageWrite),
    OURS("resource.getdimensions.x", NULL, expand_size_query, .opcode = SpvOpImageQuerySize),
    OURS("llvm.fake.use", NULL, expand_hold, .opcode = SpvOpNop),
    BACK_END("resource.handlefrombinding", NULL),
    BACK_END("resource.nonuniformindex", NULL),
    BACK_END("resource.getpointer", NULL),
};

static const struct spirv_operation specialization_constant =
    OURS("", NULL, expand_specialization, .opcode = SpvOpSpecConstant);

static const struct spirv_operation on_a_texture =
    OURS("", NULL, expand_texture_call, .opcode = SpvOpNop);

const struct spirv_operation *spirv_operation_called(struct pass *p, Value call)
{
    const char *name = callee_name(call);
    if (after_prefix(name, "_Z20__spirv_SpecConstanti"))
        return operand_count(call) == 2 && is_constant_int(operand(call, 0)) &&
                       (is_constant_int(operand(call, 1)) || LLVMIsAConstantFP(operand(call, 1))) &&
                       LLVMTypeOf(call) == LLVMTypeOf(operand(call, 1))
                   ? &specialization_constant
                   : NULL;
    bool is_lane_index =
        same_text(name, "__hlsl_wave_get_lane_index") && LLVMTypeOf(call) == p->i32;
    if (!is_lane_index && (!is_operation(call) || after_prefix(name, "llvm.dx.")))
        return NULL;
    struct texture_call texture;
    return read_texture_call(call, &texture) ? &on_a_texture : ROW_FOR(p, operations, call);
}

bool is_supported_call(struct pass *p, Value call)
{
    const struct spirv_operation *operation = spirv_operation_called(p, call);
    /* Its lane must be constant before SPIR-V 1.5, and the same in the whole quad after. */
    if (operation && operation->opcode == SpvOpGroupNonUniformQuadBroadcast &&
        !is_constant_int(operand(call, 1)))
        return false;
    return operation &&
           (!operation->types ||
            strchr(operation->types, type_letter(scalar_of(LLVMTypeOf(operand(call, 0))))));
}

bool tests_order_alone(Value instruction)
{
    if (!LLVMIsAFCmpInst(instruction))
        return false;
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(instruction);
    return predicate == LLVMRealORD || predicate == LLVMRealUNO ||
           predicate == LLVMRealPredicateFalse || predicate == LLVMRealPredicateTrue;
}

static bool is_product(Value value)
{
    return opcode_of(value) == LLVMFMul && !is_vector(LLVMTypeOf(value));
}

bool is_combined_wrongly(Value instruction)
{
    if (is_shader_call(instruction, "length"))
        return is_known_call(instruction) && opcode_of(operand(instruction, 0)) == LLVMFSub;
    Value test = LLVMIsASelectInst(instruction) ? LLVMIsAFCmpInst(operand(instruction, 0)) : NULL;
    if (!test || !is_float(LLVMTypeOf(instruction)))
        return false;
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(test);
    bool is_strict = predicate == LLVMRealOLT || predicate == LLVMRealULT ||
                     predicate == LLVMRealOGT || predicate == LLVMRealUGT;
    return is_strict && ((is_product(operand(test, 0)) && LLVMIsAConstant(operand(test, 1))) ||
                         (is_product(operand(test, 1)) && LLVMIsAConstant(operand(test, 0))));
}
