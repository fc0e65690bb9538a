/* Mends what clang 22 emits wrongly for HLSL. Each repair leaves right IR as it is.
 * Needs IR that has not been inlined or optimized; the faults cannot be seen after that. */

#include "common/base/address.h"
#include "common/target.h"
#include "model/source.h"

#include <string.h>

/* An `inout` argument's lifetime starts after it is copied in, which lets the copy be dropped. */
static Value drop_lifetime(struct pass *p, Value call)
{
    (void)p;
    return call;
}

/* HLSL's `*` goes element by element, but clang multiplies matrices as C does. */
static Value multiply_elements(struct pass *p, Value call)
{
    if (operand(call, 2) != operand(call, 3) || operand(call, 3) != operand(call, 4))
        return fail(p, call, "'*' needs matrices of one shape; use 'mul' for their product");
    return (is_float(LLVMTypeOf(call)) ? float_mul : mul)(p, operand(call, 0), operand(call, 1));
}

/* To write an element, clang loads and stores the whole matrix, and so races with other threads. */
static Value store_elements(struct pass *p, Value whole)
{
    Value pointer = operand(whole, 1);
    Values inserts = {0};
    Value old = operand(whole, 0);
    for (; LLVMIsAInsertElementInst(old); old = operand(old, 0))
        PUSH(p->arena, inserts, old);
    if (!inserts.count || !LLVMIsALoadInst(old) || operand(old, 0) != pointer ||
        LLVMIsAAllocaInst(root_of(pointer)) || scalar_bits(LLVMTypeOf(old)) % 8)
        return NULL;
    for (Value between = old; between != whole; between = LLVMGetNextInstruction(between))
        if (!between || LLVMIsAStoreInst(between) ||
            (LLVMIsACallInst(between) && !is_call_to(between, "llvm.assume")))
            return NULL;
    for (size_t i = inserts.count; i--;) {
        Value element = operand(inserts.at[i], 1);
        unaligned(store(p, element,
                        ir_build_gep(p->builder, LLVMTypeOf(element), pointer,
                                     LIST(operand(inserts.at[i], 2)))));
    }
    return whole;
}

/* Any word but 0 in a buffer is a true `bool`, but clang reads only its lowest bit. */
static void repair_bools(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (cast, function) {
        Value word = LLVMIsATruncInst(cast) ? LLVMIsALoadInst(operand(cast, 0)) : NULL;
        if (!word || integer_width(LLVMTypeOf(cast)) != 1 || integer_width(LLVMTypeOf(word)) != 32)
            continue;
        ir_clear_metadata(word);
        build_before(p, cast);
        replace_instruction(cast, compare_to(p, LLVMIntNE, word, 0));
    }
}

/* The copy of an `out` or `inout` argument has a bit for each `bool`, but is used as words. */
static Value widen_bool_argument(struct pass *p, Value variable)
{
    Type type = LLVMIsAAllocaInst(variable) ? LLVMGetAllocatedType(variable) : NULL;
    if (!type || integer_width(type) != 1)
        return NULL;
    Values users = users_of(p->arena, variable);
    EACH (user, users)
        if (accessed_pointer(*user) && accessed_type(*user) == type)
            return NULL;
    return LLVMBuildAlloca(p->builder, memory_type(p, type), "");
}

/* What clang's own pointer is declared to point to; or null. */
static Type pointee_of(Value pointer)
{
    if (opcode_of(pointer) != LLVMGetElementPtr)
        return variable_type(pointer);
    Type type = LLVMGetGEPSourceElementType(pointer);
    for (unsigned i = 2; i < operand_count(pointer) && is_aggregate(type); i++)
        type = member_type(type, is_array(type) ? 0 : constant_u32(operand(pointer, i)));
    return type;
}

/* Clang counts four lanes for each vector of three in an array that it copies, and DXIL has three.
 */
static void shorten_copy(struct pass *p, Value copy, Type type)
{
    Value length = operand(copy, 2);
    for (; type && is_aggregate(type) && member_count(type); type = member_type(type, 0)) {
        Type leaf = type;
        while (is_array(leaf))
            leaf = member_type(leaf, 0);
        uint64_t size = size_of(p->module, type);
        if (is_vector(leaf) && lane_count(leaf) == 3 && size / 3 * 4 == constant_u32(length))
            LLVMSetOperand(copy, 2, integer(LLVMTypeOf(length), (int64_t)size));
    }
}

static void repair_copies(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (copy, function) {
        if (!targets_dxil(p) || !LLVMIsAMemCpyInst(copy) || !is_constant_int(operand(copy, 2)))
            continue;
        Type target = pointee_of(operand(copy, 0));
        shorten_copy(p, copy, target ? target : pointee_of(operand(copy, 1)));
    }
}

/* HLSL has no trap; one stands where a `return` is missing. */
static Value mend_missing_return(struct pass *p, Value instruction)
{
    (void)p;
    return is_call_to(instruction, "llvm.trap") ? instruction : NULL;
}

static Value repair_instruction(struct pass *p, Value instruction)
{
    if (LLVMIsAStoreInst(instruction))
        return store_elements(p, instruction);
    if (is_call_to(instruction, "llvm.matrix.multiply"))
        return multiply_elements(p, instruction);
    return NULL;
}

/* `GetDimensions` stores the AST's size, not the stride, and for SPIR-V as 8 bytes into 4. */
static void repair_stride(struct pass *p, Value function)
{
    Value handle = NULL;
    EACH_IN_FUNCTION (instruction, function) {
        if (is_shader_call(instruction, "resource.getdimensions.x")) {
            bool has_stride =
                type_of_handle(operand(instruction, 0)).kind == KIND_STRUCTURED_BUFFER;
            handle = has_stride ? operand(instruction, 0) : NULL;
        } else if (handle && LLVMIsAStoreInst(instruction) && operand(instruction, 0) != handle &&
                   !is_shader_call(operand(instruction, 0), "resource.getdimensions.x")) {
            build_before(p, instruction);
            if (is_constant_int(operand(instruction, 0)))
                LLVMSetOperand(instruction, 0,
                               call_reserved(p, "resource.getstride", p->i32, &handle, 1));
            handle = NULL;
        }
    }
}

/* Whether its code is still in the order that clang gave it, with any such method inlined. */
static bool may_hold_stride(Value function)
{
    return has_attribute(function, "optnone") || (after_prefix(name_of(function), "_ZN4hlsl") &&
                                                  strstr(name_of(function), "13GetDimensionsE"));
}

/* A row of an array is copied by the constructor of each element. */
static bool only_copies_from(Value user, Value global)
{
    const char *name = callee_name(user);
    bool is_constructor = after_prefix(name, "_ZN4hlsl") && strstr(name, "C2ERKS");
    return (LLVMIsAMemCpyInst(user) || is_constructor) && root_of(operand(user, 0)) != global;
}

/* An array of resources that is copied from, but never written. */
static bool is_unbound_array(struct pass *p, Value global)
{
    Type resource = LLVMGlobalGetValueType(global);
    if (!is_array(resource) || !LLVMGetInitializer(global) ||
        !LLVMIsUndef(LLVMGetInitializer(global)))
        return false;
    while (is_array(resource))
        resource = member_type(resource, 0);
    if (!is_aggregate(resource) || !member_count(resource) || !is_handle(member_type(resource, 0)))
        return false;
    Values users = final_users(p->arena, global);
    EACH (user, users)
        if (!only_copies_from(*user, global))
            return false;
    return users.count;
}

static void repair_function(struct pass *p, Value function)
{
    rewrite_function(p, function, repair_instruction);
    if (may_hold_stride(function))
        repair_stride(p, function);
    /* The optimizer writes `x & 1` in the same way. */
    if (!has_attribute(function, "optnone"))
        return;
    repair_bools(p, function);
    repair_copies(p, function);
    rewrite_function(p, function, widen_bool_argument);
    rewrite_function(p, function, mend_missing_return);
}

void repair_clang_output(struct pass *p)
{
    rewrite_calls(p, "llvm.lifetime.", drop_lifetime);
    bool is_clang_22 = is_from_clang(p->arena, p->module, 22);
    EACH_FUNCTION (function, p->module)
        if (is_clang_22 && !is_from_c(function))
            repair_function(p, function);
    EACH_GLOBAL (global, p->module)
        if (is_unbound_array(p, global))
            fail(p, global,
                 "clang left out the binding of this array of resources, which is passed whole; "
                 "make the IR with the plugin loaded into clang");
}
