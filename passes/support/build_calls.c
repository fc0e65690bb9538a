/* The calls and declarations of build.h. */
#include "support/build.h"

Value call_intrinsic(struct pass *p, const char *name, Type result, const Value *arguments,
                     size_t count)
{
    Value call = ir_call_intrinsic(p->builder, name, result, arguments, count);
    if (call)
        return call;
    fail(p, LLVMGetBasicBlockParent(LLVMGetInsertBlock(p->builder)),
         "this LLVM has no intrinsic %s that gives %s", name, type_text(p->arena, result));
    return LLVMGetPoison(is_kind(result, LLVMVoidTypeKind) ? p->i1 : result);
}

Value folded_intrinsic(struct pass *p, const char *name, Type result, const Value *arguments,
                       size_t count)
{
    Value call = ir_call_intrinsic(p->builder, name, result, arguments, count);
    Value folded = call ? ir_fold(call) : NULL;
    if (call)
        LLVMInstructionEraseFromParent(call);
    return folded;
}

Value call_variadic_intrinsic(struct pass *p, const char *name, const Value *arguments,
                              size_t count)
{
    Value callee =
        ir_declare_intrinsic(p->module, name, LLVMFunctionType(p->void_type, NULL, 0, true));
    return call_function(p, callee, arguments, count);
}

Value call_shader_intrinsic(struct pass *p, const char *name, Type result, const Value *arguments,
                            size_t count)
{
    name = format(p->arena, "llvm.%s.%s", p->plugin->dialect, name);
    return call_intrinsic(p, name, result, arguments, count);
}

/* Overloads are told apart by their types, as text. */
static Value call_overload(struct pass *p, const char *name, Type result, const Value *arguments,
                           size_t count)
{
    Type type = function_type_for(p, result, arguments, count);
    const char *full = format(p->arena, "%s$%s", name, type_text(p->arena, type));
    /* The host would take `llvm.dx.all.memory.barrier` for an overload of its `llvm.dx.all`. */
    if (LLVMLookupIntrinsicID(full, strlen(full)))
        full = format(p->arena, "llvm.$%s", after_prefix(full, "llvm."));
    Value callee = declare_function(p, full, type);
    add_attribute(callee, "nounwind", 0);
    return call_function(p, callee, arguments, count);
}

Value call_reserved(struct pass *p, const char *name, Type result, const Value *arguments,
                    size_t count)
{
    return call_overload(p, format(p->arena, "llvm.%s.%s", p->plugin->dialect, name), result,
                         arguments, count);
}

Value call_like(struct pass *p, Value model, Type result, const Value *arguments, size_t count)
{
    Value call = (is_known_call(model) ? call_intrinsic : call_overload)(p, callee_name(model),
                                                                         result, arguments, count);
    if (!is_known_call(model))
        ir_copy_attributes(LLVMGetCalledValue(call), LLVMGetCalledValue(model));
    return ir_copy_call_context(call, model);
}

Type function_type_for(struct pass *p, Type result, const Value *arguments, size_t count)
{
    Type *parameters = NEW(p->arena, Type, count);
    for (size_t i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    return LLVMFunctionType(result, parameters, (unsigned)count, false);
}

Value declare_function(struct pass *p, const char *name, Type type)
{
    Value known = LLVMGetNamedFunction(p->module, name);
    if (known && LLVMGlobalGetValueType(known) == type)
        return known;
    if (known)
        fail(p, known, "the name is reserved for a function of type %s", type_text(p->arena, type));
    return LLVMAddFunction(p->module, name, type);
}

Value call_function(struct pass *p, Value function, const Value *arguments, size_t count)
{
    return LLVMBuildCall2(p->builder, LLVMGlobalGetValueType(function), function,
                          (Value *)arguments, (unsigned)count, "");
}
