#include "spirv/legal/operations.h"

#include "common/arithmetic/expand_intrinsics.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

static const char specialization_prefix[] = "_Z20__spirv_SpecConstanti";

bool is_specialization_constant(Value call)
{
    return after_prefix(callee_name(call), specialization_prefix) && operand_count(call) == 2 &&
           is_constant_int(operand(call, 0)) &&
           (is_constant_int(operand(call, 1)) || LLVMIsAConstantFP(operand(call, 1))) &&
           LLVMTypeOf(call) == LLVMTypeOf(operand(call, 1));
}

/* The mangled name ends with the default's type: `short`, `int`, `long` or `long long`. */
bool is_signed_specialization(Value call)
{
    char type = *after_prefix(callee_name(call), specialization_prefix);
    return type && strchr("silx", type) && integer_width(LLVMTypeOf(call)) > 1;
}

static bool is_dimension(unsigned count)
{
    return count >= 2 && count <= 4;
}

/* Either factor may be one row or one column, but not both. */
static bool is_matrix_instruction(Value call)
{
    struct product_shape shape = product_shape(call);
    return is_float(LLVMTypeOf(call)) && is_dimension(shape.inner) && shape.rows <= 4 &&
           shape.columns <= 4 && shape.rows * shape.columns > 1;
}

static bool takes_its_lanes(struct pass *p, const struct spirv_form *form, Value call)
{
    Type first = form->combines_lanes ? LLVMTypeOf(operand(call, 0)) : NULL;
    if (form->kind == SPIRV_GLSL && form->number == GLSLstd450Cross)
        return lane_count(first) == 3;
    return !first || is_legal_vector(p, first) || (!is_vector(first) && form->kind == SPIRV_GLSL);
}

bool is_supported_call(struct pass *p, Value call)
{
    const struct operation *operation = operation_of(call);
    if (!operation || after_prefix(callee_name(call), "llvm.dx."))
        return is_specialization_constant(call);
    const struct spirv_form *form = &operation->spirv;
    if (form->kind == SPIRV_MATRIX)
        return is_for_our_emitter(p) && is_matrix_instruction(call);
    /* LLVM's back end knows no reserved operation, and these two have an expansion. */
    if (form->kind == SPIRV_GLSL && operation->origin == RESERVED && !is_for_our_emitter(p))
        return false;
    /* Its lane must be constant before SPIR-V 1.5, and the same in the whole quad after. */
    if (form->kind == SPIRV_CORE && form->number == SpvOpGroupNonUniformQuadBroadcast &&
        !is_constant_int(operand(call, 1)))
        return false;
    return has_spirv_form(operation, call) && takes_its_lanes(p, form, call);
}

SpvOp atomic_opcode(LLVMAtomicRMWBinOp operation)
{
    static const SpvOp opcodes[] = {
        [LLVMAtomicRMWBinOpXchg] = SpvOpAtomicExchange, [LLVMAtomicRMWBinOpAdd] = SpvOpAtomicIAdd,
        [LLVMAtomicRMWBinOpSub] = SpvOpAtomicISub,      [LLVMAtomicRMWBinOpAnd] = SpvOpAtomicAnd,
        [LLVMAtomicRMWBinOpOr] = SpvOpAtomicOr,         [LLVMAtomicRMWBinOpXor] = SpvOpAtomicXor,
        [LLVMAtomicRMWBinOpMax] = SpvOpAtomicSMax,      [LLVMAtomicRMWBinOpMin] = SpvOpAtomicSMin,
        [LLVMAtomicRMWBinOpUMax] = SpvOpAtomicUMax,     [LLVMAtomicRMWBinOpUMin] = SpvOpAtomicUMin};
    return operation < COUNT(opcodes) ? opcodes[operation] : SpvOpNop;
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

const struct numbered_built_in *numbered_built_in(Value call)
{
    static const struct numbered_built_in rows[] = {
        {SpvBuiltInPointSize, 'f', 1, IN_STAGE(VERTEX) | IN_STAGE(DOMAIN) | IN_STAGE(GEOMETRY), 0},
        {SpvBuiltInPointCoord, 'f', 2, IN_STAGE(PIXEL), 0},
        {SpvBuiltInHelperInvocation, 'b', 1, IN_STAGE(PIXEL), 0},
        {SpvBuiltInNumWorkgroups, 'i', 3, WITH_GROUPS, 0},
        {SpvBuiltInBaseVertex, 'i', 1, IN_STAGE(VERTEX), SpvCapabilityDrawParameters},
        {SpvBuiltInBaseInstance, 'i', 1, IN_STAGE(VERTEX), SpvCapabilityDrawParameters},
        {SpvBuiltInDrawIndex, 'i', 1, IN_STAGE(VERTEX) | IN_STAGE(MESH) | IN_STAGE(AMPLIFICATION),
         SpvCapabilityDrawParameters},
        {SpvBuiltInDeviceIndex, 'i', 1, ANY_STAGE, SpvCapabilityDeviceGroup}};
    bool stores = is_void(LLVMTypeOf(call));
    Type type = LLVMTypeOf(stores ? operand(call, 1) : call);
    EACH_ROW (row, rows)
        if (is_constant_int(operand(call, 0)) && constant_u32(operand(call, 0)) == row->name &&
            stores == (row->name == SpvBuiltInPointSize) &&
            type_letter(scalar_of(type)) == row->scalar && lane_count(type) == row->lanes &&
            row->stages >> stage_of(function_of(call)) & 1)
            return row;
    return NULL;
}

Value input_behind(Value lane)
{
    bool is_lane = LLVMIsAExtractElementInst(lane) && is_constant_int(operand(lane, 1));
    Value load = is_lane ? operand(lane, 0) : lane;
    bool is_input = is_shader_call(load, "stage.load") || is_shader_call(load, "builtin.load");
    return is_input && is_reserved_call(load) ? load : NULL;
}
