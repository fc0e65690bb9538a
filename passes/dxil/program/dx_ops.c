#include "dxil/program/dx_ops.h"

#include "dxil/program/pointees.h"
#include "support/build.h"

#include <string.h>

static const struct dx_op operations[DX_OPCODE_LIMIT] = {
#define OP(name, opcode, class, types, ...) [opcode] = {OP_##name, class, TYPES types, __VA_ARGS__},
#include "model/dx_opcodes.def"
};

const struct dx_op *dx_op_numbered(uint64_t opcode)
{
    return opcode < DX_OPCODE_LIMIT && operations[opcode].class ? &operations[opcode] : NULL;
}

bool is_dx_op_call(Value value)
{
    return after_prefix(callee_name(value), "dx.op.");
}

const struct dx_op *dx_op_called(Value value)
{
    if (!is_dx_op_call(value) || !operand_count(value) || !is_constant_int(operand(value, 0)))
        return NULL;
    const struct dx_op *op = dx_op_numbered(constant_u32(operand(value, 0)));
    return op && 1 + operands_in(op->types) == operand_count(value) ? op : NULL;
}

enum dx_opcode opcode_called(Value value)
{
    const struct dx_op *op = dx_op_called(value);
    return op ? op->opcode : 0;
}

bool has_overload(const struct dx_op *op, Type type)
{
    if (op->traits & ON_STRUCT)
        return type && is_kind(type, LLVMStructTypeKind) && LLVMGetStructName(type);
    return type ? !is_vector(type) && is_among(type, op->overloads) : !op->overloads;
}

Type overload_of(const struct dx_op *op, Value call)
{
    Type result = LLVMTypeOf(call);
    int position = position_in(op->types, T_SAME);
    if (op->traits & ON_STRUCT)
        return struct_named_by(LLVMGetCalledValue(call));
    if (*op->types == T_SAME)
        return result;
    if (position >= 0)
        return LLVMTypeOf(operand(call, 1 + (unsigned)position));
    return op->overloads && is_aggregate(result) && member_count(result) ? member_type(result, 0)
                                                                         : NULL;
}

unsigned first_minor_for(const struct dx_op *op, Type overload)
{
    if (overload && scalar_bits(overload) == 16 && op->traits & HALF_FROM_6_9)
        return 9;
    if (!overload || scalar_bits(overload) != 64)
        return op->first_minor;
    if (op->traits & WIDE_FROM_6_6)
        return 6;
    return op->traits & WIDE_FROM_6_3 ? 3 : op->first_minor;
}

const char *dx_stage_problem(struct arena *arena, unsigned stages, bool takes_derivatives,
                             unsigned minor, enum stage stage)
{
    const char *needed = missing_stage(arena, stages, stage);
    if (takes_derivatives && (needed || (stage_has(stage, HAS_GROUPS) && minor < 6)))
        needed = "a pixel shader, or a compute shader of shader model 6.6";
    return needed ? format(arena, "needs %s, but this is a %s shader", needed, stage_name(stage))
                  : NULL;
}

const char *dx_op_problem(struct arena *arena, const struct dx_op *op, Type overload,
                          unsigned minor, enum stage stage)
{
    if (!has_overload(op, overload))
        return format(arena, "has no form for %s in DXIL; convert the value to another type",
                      overload ? type_text(arena, overload) : "these operands");
    unsigned first = first_minor_for(op, overload);
    if (minor < first)
        return format(arena, "needs shader model 6.%u%s, but the target is 6.%u; raise it", first,
                      first == op->first_minor
                          ? ""
                          : format(arena, " for %u-bit values", scalar_bits(overload)),
                      minor);
    return dx_stage_problem(arena, op->stages, op->traits & DERIVES, minor, stage);
}

static const char *overload_suffix(struct arena *arena, Type overload)
{
    if (!overload)
        return "";
    if (is_kind(overload, LLVMStructTypeKind))
        return format(arena, ".%s", LLVMGetStructName(overload));
    return format(arena, ".%c%u", is_float(overload) ? 'f' : 'i', scalar_bits(overload));
}

static Type named_struct(struct pass *p, const char *name, const enum value_type *members,
                         Type overload)
{
    Types types = {0};
    for (; *members; members++) {
        Type type = dx_type(p, *members, overload);
        PUSH(p->arena, types, type);
    }
    name = format(p->arena, "dx.types.%s", name);
    Type known = LLVMGetTypeByName2(p->context, name);
    bool fits = known && member_count(known) == types.count;
    for (size_t i = 0; fits && i < types.count; i++)
        fits = member_type(known, i) == types.at[i];
    if (!fits) {
        known = LLVMStructCreateNamed(p->context, name);
        LLVMStructSetBody(known, types.at, (unsigned)types.count, false);
    }
    return known;
}

static Type overloaded_struct(struct pass *p, enum value_type wanted, Type overload)
{
    static const enum value_type lanes[] = {FOUR(T_SAME), FOUR(T_SAME), T_END};
    const char *suffix = overload_suffix(p->arena, overload);
    if (wanted == T_DX_LOADED)
        return named_struct(p, format(p->arena, "ResRet%s", suffix), TYPES(FOUR(T_SAME), T_I32),
                            overload);
    unsigned count = 128 / scalar_bits(overload);
    return named_struct(p, format(p->arena, "CBufRet%s%s", suffix, count == 8 ? ".8" : ""),
                        lanes + 8 - count, overload);
}

/* An amplification shader's payload may be groupshared. */
static unsigned space_of_struct(struct pass *p, Type type)
{
    EACH_GLOBAL (global, p->module)
        if (LLVMGlobalGetValueType(global) == type)
            return LLVMGetPointerAddressSpace(LLVMTypeOf(global));
    return 0;
}

Type dx_type(struct pass *p, enum value_type wanted, Type overload)
{
    static const struct {
        const char *name;
        enum value_type members[5];
    } structs[VALUE_TYPE_COUNT] = {
        [T_DX_HANDLE] = {"Handle", {T_POINTER}},
        [T_DX_DIMENSIONS] = {"Dimensions", {FOUR(T_I32)}},
        [T_DX_RANGE] = {"ResBind", {THREE(T_I32), T_I8}},
        [T_DX_PROPERTIES] = {"ResourceProperties", {TWO(T_I32)}},
        [T_DX_HALVES] = {"splitdouble", {TWO(T_I32)}},
        [T_DX_CARRY] = {"i32c", {T_I32, T_I1}},
        [T_DX_TWO_WORDS] = {"twoi32", {TWO(T_I32)}},
        [T_DX_FOUR_WORDS] = {"fouri32", {FOUR(T_I32)}},
        [T_DX_SAMPLE_POSITION] = {"SamplePos", {TWO(T_F32)}},
    };
    const Type simple[] = {[T_VOID] = p->void_type, [T_I1] = p->i1,   [T_I8] = p->i8,
                           [T_I16] = p->i16,        [T_I32] = p->i32, [T_I64] = p->i64,
                           [T_F16] = p->f16,        [T_F32] = p->f32, [T_F64] = p->f64,
                           [T_SAME] = overload};
    if (wanted < COUNT(simple))
        return simple[wanted];
    if (wanted == T_POINTER)
        return LLVMPointerTypeInContext(p->context, overload ? space_of_struct(p, overload) : 0);
    return structs[wanted].name
               ? named_struct(p, structs[wanted].name, structs[wanted].members, NULL)
               : overloaded_struct(p, wanted, overload);
}

Type dx_op_type(struct pass *p, const struct dx_op *op, Type overload)
{
    unsigned count = 1 + operands_in(op->types);
    Type *parameters = NEW(p->arena, Type, count);
    for (unsigned i = 0; i < count; i++)
        parameters[i] = i ? dx_type(p, op->types[i], overload) : p->i32;
    return LLVMFunctionType(dx_type(p, *op->types, overload), parameters, count, false);
}

const char *dx_op_symbol(struct arena *arena, const struct dx_op *op, Type overload)
{
    return format(arena, "dx.op.%s%s", op->class, overload_suffix(arena, overload));
}

Value declare_dx_op(struct pass *p, const struct dx_op *op, Type overload)
{
    Value function =
        declare_function(p, dx_op_symbol(p->arena, op, overload), dx_op_type(p, op, overload));
    enum memory_use use = op->traits & READS ? READS_MEMORY : WRITES_MEMORY;
    ir_set_memory_use(function, op->traits & PURE ? USES_NO_MEMORY : use);
    add_attribute(function, "nounwind", 0);
    if (op->traits & ENDS_SHADER)
        add_attribute(function, "noreturn", 0);
    if (op->traits & SYNCHRONIZES)
        add_attribute(function, "noduplicate", 0);
    if (op->traits & (SYNCHRONIZES | WAVE))
        add_attribute(function, "convergent", 0);
    return function;
}

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

void describe_dx_op_call(Value call)
{
    const LLVMAttributeIndex whole = LLVMAttributeFunctionIndex;
    LLVMAttributeRef memory =
        LLVMGetEnumAttributeAtIndex(LLVMGetCalledValue(call), whole, attribute_kind("memory"));
    if (!memory)
        return;
    LLVMAddCallSiteAttribute(call, whole, memory);
    LLVMAddCallSiteAttribute(
        call, whole,
        LLVMCreateEnumAttribute(LLVMGetValueContext(call), attribute_kind("willreturn"), 0));
}
