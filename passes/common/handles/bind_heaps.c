/* Turns each `handlefromheap` into a binding of an unbounded range whose name says which heap it
 * is, so that later passes trace, mark and merge its handles like those of any array:
 *
 *     handlefromheap(%i)  ->  handlefrombinding(SPACE, REGISTER, -1, %i, @name)
 *
 * On Vulkan the range lies where `!shader.heaps` says, or else it is implicit and comes after all
 * others. Needs nothing. */
#include "common/handles/bind_heaps.h"

#include "common/target.h"
#include "model/contents.h"
#include "model/resources.h"

Value name_in_heap(struct pass *p, enum heap heap, Value model)
{
    const char *text = model ? resource_name(p->arena, model) : NULL;
    const char *words = model && LLVMGetSection(model) ? LLVMGetSection(model) : "";
    Value name = string_constant(p, text && *text ? text : heap_variable(heap));
    LLVMSetSection(name, words);
    if (!heap_named_by(name))
        add_heap_keyword(p->arena, name, heap);
    if (model)
        set_global_metadata(name, CONTENTS_METADATA, global_metadata(model, CONTENTS_METADATA));
    return name;
}

Value bind_in_heap(struct pass *p, Type handle, Value index, Value name)
{
    enum heap heap = heap_named_by(name);
    uint32_t space = HEAP_SPACE;
    uint32_t number = 0;
    if (targets_dxil(p) || read_heap_place(p->arena, p->module, heap, &space, &number))
        return call_shader_intrinsic(
            p, "resource.handlefrombinding", handle,
            LIST(u32(p, space), u32(p, number), u32(p, UNBOUNDED), index, name));
    return call_shader_intrinsic(
        p, "resource.handlefromimplicitbinding", handle,
        LIST(u32(p, UINT32_MAX - HEAP_COUNT + heap), u32(p, 0), u32(p, UNBOUNDED), index, name));
}

/* `names` has a map for each heap, from a name as it is given to the one that is bound. */
static Value bind_element(struct pass *p, struct map names[HEAP_COUNT], Value call)
{
    enum heap heap = heap_indexed_by(call);
    if (!heap)
        return fail(p, call, "'" FROM_HEAP "' takes an i32 and perhaps a name, and gives a handle");
    Value given = operand_count(call) > 1 ? operand(call, 1) : NULL;
    Value model = given ? LLVMIsAGlobalVariable(given) : NULL;
    if (given && !LLVMIsNull(given) && (!model || !resource_name(p->arena, model)))
        return fail(p, call, "the resource's name must be null or a constant string");
    const void *key = model ? (void *)model : names;
    if (!map_get(&names[heap], key))
        map_put(p->arena, &names[heap], key, name_in_heap(p, heap, model));
    Value binding = bind_in_heap(p, LLVMTypeOf(call), operand(call, 0), map_get(&names[heap], key));
    p->stopped |= !read_binding(p->faults, binding, &(struct binding){0});
    return binding;
}

void bind_heaps(struct pass *p)
{
    struct map *names = NEW(p->arena, struct map, HEAP_COUNT);
    REWRITE_CALLS(p, FROM_HEAP, call, bind_element(p, names, call));
}
