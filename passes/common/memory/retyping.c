#include "common/memory/retyping.h"

#include "bridge/variables.h"
#include "common/base/limits.h"
#include "common/memory/cells.h"
#include "common/target.h"

enum { MAX_RETYPED_SIZE = 1 << 24 };

Type innermost_element(Type type)
{
    while (is_array(type))
        type = member_type(type, 0);
    return type;
}

static bool holds_numbers(struct pass *p, Value variable)
{
    Type type = variable_type(variable);
    return (is_array(type) || is_vector(type)) && scalar_bits(innermost_element(type)) &&
           size_of(p->module, type) && size_of(p->module, type) <= MAX_RETYPED_SIZE;
}

Values arrays_of_numbers(struct pass *p)
{
    Values variables = {0};
    check_limits(p);
    if (p->stopped)
        return variables;
    EACH_GLOBAL (global, p->module) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
        if ((space == GROUPSHARED_SPACE || is_own_variable(p, global)) && holds_numbers(p, global))
            PUSH(p->arena, variables, global);
    }
    EACH_INSTRUCTION (local, p->module)
        if (LLVMIsAAllocaInst(local) && holds_numbers(p, local))
            PUSH(p->arena, variables, local);
    return variables;
}

/* Null if it cannot be read. */
static Value read_as(struct pass *p, Value constant, Type type, uint64_t offset)
{
    if (LLVMIsUndef(constant))
        return LLVMIsPoison(constant) ? LLVMGetPoison(type) : LLVMGetUndef(type);
    if (LLVMIsNull(constant))
        return LLVMConstNull(type);
    if (!is_array(type))
        return ir_read_constant(p->module, constant, type, offset);
    Value *elements = NEW(p->arena, Value, member_count(type));
    for (uint64_t i = 0; i < member_count(type); i++) {
        elements[i] =
            read_as(p, constant, member_type(type, 0), offset + member_offset(p->module, type, i));
        if (!elements[i])
            return NULL;
    }
    return LLVMConstArray2(member_type(type, 0), elements, member_count(type));
}

bool retype_variable(struct pass *p, Value variable, Type type, const char *suffix)
{
    Value old = LLVMIsAGlobalVariable(variable) ? LLVMGetInitializer(variable) : NULL;
    Value initializer = old ? read_as(p, old, type, 0) : NULL;
    if (old && !initializer)
        return false;
    ir_set_variable_type(variable, type);
    if (initializer)
        LLVMSetInitializer(variable, initializer);
    LLVMSetValueName(variable, format(p->arena, "%s%s", name_of(variable), suffix));
    return true;
}

bool is_plain_gep(struct pass *p, Value value)
{
    return opcode_of(value) == LLVMGetElementPtr && derived_from(value) &&
           (LLVMIsAInstruction(value) || !address_of(p, value).terms.count);
}

void replace_gep(struct pass *p, Value old, Type type, Value variable, const Value *indices,
                 size_t count)
{
    LLVMGEPNoWrapFlags flags = LLVMGEPGetNoWrapFlags(old);
    if (!LLVMIsAInstruction(old)) {
        Value folded =
            LLVMConstGEPWithNoWrapFlags(type, variable, (Value *)indices, (unsigned)count, flags);
        if (folded != old)
            LLVMReplaceAllUsesWith(old, folded);
        return;
    }
    Value gep = LLVMBuildGEPWithNoWrapFlags(p->builder, type, variable, (Value *)indices,
                                            (unsigned)count, "", flags);
    if (gep == variable) {
        gep = ir_build_gep(p->builder, type, variable, indices, count);
        LLVMGEPSetNoWrapFlags(gep, flags);
    }
    replace_instruction(old, gep);
}
