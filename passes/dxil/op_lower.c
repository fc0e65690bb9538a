/* Turns intrinsics into calls of `dx.op.*`, and handles into `%dx.types.Handle`.
 * Needs every handle to come straight from its binding, and loads and stores through `getpointer`
 * to be gone. Leaves no intrinsic: one that has no operation is an error. */
#include "dxil/op_lower.h"

#include "common/memory/address.h"
#include "common/reserved.h"
#include "dxil/analysis.h"
#include "dxil/intrinsics.h"
#include "dxil/passes.h"
#include "model/texture_call.h"

#include <string.h>

static const char *operation_title(struct pass *p, Value place)
{
    return *callee_name(place) ? quoted(p->arena, callee_name(place)) : "this atomic operation";
}

static Value checked_declaration(struct pass *p, const struct operation *op, Type overload)
{
    struct lowering *l = p->state;
    Type key = overload ? overload : p->void_type;
    Value function = map_get(&l->declarations[op->opcode], key);
    if (function)
        return function;
    const char *problem = operation_problem(p->arena, op, overload, l->model.minor, l->stage);
    if (problem)
        return report(p, l->place, "%s %s", operation_title(p, l->place), problem);
    function = declare_operation(p, op, overload);
    map_put(p->arena, &l->declarations[op->opcode], key, function);
    return function;
}

Value call_operation(struct pass *p, enum opcode opcode, Type overload, const Value *arguments,
                     size_t count)
{
    Value function = checked_declaration(p, operation_numbered(opcode), overload);
    if (!function)
        return NULL;
    Type parameters[MAX_OPERANDS];
    Value operands[MAX_OPERANDS] = {u32(p, opcode)};
    unsigned total = LLVMCountParams(function);
    LLVMGetParamTypes(LLVMGlobalGetValueType(function), parameters);
    for (unsigned i = 1; i < total; i++) {
        Value given = i <= count ? arguments[i - 1] : NULL;
        if (!given || LLVMIsUndef(given))
            operands[i] = LLVMGetUndef(parameters[i]);
        else
            operands[i] =
                LLVMTypeOf(given) == parameters[i] ? given : resize(p, given, parameters[i]);
    }
    Value call = call_function(p, function, operands, total);
    /* A derivative shares its declaration with operations that need no other thread. */
    return operation_numbered(opcode)->stages == WITH_DERIVATIVES ? make_convergent(call) : call;
}

Value defined_lane(struct pass *p, Value value, unsigned index)
{
    Value part = lane(p, value, index);
    return LLVMIsUndef(part) ? LLVMConstNull(LLVMTypeOf(part)) : part;
}

/* An operation returns a named struct or an `i32` where the intrinsic has its own types. */
static Value as_result(struct pass *p, Value result, Type wanted)
{
    Type type = LLVMTypeOf(result);
    if (!is_aggregate(type))
        return type == wanted ? result : resize(p, result, wanted);
    Value members[4];
    for (unsigned i = 0; i < member_count(type); i++)
        members[i] = member(p, result, i);
    if (is_vector(wanted))
        return from_lanes(p, wanted, members);
    for (unsigned i = 0; i < member_count(type); i++)
        members[i] = as_result(p, members[i], member_type(wanted, i));
    return from_members(p, wanted, members, member_count(type));
}

static Value lower_lane(struct pass *p, Value call, const struct intrinsic *intrinsic,
                        unsigned index)
{
    Value arguments[MAX_OPERANDS];
    size_t count = strlen(operation_numbered(intrinsic->opcode)->signature) - 1;
    unsigned given = operand_count(call);
    for (unsigned i = 0; i < count; i++)
        arguments[i] =
            i < given ? lane(p, operand(call, i), index) : u32(p, intrinsic->constants[i - given]);
    return call_operation(p, intrinsic->opcode, intrinsic_overload(intrinsic, call), arguments,
                          count);
}

static Value lower_intrinsic(struct pass *p, Value call)
{
    const struct intrinsic *intrinsic = intrinsic_called(p, call);
    Type type = LLVMTypeOf(call);
    bool has_lanes = operand_count(call) && is_vector(LLVMTypeOf(operand(call, 0)));
    if (has_lanes && !is_vector(type))
        return report(p, call, "%s needs scalar operands; run 'dxil-lower'",
                      operation_title(p, call));
    unsigned count = has_lanes ? lane_count(type) : 1;
    Value *lanes = NEW(p->arena, Value, count);
    for (unsigned i = 0; i < count; i++) {
        Value result = lower_lane(p, call, intrinsic, i);
        if (!result)
            return NULL;
        lanes[i] = as_result(p, result, has_lanes ? scalar_of(type) : type);
    }
    return has_lanes ? from_lanes(p, type, lanes) : lanes[0];
}

static Value first_operand(struct pass *p, Value call)
{
    (void)p;
    return operand(call, 0);
}

static Value refuse(struct pass *p, Value call)
{
    if (!is_operation(call))
        return report(p, call, UNKNOWN_INTRINSIC, operation_title(p, call));
    return report(p, call,
                  "%s has no DXIL operation for these operands; run 'dxil-lower', or if "
                  "that is what ran, avoid it",
                  operation_title(p, call));
}

static rewrite_rule *rule_for(struct pass *p, Value instruction)
{
    static const struct {
        const char *name;
        rewrite_rule *rule;
    } rules[] = {{"resource.nonuniformindex", first_operand},
                 {"load.input", lower_numbered_access},
                 {"store.output", lower_numbered_access}};
    const char *callee = callee_name(instruction);
    if (after_prefix(callee, "llvm.spv."))
        return refuse;
    struct texture_call texture;
    rewrite_rule *rule = resource_rule(p, instruction);
    if (!rule && after_prefix(callee, "llvm.dx.") && !is_known_call(instruction))
        rule = is_stage_access(instruction)               ? lower_stage_access
               : read_texture_call(instruction, &texture) ? lower_texture_call
                                                          : NULL;
    if (rule || !after_prefix(callee, "llvm.") || is_binding(instruction) ||
        is_resource_pointer(instruction))
        return rule;
    __typeof__(&*rules) row = ROW_FOR(p, rules, instruction);
    return row ? row->rule : intrinsic_called(p, instruction) ? lower_intrinsic : refuse;
}

/* Hands each user that takes a result apart the part itself, so that no aggregate is left. */
static void replace_and_fold(struct pass *p, Value old, Value replacement)
{
    bool is_built = LLVMIsAInsertValueInst(replacement) || LLVMIsAInsertElementInst(replacement);
    if (is_built) {
        EACH_USE (use, old) {
            Value user = LLVMGetUser(use);
            if (LLVMIsAExtractValueInst(user) && LLVMGetNumIndices(user) == 1)
                replace_and_fold(p, user, member(p, replacement, LLVMGetIndices(user)[0]));
            else if (LLVMIsAExtractElementInst(user) && is_constant_int(operand(user, 1)))
                replace_and_fold(p, user, lane(p, replacement, constant_u32(operand(user, 1))));
        }
    }
    replace_instruction(old, replacement);
}

static void erase_scaffolding(Value value)
{
    while ((LLVMIsAInsertValueInst(value) || LLVMIsAInsertElementInst(value)) &&
           !LLVMGetFirstUse(value)) {
        Value rest = operand(value, 0);
        Value part = operand(value, 1);
        LLVMInstructionEraseFromParent(value);
        erase_scaffolding(part);
        value = rest;
    }
}

static void lower(struct pass *p, Value instruction, rewrite_rule *rule)
{
    struct lowering *l = p->state;
    bool has_result = !is_void(LLVMTypeOf(instruction));
    build_before(p, l->place = instruction);
    Value replacement = rule(p, instruction);
    if (!replacement || !has_result) {
        erase_instruction(instruction);
        return;
    }
    replace_and_fold(p, instruction, replacement);
    erase_scaffolding(replacement);
}

struct task {
    Value instruction;
    rewrite_rule *rule;
};

static void erase_binding(struct pass *p, Value binding)
{
    EACH_USE (use, binding) {
        Value pointer = LLVMGetUser(use);
        Values users = is_resource_pointer(pointer) ? final_users(p->arena, pointer) : (Values){0};
        if (!is_resource_pointer(pointer) || users.count)
            fail(p, users.count ? users.at[0] : pointer,
                 "this use of resource %s has no DXIL operation as it stands; run 'dxil-lower'",
                 handle_label(p->arena, binding));
        else
            erase_instruction(pointer);
    }
    if (!p->stopped)
        erase_instruction(binding);
}

static void lower_function(struct pass *p, Value function)
{
    struct lowering *l = p->state;
    Values bindings = {0};
    VEC(struct task) tasks = {0};
    l->stage = stage_of(&l->model, function);
    memset(l->declarations, 0, sizeof l->declarations);
    EACH_IN_FUNCTION (instruction, function) {
        rewrite_rule *rule = rule_for(p, instruction);
        if (rule)
            PUSH(p->arena, tasks, (struct task){instruction, rule});
        else if (is_binding(instruction))
            PUSH(p->arena, bindings, instruction);
        else if (is_resource_pointer(instruction) && !is_binding(operand(instruction, 0)))
            PUSH(p->arena, tasks, (struct task){instruction, refuse_handle});
    }
    EACH (binding, bindings)
        create_handle(p, l->place = *binding);
    EACH (task, tasks)
        lower(p, task->instruction, task->rule);
    EACH (binding, bindings)
        erase_binding(p, *binding);
}

void lower_operations(struct pass *p)
{
    struct lowering *l = NEW(p->arena, struct lowering, 1);
    if (!require_shader_model(p, &l->model))
        return;
    l->resources = resources_to_lower(p, WITHIN_A_FUNCTION);
    if (!l->resources)
        return;
    drop_hints(p);
    l->signature = read_signature(p->faults, p->module);
    p->state = l;
    l->non_uniform = marked_non_uniform(p->arena, p->module);
    EACH_FUNCTION (function, p->module)
        lower_function(p, function);
    EACH_FUNCTION (function, p->module)
        if (after_prefix(name_of(function), "llvm.") && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
}
