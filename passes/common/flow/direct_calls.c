/* Turns an indirect call into a switch over the functions of its type whose address is taken.
 * Such an address becomes that of a byte of its own, so it is stored and compared like any other.
 * rustc merges functions that differ only in having pointers for integers, if their
 * addresses do not matter, so for such a function those are one type.
 * Needs the final linkage. Leaves functions only as callees, and a library alone. */
#include "common/base/address.h"
#include "common/base/limits.h"
#include "common/base/webs.h"
#include "common/flow/finalize_linkage.h"

struct stand_ins {
    struct map functions; /* From a plain function type to those that have one. */
    struct map of;        /* From a function to its own. */
};

static Type plain_type(struct pass *p, Type function)
{
    unsigned count = LLVMCountParamTypes(function);
    Type *parameters = NEW(p->arena, Type, count);
    LLVMGetParamTypes(function, parameters);
    for (unsigned i = 0; i < count; i++)
        parameters[i] = without_pointers(p->arena, p->module, parameters[i]);
    return LLVMFunctionType(without_pointers(p->arena, p->module, LLVMGetReturnType(function)),
                            parameters, count, LLVMIsFunctionVarArg(function));
}

static Value recast(struct pass *p, Value value, Type type)
{
    Type from = LLVMTypeOf(value);
    if (from == type)
        return value;
    if (is_aggregate(type)) {
        Value *members = NEW(p->arena, Value, member_count(type));
        for (unsigned i = 0; i < member_count(type); i++)
            members[i] = recast(p, member(p, value, i), member_type(type, i));
        return from_members(p, type, members, member_count(type));
    }
    if (is_pointer(scalar_of(from)))
        return LLVMBuildPointerCast(p->builder, value, type, "");
    Value pointer = convert(p, LLVMIntToPtr, value, type);
    if (LLVMIsAInstruction(pointer))
        attach_metadata(pointer, SPECULATED_METADATA, node_of(p, NULL, 0));
    return pointer;
}

static bool has_other_type(Value call)
{
    Value callee = LLVMIsACallInst(call) ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
    return callee && LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(call);
}

static Value match_callee(struct pass *p, Value call)
{
    if (!has_other_type(call))
        return NULL;
    Value callee = LLVMGetCalledValue(call);
    Type type = LLVMGlobalGetValueType(callee);
    if (LLVMIsFunctionVarArg(type) ||
        plain_type(p, type) != plain_type(p, LLVMGetCalledFunctionType(call)))
        return NULL;
    Values arguments = operands_of(p->arena, call);
    for (unsigned i = 0; i < arguments.count; i++)
        arguments.at[i] = recast(p, arguments.at[i], LLVMTypeOf(LLVMGetParam(callee, i)));
    Value result = call_function(p, callee, arguments.at, arguments.count);
    LLVMSetInstructionCallConv(result, LLVMGetFunctionCallConv(callee));
    return recast(p, result, LLVMTypeOf(call));
}

static bool is_callee(LLVMUseRef use)
{
    Value user = LLVMGetUser(use);
    return LLVMIsACallInst(user) &&
           use == LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1);
}

/* Constants such as `no_cfi` can hold nothing but a function. */
static bool takes_any_pointer(Value user)
{
    return LLVMIsAInstruction(user) || is_compound_constant(user) || LLVMIsAGlobalVariable(user);
}

static bool needs_stand_in(Value function)
{
    bool is_taken = false;
    if (after_prefix(name_of(function), "llvm.") || is_entry_point(function))
        return false;
    ir_remove_dead_constant_users(function);
    EACH_USE (use, function) {
        if (!takes_any_pointer(LLVMGetUser(use)))
            return false;
        is_taken |= !is_callee(use);
    }
    return is_taken;
}

static void set_callee(Value call, Value function)
{
    LLVMSetOperand(call, (unsigned)LLVMGetNumOperands(call) - 1, function);
}

static void add_stand_in(struct pass *p, struct stand_ins *all, Value function)
{
    Value byte = LLVMAddGlobalInAddressSpace(p->module, p->i8,
                                             format(p->arena, "%s.address", name_of(function)),
                                             LLVMGetPointerAddressSpace(LLVMTypeOf(function)));
    LLVMSetInitializer(byte, LLVMConstNull(p->i8));
    LLVMSetGlobalConstant(byte, true);
    LLVMSetLinkage(byte, LLVMInternalLinkage);
    LLVMReplaceAllUsesWith(function, byte);
    EACH_USE (use, byte)
        if (is_callee(use))
            set_callee(LLVMGetUser(use), function);
    if (function_attribute(function, "thunk"))
        fail(p, function, "a pointer to a virtual member needs the Itanium ABI, not Microsoft's");
    Type type = plain_type(p, LLVMGlobalGetValueType(function));
    if (!map_get(&all->functions, type))
        map_put(p->arena, &all->functions, type, NEW(p->arena, Values, 1));
    PUSH(p->arena, *(Values *)map_get(&all->functions, type), function);
    map_put(p->arena, &all->of, function, byte);
}

/* Clang merges none unless it is told to, so there the caller is not suspected of recursing. */
static bool may_be_merged(Value function, Value call)
{
    return LLVMGetUnnamedAddress(function) == LLVMGlobalUnnamedAddr &&
           (function != function_of(call) || !function_attribute(function, "no-trapping-math"));
}

static Values callees_of(struct pass *p, const struct stand_ins *all, Value call)
{
    Type type = LLVMGetCalledFunctionType(call);
    const Values *alike = map_get(&all->functions, plain_type(p, type));
    Values callees = {0};
    for (size_t i = 0; alike && i < alike->count; i++)
        if (LLVMGlobalGetValueType(alike->at[i]) == type || may_be_merged(alike->at[i], call))
            PUSH(p->arena, callees, alike->at[i]);
    return callees;
}

static void call_directly(struct pass *p, const struct stand_ins *all, Value call)
{
    Values callees = callees_of(p, all, call);
    Value address = LLVMGetCalledValue(call);
    if (!callees.count || !may_copy(p, call, callees.count - 1))
        return;
    build_before(p, call);
    Value which = u32(p, 0);
    for (uint32_t i = 1; i < callees.count; i++) {
        Value own = LLVMConstPointerCast(map_get(&all->of, callees.at[i]), LLVMTypeOf(address));
        which = choose(p, compare(p, LLVMIntEQ, address, own), u32(p, i), which);
    }
    Value *copies = branch_over(p, call, which, NULL, callees.count);
    for (size_t i = 0; i < callees.count; i++) {
        set_callee(copies[i], callees.at[i]);
        LLVMSetTailCall(copies[i], false);
    }
}

static bool is_indirect_call(Value instruction)
{
    Value callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    return callee && !LLVMIsAFunction(callee) && !LLVMIsAInlineAsm(callee);
}

void make_calls_direct(struct pass *p)
{
    struct stand_ins all = {0};
    if (keeps_exports(p))
        return;
    EACH_LINKED(Value, alias, LLVMGetFirstGlobalAlias(p->module), LLVMGetNextGlobalAlias)
    {
        LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
        LLVMAliasSetAliasee(alias, LLVMConstNull(LLVMTypeOf(alias)));
        LLVMSetLinkage(alias, LLVMInternalLinkage);
    }
    EACH_FUNCTION (function, p->module)
        if (needs_stand_in(function))
            add_stand_in(p, &all, function);
    Values calls = {0};
    EACH_INSTRUCTION (call, p->module)
        if (is_indirect_call(call) || has_other_type(call))
            PUSH(p->arena, calls, call);
    if (!all.of.count && !calls.count && !LLVMGetFirstGlobalAlias(p->module))
        return;
    /* A branch moves the rest of its block, which is short when going backwards. */
    for (size_t i = calls.count; i--;)
        if (is_indirect_call(calls.at[i]))
            call_directly(p, &all, calls.at[i]);
    rewrite_instructions(p, match_callee);
    run_stock(p, "globaldce");
}
