/* Makes each buffer's counter a storage buffer of its own, with the size and index of its owner's
 * binding, and turns `updatecounter` into an atomic add on it. A counter whose owner is not yet a
 * binding call is left. Needs calls inlined. */
#include "common/handles/bind_heaps.h"
#include "model/contents.h"
#include "model/resources.h"
#include "spirv/counters.h"
#include "spirv/passes.h"

/* As DXC declares it. */
static Value counter_contents(struct pass *p)
{
    const struct contents number = {HOLDS_NUMBERS, .type = p->i32, .is_signed = true};
    struct member only = {"counter", 0, &number};
    return contents_node(
        p, &(struct contents){HOLDS_STRUCT, "type.ACSBuffer.counter", .members = {&only, 1, 1}});
}

static Value counter_name(struct pass *p, struct map *names, Value owner)
{
    Value name = map_get(names, operand(owner, BINDING_NAME));
    if (name)
        return name;
    const char *own = binding_name(p->arena, owner);
    name = string_constant(p, format(p->arena, COUNTER_PREFIX "%s", own ? own : ""));
    set_global_metadata(name, CONTENTS_METADATA, counter_contents(p));
    map_put(p->arena, names, operand(owner, BINDING_NAME), name);
    return name;
}

static Value bind_counter(struct pass *p, struct map *names, Value call)
{
    if (!is_known_call(call) || !is_binding(operand(call, 0)))
        return NULL;
    Value owner = operand(call, 0);
    const char *kind = after_prefix(shader_intrinsic(call), "resource.counterhandlefrom");
    return call_shader_intrinsic(
        p, format(p->arena, "resource.handlefrom%s", kind), LLVMTypeOf(call),
        LIST(operand(call, 1), operand(call, 2), operand(owner, BINDING_SIZE),
             operand(owner, BINDING_INDEX), counter_name(p, names, owner)));
}

static Value bind_counter_in_heap(struct pass *p, Value *name, Value call)
{
    if (!operation_of(call) || !is_binding(operand(call, 0)))
        return NULL;
    if (!heap_indexed_by(operand(call, 0)))
        return fail(p, call, "'" COUNTER_FROM_HEAP "' takes a handle that comes from a heap");
    if (!*name) {
        *name = name_in_heap(p, COUNTER_HEAP, NULL);
        set_global_metadata(*name, CONTENTS_METADATA, counter_contents(p));
    }
    return bind_in_heap(p, LLVMTypeOf(call), operand(operand(call, 0), BINDING_INDEX), *name);
}

/* An increment gives the value from before it, and a decrement the value after. */
static Value update_counter(struct pass *p, Value call)
{
    if (!is_known_call(call) || !is_call_to(call, "llvm.spv.resource.updatecounter"))
        return NULL;
    Value step = resize_signed(p, operand(call, 1), p->i32);
    Value pointer = call_shader_intrinsic(p, "resource.getpointer",
                                          LLVMPointerTypeInContext(p->context, STORAGE_SPACE),
                                          LIST(operand(call, 0), u32(p, 0)));
    Value old = LLVMBuildAtomicRMW(p->builder, LLVMAtomicRMWBinOpAdd, pointer, step,
                                   LLVMAtomicOrderingMonotonic, false);
    return add(p, old, choose(p, compare_to(p, LLVMIntSLT, step, 0), step, u32(p, 0)));
}

void bind_counters(struct pass *p)
{
    struct map *names = NEW(p->arena, struct map, 1); /* From an owner's name to its counter's. */
    Value heap_name = NULL;
    REWRITE_CALLS(p, COUNTER_FROM_HEAP, call, bind_counter_in_heap(p, &heap_name, call));
    REWRITE_CALLS(p, "resource.counterhandlefrom", call, bind_counter(p, names, call));
    rewrite_calls(p, "resource.updatecounter", update_counter);
}
