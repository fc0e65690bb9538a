/* Spells a legal module as LLVM 22's back end wants it. If that back end cannot express it, warns,
 * and adds a function that makes a stock `llc` stop with the same words. With the parameter `llvm`
 * that is an error instead, and the module need not stay as good for our own emitter.
 * Needs a legal module. `forget_back_end` undoes what our own passes would trip over. */
#include "common/base/keywords.h"
#include "model/resources.h"
#include "spirv/back_end.h"
#include "spirv/passes.h"

#include <spirv/unified1/spirv.h>

/* Without `optnone`, `llc` sinks addresses and merges blocks, and the back end then crashes on the
 * first and loses the structure of the second. Other attributes would come out as decorations. */
static void prepare_function(struct pass *p, Value function)
{
    remove_attribute(function, "alwaysinline");
    remove_attribute(function, "optsize");
    remove_attribute(function, "minsize");
    add_attribute(function, "noinline", 0);
    add_attribute(function, "optnone", 0);
    EACH_IN_FUNCTION (instruction, function) {
        Value pointer = accessed_pointer(instruction);
        if (pointer && !LLVMIsALoadInst(instruction) && !LLVMIsAStoreInst(instruction)) {
            bool is_in_group = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)) == GROUPSHARED_SPACE;
            const char *scope = is_in_group ? "workgroup" : "device";
            LLVMSetAtomicSyncScopeID(instruction,
                                     LLVMGetSyncScopeID(p->context, scope, strlen(scope)));
        }
        if (LLVMIsABinaryOperator(instruction))
            ir_drop_promises(instruction);
        if (LLVMIsAGetElementPtrInst(instruction))
            LLVMSetIsInBounds(instruction, true);
    }
}

/* The back end declares each name as a variable, and one of bytes needs the capability Int8. It
 * reads a name of words just as well, unless it checks its assertions. */
static Value name_in_words(struct pass *p, const char *name)
{
    size_t count = strlen(name) / 4 + 1;
    char *padded = memcpy(NEW(p->arena, char, 4 * count), name, strlen(name));
    Value words = LLVMConstDataArray(p->i32, padded, 4 * count);
    Value global = LLVMAddGlobalInAddressSpace(p->module, LLVMTypeOf(words), "", 0);
    LLVMSetInitializer(global, words);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    return global;
}

static void rename_resource(struct pass *p, const struct resource *resource, const char *name,
                            bool in_words)
{
    Value old = LLVMIsAGlobalVariable(operand(resource->calls.at[0], BINDING_NAME));
    Value global = in_words ? name_in_words(p, name) : string_constant(p, name);
    set_resource_name(resource, global);
    set_global_metadata(global, NAME_METADATA,
                        node_of(p, LIST(string_node(p, resource->binding.name))));
    if (old && !LLVMGetFirstUse(old))
        ir_take_name(global, old);
}

/* The back end crashes on a resource without a name, and takes two of one name for the same. */
static void name_resources(struct pass *p, const struct resources *resources)
{
    bool in_words = is_for_back_end_alone(p) && !back_end_has_assertions();
    struct map taken = {0}; /* Strings of metadata are unique. */
    EACH (each, resources->all) {
        const char *own = (*each)->binding.name;
        const char *name = *own ? own : "resource";
        for (size_t number = each - resources->all.at;
             LLVMGetNamedGlobal(p->module, name) || LLVMGetNamedFunction(p->module, name) ||
             !map_add(p->arena, &taken, string_node(p, name));
             number++)
            name = format(p->arena, "%s.%zu", own, number);
        if (name != own || in_words)
            rename_resource(p, *each, name, in_words);
    }
}

/* The back end ignores `llvm.fake.use`, but keeps what is decorated. */
static Value decorate(struct pass *p, Value binding)
{
    Value decoration = node_of(p, LIST(u32(p, SpvDecorationRelaxedPrecision)));
    attach_metadata(binding, "spirv.Decorations", node_of(p, &decoration, 1));
    return binding;
}

/* A held element stands for uses that are not there to see, so its array must count as indexed. */
static Value hold(struct pass *p, Value call)
{
    Value binding = decorate(p, operand(call, 0));
    Value index = operand(binding, BINDING_INDEX);
    if (is_for_back_end_alone(p) && binds_an_array(binding) && is_constant_int(index)) {
        Value unfolded_zero = call_shader_intrinsic(p, "firstbitlow", p->i32, LIST(u32(p, 1)));
        Value hidden = add(p, unfolded_zero, index);
        Value copy = copy_instruction(p, binding);
        LLVMSetOperand(copy, BINDING_INDEX, hidden);
        call_variadic_intrinsic(p, "llvm.fake.use", &copy, 1);
    }
    return NULL;
}

static void add_refusal(struct pass *p, const char *reason)
{
    static const char key[] = "dontcall-error";
    Type type = LLVMFunctionType(p->void_type, NULL, 0, false);
    Value callee = declare_function(p, REFUSAL ".reason", type);
    Value caller = declare_function(p, REFUSAL, type);
    LLVMAddAttributeAtIndex(
        callee, LLVMAttributeFunctionIndex,
        LLVMCreateStringAttribute(p->context, key, sizeof key - 1, reason, strlen(reason)));
    LLVMSetLinkage(caller, LLVMInternalLinkage);
    build_at_end(p, LLVMAppendBasicBlockInContext(p->context, caller, ""));
    LLVMSetCurrentDebugLocation2(p->builder, NULL);
    call_function(p, callee, NULL, 0);
    LLVMBuildRetVoid(p->builder);
    ir_move_to_front(caller);
}

void forget_back_end(struct pass *p)
{
    static const char *const added[] = {REFUSAL, REFUSAL ".reason"};
    EACH_ROW (name, added) {
        Value function = LLVMGetNamedFunction(p->module, *name);
        if (function && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
    EACH_FUNCTION (function, p->module)
        remove_attribute(function, "optnone");
}

void prepare_for_back_end(struct pass *p)
{
    struct faults obstacles = find_obstacles(p);
    if (obstacles.lines.count && is_for_back_end_alone(p)) {
        faults_merge(p->faults, &obstacles);
        return;
    }
    struct resources resources = find_resources(p->faults, p->module, VULKAN_BINDINGS);
    name_resources(p, &resources);
    rewrite_calls(p, "llvm.fake.use", hold);
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            prepare_function(p, function);
    run_stock(p, "globaldce");
    if (obstacles.lines.count) {
        const char *reason =
            format(p->arena, "%s; load this plugin into llc", obstacles.lines.at[0]);
        host_warn(p->context, reason);
        add_refusal(p, reason);
    }
}
