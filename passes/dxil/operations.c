#include "dxil/operations.h"

#include "support/build.h"

#include <string.h>

static const struct operation operations[OPCODE_LIMIT] = {
#define OP(name, opcode, ...) [opcode] = {OP_##name, __VA_ARGS__},
#include "dxil/operations.def"
};

const struct operation *operation_numbered(uint64_t opcode)
{
    return opcode < OPCODE_LIMIT && operations[opcode].class ? &operations[opcode] : NULL;
}

bool is_operation_call(Value value)
{
    return after_prefix(callee_name(value), "dx.op.");
}

const struct operation *operation_called(Value value)
{
    if (!is_operation_call(value) || !operand_count(value) || !is_constant_int(operand(value, 0)))
        return NULL;
    const struct operation *op = operation_numbered(constant_u32(operand(value, 0)));
    return op && strlen(op->signature) == operand_count(value) ? op : NULL;
}

enum opcode opcode_called(Value value)
{
    const struct operation *op = operation_called(value);
    return op ? op->opcode : 0;
}

bool has_overload(const struct operation *op, Type type)
{
    return type ? !is_vector(type) && strchr(op->overloads, type_letter(type)) : !*op->overloads;
}

Type overload_of(const struct operation *op, Value call)
{
    const char *found = strchr(op->signature, 'o');
    if (found)
        return LLVMTypeOf(found == op->signature ? call : operand(call, found - op->signature));
    Type result = LLVMTypeOf(call);
    return *op->overloads && is_aggregate(result) && member_count(result) ? member_type(result, 0)
                                                                          : NULL;
}

static const char *stage_problem(enum stage_rule rule, unsigned minor, enum stage stage)
{
    if (stage == STAGE_LIBRARY || rule == ANY_STAGE)
        return NULL;
    if (rule == WITH_GROUPS)
        return has_thread_groups(stage) ? NULL : "a compute, mesh or amplification shader";
    if (rule == WITH_QUADS)
        return stage == STAGE_PIXEL || has_thread_groups(stage) ? NULL
                                                                : "a pixel or compute shader";
    if (stage == STAGE_PIXEL ||
        (rule == WITH_DERIVATIVES && has_thread_groups(stage) && minor >= 6))
        return NULL;
    return rule == PIXEL_ONLY ? "a pixel shader"
                              : "a pixel shader, or a compute shader of shader model 6.6";
}

const char *operation_problem(struct arena *arena, const struct operation *op, Type overload,
                              unsigned minor, enum stage stage)
{
    if (!has_overload(op, overload))
        return format(arena, "has no form for %s in DXIL; convert the value to another type",
                      overload ? type_text(arena, overload) : "these operands");
    unsigned first = op->first_minor;
    if (overload && scalar_bits(overload) == 64)
        first = op->traits & WIDE_FROM_6_6 ? 6 : op->traits & WIDE_FROM_6_3 ? 3 : first;
    if (minor < first)
        return format(arena, "needs shader model 6.%u%s, but the target is 6.%u; raise it", first,
                      first == op->first_minor ? "" : " for 64-bit values", minor);
    const char *needed = stage_problem(op->stages, minor, stage);
    return needed ? format(arena, "needs %s, but this is a %s shader", needed, stage_name(stage))
                  : NULL;
}

static const char *overload_suffix(struct arena *arena, Type overload)
{
    if (!overload)
        return "";
    return format(arena, ".%c%u", is_float(overload) ? 'f' : 'i', scalar_bits(overload));
}

static Type named_struct(struct pass *p, const char *name, const char *members, Type overload)
{
    Types types = {0};
    for (; *members; members++) {
        Type type = signature_type(p, *members, overload);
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

static Type overloaded_struct(struct pass *p, char letter, Type overload)
{
    const char *suffix = overload_suffix(p->arena, overload);
    if (letter == 'R')
        return named_struct(p, format(p->arena, "ResRet%s", suffix), "ooooi", overload);
    int count = 128 / (int)scalar_bits(overload);
    return named_struct(p, format(p->arena, "CBufRet%s%s", suffix, count == 8 ? ".8" : ""),
                        format(p->arena, "%.*s", count, "oooooooo"), overload);
}

Type signature_type(struct pass *p, char letter, Type overload)
{
    static const struct {
        char letter;
        const char *name, *members;
    } structs[] = {{'H', "Handle", "*"},       {'D', "Dimensions", "iiii"},
                   {'B', "ResBind", "iiic"},   {'P', "ResourceProperties", "ii"},
                   {'S', "splitdouble", "ii"}, {'K', "i32c", "ib"},
                   {'Q', "fouri32", "iiii"}};
    const Type scalars[] = {p->i1, p->i8, p->i16, p->i32, p->i64, p->f16, p->f32, p->f64};
    EACH_ROW (scalar, scalars)
        if (type_letter(*scalar) == letter)
            return *scalar;
    EACH_ROW (row, structs)
        if (row->letter == letter)
            return named_struct(p, row->name, row->members, NULL);
    if (letter == 'R' || letter == 'C')
        return overloaded_struct(p, letter, overload);
    if (letter == '*')
        return LLVMPointerTypeInContext(p->context, 0);
    return letter == 'o' ? overload : p->void_type;
}

Type operation_type(struct pass *p, const struct operation *op, Type overload)
{
    size_t count = strlen(op->signature);
    Type *parameters = NEW(p->arena, Type, count);
    for (size_t i = 0; i < count; i++)
        parameters[i] = i ? signature_type(p, op->signature[i], overload) : p->i32;
    return LLVMFunctionType(signature_type(p, *op->signature, overload), parameters,
                            (unsigned)count, false);
}

const char *operation_symbol(struct arena *arena, const struct operation *op, Type overload)
{
    return format(arena, "dx.op.%s%s", op->class, overload_suffix(arena, overload));
}

Value declare_operation(struct pass *p, const struct operation *op, Type overload)
{
    Value function = declare_function(p, operation_symbol(p->arena, op, overload),
                                      operation_type(p, op, overload));
    ir_set_memory_use(function, op->traits & PURE    ? USES_NO_MEMORY
                                : op->traits & READS ? READS_MEMORY
                                                     : WRITES_MEMORY);
    add_attribute(function, "nounwind", 0);
    add_attribute(function, "willreturn", 0);
    if (op->traits & SYNCHRONIZES)
        add_attribute(function, "noduplicate", 0);
    if (op->traits & (SYNCHRONIZES | WAVE))
        add_attribute(function, "convergent", 0);
    return function;
}
