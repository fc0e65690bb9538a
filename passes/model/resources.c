#include "model/resources.h"

#include "model/heaps.h"
#include "model/layout.h"

#include <string.h>

static int compare_bindings(const struct binding *a, const struct binding *b)
{
    int order = ORDER(a->type.class, b->type.class);
    order = order ? order : ORDER(a->space, b->space);
    order = order ? order : ORDER(a->lower_bound, b->lower_bound);
    order = order || !a->is_unbound || !b->is_unbound ? order : ORDER(a->order, b->order);
    order = order ? order : ORDER(a->size, b->size);
    order = order ? order : ORDER(a->order, b->order);
    order = order ? order : ORDER(a->is_implicit, b->is_implicit);
    return order ? order : strcmp(a->name, b->name);
}

/* Until they are numbered, `id` is the position in the program, which makes the order total. */
static int compare_resources(const void *left, const void *right)
{
    const struct resource *a = *(struct resource *const *)left;
    const struct resource *b = *(struct resource *const *)right;
    int order = compare_bindings(&a->binding, &b->binding);
    return order ? order : ORDER(a->id, b->id);
}

static struct resources one_for_each_call(struct faults *faults, Module module)
{
    struct resources found = {0};
    EACH_INSTRUCTION (call, module) {
        struct binding binding;
        if (!is_binding(call) || !read_binding(faults, call, &binding))
            continue;
        struct resource *resource = NEW(faults->arena, struct resource, 1);
        *resource = (struct resource){binding, .id = (unsigned)found.all.count};
        PUSH(faults->arena, resource->calls, call);
        PUSH(faults->arena, found.all, resource);
    }
    return found;
}

static struct resource *find_twin(const struct resources *merged, const struct binding *binding)
{
    for (size_t i = merged->all.count; i--;) {
        struct resource *known = merged->all.at[i];
        if (compare_bindings(&known->binding, binding))
            break;
        if (known->binding.handle == binding->handle && known->binding.label == binding->label)
            return known;
    }
    return NULL;
}

struct resources find_resources(struct faults *faults, Module module, enum register_rule rule)
{
    struct arena *arena = faults->arena;
    struct resources separate = one_for_each_call(faults, module);
    struct resources merged = {0};
    SORT(separate.all, compare_resources);
    EACH (each, separate.all) {
        Value call = (*each)->calls.at[0];
        struct resource *resource = find_twin(&merged, &(*each)->binding);
        if (resource)
            PUSH(arena, resource->calls, call);
        else
            PUSH(arena, merged.all, resource = *each);
        resource->usage |= usage_of(arena, call);
        map_put(arena, &merged.by_call, call, resource);
    }
    if (assign_implicit_bindings(faults, &merged, rule))
        SORT(merged.all, compare_resources);
    unsigned counts[CLASS_COUNT] = {0};
    EACH (each, merged.all)
        (*each)->id = (*each)->binding.heap ? 0 : counts[(*each)->binding.type.class]++;
    return merged;
}

struct resource *resource_with(const struct resources *resources, const struct binding *wanted)
{
    struct binding binding = *wanted;
    EACH (each, resources->all) {
        if (binding.is_implicit)
            binding.lower_bound = (*each)->binding.lower_bound;
        if ((*each)->binding.handle == binding.handle && (*each)->binding.label == binding.label &&
            !compare_bindings(&(*each)->binding, &binding))
            return *each;
    }
    return NULL;
}

enum heap heap_indexed_by(Value call)
{
    if (is_binding(call))
        return heap_named_by(operand(call, BINDING_NAME));
    const struct operation *operation = operation_of(call);
    if (!operation || !same_text(operation->name, FROM_HEAP))
        return NO_HEAP;
    enum heap named = operand_count(call) > 1 ? heap_named_by(operand(call, 1)) : NO_HEAP;
    if (named)
        return named;
    return type_of_handle(call).kind == KIND_SAMPLER ? SAMPLER_HEAP : RESOURCE_HEAP;
}

uint64_t contents_size(struct arena *arena, Module module, const struct handle_type *type)
{
    if (type->kind != KIND_CBUFFER && LLVMTypeIsSized(type->contents))
        return size_of(module, type->contents);
    return layout_of(arena, module, type->contents, AS_STATED)->size;
}
