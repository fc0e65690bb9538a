/* Turns intrinsics into calls of `dx.op.*`, and handles into `%dx.types.Handle`.
 * Needs every handle to come straight from its binding, and loads and stores through `getpointer`
 * to be gone. Leaves no intrinsic: one that has no operation is an error. Run alone, it first
 * respells and expands what it must. */
#include "dxil/op_lower.h"

#include "common/arithmetic/expand_intrinsics.h"
#include "common/base/address.h"
#include "common/handles/bind_heaps.h"
#include "common/reserved.h"
#include "dxil/analysis.h"
#include "dxil/forms.h"
#include "dxil/passes.h"
#include "dxil/program/program.h"
#include "dxil/unused_resources.h"
#include "model/ray_calls.h"
#include "model/source.h"
#include "upgrade/upgrade.h"

#include <string.h>

static Value checked_declaration(struct pass *p, struct lowering *l, const struct dx_op *op,
                                 Type overload)
{
    Type key = overload ? overload : p->void_type;
    Value function = map_get(&l->declarations[op->opcode], key);
    if (function)
        return function;
    if (!may_create(p, l, op, overload))
        return NULL;
    function = declare_dx_op(p, op, overload);
    map_put(p->arena, &l->declarations[op->opcode], key, function);
    return function;
}

Value call_dx_op(struct pass *p, struct lowering *l, enum dx_opcode opcode, Type overload,
                 const Value *arguments, size_t count)
{
    Value function = checked_declaration(p, l, dx_op_numbered(opcode), overload);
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
    if (map_get(&l->call_attributes, function)) {
        ir_set_call_attributes(call, map_get(&l->call_attributes, function));
    } else {
        describe_dx_op_call(call);
        map_put(p->arena, &l->call_attributes, function, ir_call_attributes(call));
    }
    if (!is_void(LLVMTypeOf(call)) && !is_vector(LLVMTypeOf(l->place)))
        ir_take_name(call, l->place);
    if (l->has_precise_values && is_exact(l->place) && is_float(LLVMTypeOf(call)))
        attach_metadata(call, PRECISE_METADATA, node_of(p, LIST(u32(p, 1))));
    /* A derivative shares its declaration with operations that need no other thread. */
    return dx_op_numbered(opcode)->traits & DERIVES ? make_convergent(call) : call;
}

/* Lanes are taken and put back as the stock scalarizer does it, which passes over reserved calls.
 */
Value split_lane(struct pass *p, Value value, unsigned index)
{
    if (!is_vector(LLVMTypeOf(value)) || LLVMIsAInsertElementInst(value))
        return lane(p, value, index);
    const char *name = *name_of(value) ? format(p->arena, "%s.i%u", name_of(value), index) : "";
    return LLVMBuildExtractElement(p->builder, value, integer(p->i64, index), name);
}

static Value join_lanes(struct pass *p, Type type, const Value *lanes)
{
    Value vector = LLVMGetPoison(type);
    for (unsigned i = 0; i < lane_count(type); i++)
        vector = LLVMBuildInsertElement(p->builder, vector, lanes[i], integer(p->i64, i), "");
    return vector;
}

Value defined_lane(struct pass *p, Value value, unsigned index)
{
    Value part = lane(p, value, index);
    return LLVMIsUndef(part) ? LLVMConstNull(LLVMTypeOf(part)) : part;
}

static Value lower_lane(struct pass *p, struct lowering *l, Value call,
                        const struct dxil_form *form, unsigned index)
{
    const struct form_operands sources = form_operands(&form->operands, call);
    Value arguments[MAX_FORM_OPERANDS];
    size_t count = 0;
    for (const struct form_operand *source = sources.at; source->kind; source++)
        arguments[count++] = source->kind == CALL_OPERAND
                                 ? split_lane(p, operand(call, source->value), index)
                                 : u32(p, source->value);
    return call_dx_op(p, l, form->opcode, form_overload(form, call), arguments, count);
}

static Value lower_plain_form(struct pass *p, struct lowering *l, Value call)
{
    const struct dxil_form *form = plain_form(call);
    Type type = LLVMTypeOf(call);
    bool has_lanes = operand_count(call) && is_vector(LLVMTypeOf(operand(call, 0)));
    if (has_lanes && !is_vector(type))
        return report(p, call, "%s needs scalar operands; run 'dxil-lower'",
                      operation_title(p, call));
    unsigned count = has_lanes ? lane_count(type) : 1;
    Value *lanes = NEW(p->arena, Value, count);
    for (unsigned i = 0; i < count; i++) {
        Value result = lower_lane(p, l, call, form, i);
        if (!result)
            return NULL;
        lanes[i] = as_result(p, result, has_lanes ? scalar_of(type) : type);
    }
    return has_lanes ? join_lanes(p, type, lanes) : lanes[0];
}

static Value first_operand(struct pass *p, struct lowering *l, Value call)
{
    (void)p, (void)l;
    return operand(call, 0);
}

static Value refuse_pointer(struct pass *p, struct lowering *l, Value pointer)
{
    (void)l;
    return refuse_handle(p, pointer);
}

static lowering_rule *rule_for(Value instruction)
{
    static lowering_rule *const rules[DXIL_KIND_COUNT] = {
        [DXIL_NONE] = refuse_intrinsic,
        [DXIL_PLAIN] = lower_plain_form,
        [DXIL_CLASS_TEST] = refuse_intrinsic,
        [DXIL_TEXTURE] = lower_texture_call,
        [DXIL_TYPED_LOAD] = lower_typed_load,
        [DXIL_TYPED_STORE] = lower_typed_store,
        [DXIL_RAW_LOAD] = lower_raw_load,
        [DXIL_RAW_STORE] = lower_raw_store,
        [DXIL_ROW_LOAD] = lower_row_load,
        [DXIL_COUNTER] = lower_counter,
        [DXIL_SIZE_QUERY] = lower_dimensions,
        [DXIL_STAGE_ACCESS] = lower_stage_access,
        [DXIL_STREAM] = lower_stream,
        [DXIL_MESH] = lower_mesh_operation,
        [DXIL_NUMBERED_ACCESS] = lower_numbered_access,
        [DXIL_EVALUATION] = lower_evaluation,
        [DXIL_SAMPLE_POSITION] = lower_sample_position,
        [DXIL_RAY] = lower_ray_call,
        [DXIL_STATUS] = lower_status,
        [DXIL_HANDLE] = refuse_intrinsic,
        [DXIL_MARK] = first_operand,
    };
    if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction))
        return is_resource_pointer(root_of(operand(instruction, 0))) ? lower_atomic : NULL;
    const char *callee = callee_name(instruction);
    if (after_prefix(callee, "llvm.spv."))
        return refuse_intrinsic;
    if (!after_prefix(callee, "llvm.") || is_binding(instruction) ||
        is_resource_pointer(instruction))
        return NULL;
    if (plain_form(instruction))
        return lower_plain_form;
    const struct operation *operation = operation_of(instruction);
    return operation ? rules[operation->dxil.kind] : refuse_intrinsic;
}

static void lower(struct pass *p, struct lowering *l, Value instruction, lowering_rule *rule)
{
    build_before(p, l->place = instruction);
    replace_lowered(p, instruction, suits_the_stage(p, l) ? rule(p, l, instruction) : NULL);
}

struct task {
    Value instruction;
    lowering_rule *rule;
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
        erase_with_name(binding);
}

static void lower_function(struct pass *p, struct lowering *l, Value function)
{
    Values bindings = {0};
    VEC(struct task) tasks = {0};
    if (LLVMIsDeclaration(function))
        return;
    l->stage = entry_point_of(function) ? stage_of(function) : l->model.stage;
    l->signature = signature_of(p->faults, function);
    l->has_precise_values = entry_attributes(function).has_precise_values;
    memset(l->declarations, 0, sizeof l->declarations);
    l->ray_variables = (struct map){0};
    EACH_IN_FUNCTION (instruction, function) {
        lowering_rule *rule = rule_for(instruction);
        if (rule && ray_call_problem(p->arena, instruction))
            rule = refuse_ray_call;
        if (rule)
            PUSH(p->arena, tasks, (struct task){instruction, rule});
        else if (is_binding(instruction))
            PUSH(p->arena, bindings, instruction);
        else if (is_resource_pointer(instruction) && !is_binding(operand(instruction, 0)))
            PUSH(p->arena, tasks, (struct task){instruction, refuse_pointer});
    }
    EACH (binding, bindings)
        create_handle(p, l, l->place = *binding);
    EACH (task, tasks)
        lower(p, l, task->instruction, task->rule);
    EACH (binding, bindings)
        erase_binding(p, *binding);
    if (l->stage == STAGE_ANY_HIT)
        end_blocks_at_last_calls(p, function);
}

/* Upstream's pass takes the intrinsics of its own version, and once expanded them itself. */
static bool do_earlier_steps(struct pass *p)
{
    size_t known = p->faults->lines.count;
    upgrade_declared_intrinsics(p);
    if (p->faults->lines.count > known)
        return false;
    bind_heaps(p);
    expand_formless_intrinsics(p);
    return true;
}

void lower_operations(struct pass *p)
{
    struct lowering *l = NEW(p->arena, struct lowering, 1);
    if (!require_shader_model(p, &l->model))
        return;
    if (!p->is_step && !do_earlier_steps(p))
        return;
    give_ray_parameters(p);
    EACH_GLOBAL (global, p->module)
        erase_if_unread(global);
    l->resources = resources_to_lower(p, WITHIN_A_FUNCTION);
    if (!l->resources)
        return;
    drop_hints(p);
    l->non_uniform = marked_non_uniform(p->arena, p->module);
    EACH_FUNCTION (function, p->module)
        lower_function(p, l, function);
    EACH_FUNCTION (function, p->module)
        if (after_prefix(name_of(function), "llvm.") && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
}
