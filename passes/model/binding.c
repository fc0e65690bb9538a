#include "model/binding.h"

#include "model/heaps.h"
#include "model/layout.h"
#include "model/libraries.h"
#include "model/stages.h"

#include <stdlib.h>
#include <string.h>

bool is_binding(Value value)
{
    const char *rest = after_prefix(shader_intrinsic(value), BINDING_PREFIX);
    return rest && (same_text(rest, "binding") || same_text(rest, "implicitbinding"));
}

Values binding_calls(struct arena *arena, Module module)
{
    Values calls = calls_to(arena, module, BINDING_PREFIX);
    size_t kept = 0;
    EACH (call, calls)
        if (is_binding(*call))
            calls.at[kept++] = *call;
    calls.count = kept;
    return calls;
}

static bool is_name(Value pointer)
{
    return LLVMIsNull(pointer) || LLVMIsUndef(pointer) || LLVMIsAGlobalVariable(pointer);
}

bool has_constant_range(Value binding)
{
    for (unsigned i = 0; i <= BINDING_SIZE; i++)
        if (!is_constant_int(operand(binding, i)))
            return false;
    return is_name(operand(binding, BINDING_NAME));
}

bool binds_an_array(Value binding)
{
    Value size = operand(binding, BINDING_SIZE);
    return !is_constant_int(size) || constant_u32(size) != 1;
}

bool claims_registers(const struct binding *binding)
{
    return !binding->is_implicit && !binding->is_unbound && !binding->heap;
}

static enum heap heap_bound_by(Value binding)
{
    return heap_named_by(operand(binding, BINDING_NAME));
}

bool same_resource(Value binding, Value other)
{
    for (unsigned i = 0; i <= BINDING_SIZE; i++)
        if (operand(binding, i) != operand(other, i))
            return false;
    return LLVMGetCalledValue(binding) == LLVMGetCalledValue(other) &&
           (operand(binding, BINDING_NAME) == operand(other, BINDING_NAME) ||
            (!heap_bound_by(binding) && !heap_bound_by(other)));
}

const char *resource_name(struct arena *arena, Value pointer)
{
    if (!LLVMIsAGlobalVariable(pointer))
        return "";
    Values named = metadata_operands(arena, global_metadata(pointer, NAME_METADATA));
    if (named.count)
        return metadata_text(arena, named.at[0]);
    Value text = LLVMGetInitializer(pointer);
    if (text && LLVMIsNull(text))
        return "";
    if (!text || !LLVMIsAConstantDataArray(text) || !LLVMIsConstantString(text))
        return NULL;
    size_t length;
    const char *bytes = LLVMGetAsString(text, &length);
    return format(arena, "%.*s", (int)length, bytes);
}

const char *binding_name(struct arena *arena, Value binding)
{
    return resource_name(arena, operand(binding, BINDING_NAME));
}

static const char *range_problem(const struct binding *binding)
{
    return !binding->is_unbound && binding->size != UNBOUNDED &&
                   binding->size - 1 > UINT32_MAX - binding->lower_bound
               ? "has a range that runs past the last register"
               : NULL;
}

static const char *index_problem(struct arena *arena, Value call, const struct binding *binding)
{
    Value index = operand(call, BINDING_INDEX);
    if (binding->size == UNBOUNDED)
        return NULL;
    if (is_constant_int(index) && constant_u32(index) >= binding->size)
        return format(arena, "has %u element%s, so index %d is out of range", binding->size,
                      binding->size == 1 ? "" : "s", (int)constant_u32(index));
    return NULL;
}

static const char *type_problem(Value call, struct binding *out)
{
    const char *problem = decode_handle_type(out->handle, &out->type);
    if (problem)
        return problem;
    bool is_spirv_type = after_prefix(LLVMGetTargetExtTypeName(out->handle), "spirv.");
    if (is_spirv_type != (after_prefix(callee_name(call), "llvm.spv.") != NULL))
        return "it belongs to the other target";
    bool has_layout = out->type.kind == KIND_CBUFFER || out->type.kind == KIND_STRUCTURED_BUFFER;
    return has_layout ? layout_problem(out->type.contents) : NULL;
}

static unsigned number_after(const char *words, const char *key)
{
    const char *found = words ? strstr(words, key) : NULL;
    return found ? (unsigned)strtoul(found + strlen(key), NULL, 10) + 1 : 0;
}

static void read_keywords(Value name, struct handle_type *out)
{
    const char *words = LLVMIsAGlobalVariable(name) ? LLVMGetSection(name) : NULL;
    out->is_coherent = words && out->class == CLASS_UAV && strstr(words, "globallycoherent");
    out->is_rov |= words && out->class == CLASS_UAV && strstr(words, "ordered");
    out->is_combined |= words && strstr(words, "combined");
    out->format = number_after(words, "format=");
    out->attachment = number_after(words, "attachment=");
    const char *letter = words ? strstr(words, "register=") : NULL;
    out->letter = letter ? letter[strlen("register=")] : 0;
    out->is_unorm = words && strstr(words, "unorm");
    out->is_snorm = words && strstr(words, "snorm");
}

bool may_be_coherent(Value handle)
{
    struct handle_type type = type_of_handle(handle);
    if (!is_binding(handle))
        return true;
    read_keywords(operand(handle, BINDING_NAME), &type);
    return type.is_coherent;
}

static void leave_to_linker(struct arena *arena, Value call, struct binding *out)
{
    Value label = LLVMIsAGlobalVariable(operand(call, BINDING_NAME));
    const struct resource_symbol symbol = read_resource_symbol(arena, label);
    if (!symbol.is_unbound || out->heap || !after_prefix(callee_name(call), "llvm.dx.") ||
        module_stage(LLVMGetGlobalParent(label)) != STAGE_LIBRARY)
        return;
    out->is_unbound = true;
    out->is_implicit = false;
    out->space = symbol.space;
    out->lower_bound = UINT32_MAX;
    out->label = label;
}

bool read_binding(struct faults *faults, Value call, struct binding *out)
{
    struct arena *arena = faults->arena;
    *out = (struct binding){.handle = LLVMTypeOf(call)};
    const char *problem = type_problem(call, out);
    if (problem) {
        fault(faults, call, "cannot bind %s: %s", type_text(arena, out->handle), problem);
        return false;
    }
    if (!has_constant_range(call)) {
        fault(faults, call,
              "the binding is not constant; only the index into its range may vary at run time");
        return false;
    }
    out->is_implicit = is_shader_call(call, "resource.handlefromimplicitbinding");
    out->space = constant_u32(operand(call, out->is_implicit));
    *(out->is_implicit ? &out->order : &out->lower_bound) =
        constant_u32(operand(call, !out->is_implicit));
    /* From LLVM 23 on, an unbounded range has the size 0. */
    out->size = LLVMIsNull(operand(call, BINDING_SIZE)) ? UNBOUNDED
                                                        : constant_u32(operand(call, BINDING_SIZE));
    out->name = binding_name(arena, call);
    if (!out->name) {
        fault(faults, call, "the resource's name must be null or a constant string");
        return false;
    }
    read_keywords(operand(call, BINDING_NAME), &out->type);
    out->heap = heap_bound_by(call);
    out->label = out->heap ? operand(call, BINDING_NAME) : NULL;
    leave_to_linker(arena, call, out);
    problem = range_problem(out) ? range_problem(out) : index_problem(arena, call, out);
    if (problem)
        fault(faults, call, "resource %s %s", binding_label(arena, out), problem);
    return !range_problem(out);
}

const char *binding_label(struct arena *arena, const struct binding *binding)
{
    if (*binding->name)
        return quoted(arena, binding->name);
    if (binding->is_implicit)
        return format(arena, "number %u", binding->order);
    return format(arena, "%c%u, space%u", register_letter(binding->type.class),
                  binding->lower_bound, binding->space);
}

const char *handle_label(struct arena *arena, Value handle)
{
    struct faults ignored = {.arena = arena};
    struct binding binding;
    if (is_binding(handle) && read_binding(&ignored, handle, &binding))
        return binding_label(arena, &binding);
    return type_text(arena, LLVMTypeOf(handle));
}

static Value variable_behind(Value pointer)
{
    while (opcode_of(pointer) == LLVMGetElementPtr)
        pointer = operand(pointer, 0);
    return LLVMIsAAllocaInst(pointer) || LLVMIsAGlobalVariable(pointer) ? pointer : NULL;
}

struct map marked_non_uniform(struct arena *arena, Module module)
{
    struct map marked = {0};
    Values work = {0};
    EACH_FUNCTION (function, module)
        if (same_text(ir_base_name(function), "llvm.dx.resource.nonuniformindex") ||
            same_text(ir_base_name(function), "llvm.spv.resource.nonuniformindex"))
            PUSH(arena, work, function);
    while (work.count) {
        Value value = work.at[--work.count];
        EACH_USE (use, value) {
            Value user = LLVMGetUser(use);
            if (LLVMIsAStoreInst(user))
                user = operand(user, 0) == value ? variable_behind(operand(user, 1)) : NULL;
            else if (LLVMIsAMemCpyInst(user) || LLVMIsAMemMoveInst(user))
                user = operand(user, 1) == value ? variable_behind(operand(user, 0)) : NULL;
            if (user && map_add(arena, &marked, user))
                PUSH(arena, work, user);
        }
    }
    return marked;
}
