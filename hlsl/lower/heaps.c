#include "hlsl/lower/heaps.h"

enum heap heap_of(TypeRef type)
{
    const struct object_row *row = innermost_element(type)->object;
    if (!row || !(row->traits & IS_FROM_A_HEAP))
        return NO_HEAP;
    return row->letter == 's' ? SAMPLER_HEAP : RESOURCE_HEAP;
}

bool is_heap_access(Expr e)
{
    return e->kind == E_FLAT_CAST && e->type->kind == TYPE_OBJECT &&
           e->operands.at[0]->type->kind == TYPE_OBJECT && heap_of(e->operands.at[0]->type);
}

static struct heaps *heaps_of(struct lowering *l)
{
    return l->heaps ? l->heaps : (l->heaps = NEW(l->arena, struct heaps, 1));
}

struct place heap_place(struct lowering *l, TypeRef type, Token at)
{
    const struct resource_tree **known = &heaps_of(l)->trees[heap_of(type)];
    if (l->s->minor < 6)
        cannot(l, at, "'%s' needs shader model 6.6; raise it", heap_variable(heap_of(type)));
    if (!*known) {
        struct resource_tree *tree = NEW(l->arena, struct resource_tree, 1);
        tree->descriptor = NEW(l->arena, struct descriptor, 1);
        tree->descriptor->type = type->element;
        tree->descriptor->variable = NEW(l->arena, struct variable, 1);
        *known = tree;
    }
    return (struct place){AT_RESOURCES, type, .resources = *known, .resource_index = u32(l->p, 0),
                          .is_constant = true};
}

static const char *access_problem(TypeRef type)
{
    if (!type->object->kind || type->object->traits & IS_ATTACHMENT)
        return "cannot come from a heap";
    return type->element && type->element->plain->holds_objects
               ? "holds resources, so it cannot come from a heap"
               : NULL;
}

struct place lower_heap_access(struct lowering *l, Expr cast)
{
    Value index = lower_value(l, cast->operands.at[0]);
    TypeRef type = cast->type;
    if (heap_of(type)) {
        cannot(l, cast->at, "an element of one heap cannot stand for one of the other");
        return value_place(type, index);
    }
    if (access_problem(type))
        cannot(l, cast->at, "a '%s' %s", spell_type(l->arena, type), access_problem(type));
    Type whole = value_type_of(l, type);
    if (l->s->errors)
        return value_place(type, LLVMGetPoison(whole));
    locate(l, cast->at);
    Value no_name = LLVMConstNull(LLVMPointerTypeInContext(l->p->context, 0));
    Value handle = operate_with(l, FROM_HEAP, handle_type_for(l, type), LIST(index, no_name));
    PUSH(l->arena, heaps_of(l)->accesses, (struct heap_access){cast, handle});
    if (!has_counter(l, type))
        return value_place(type, handle);
    Value counter = operate_with(l, COUNTER_FROM_HEAP, counter_type(l), &handle, 1);
    return value_place(type, from_members(l->p, whole, LIST(handle, counter)));
}

/* On Vulkan each is named as its heap, which is what applications look for. */
static Value name_for_access(struct lowering *l, enum heap heap, TypeRef type, Token at)
{
    const struct variable variable = {.label = {.at = at, .type = type}};
    const char *name = l->s->is_for_vulkan ? heap_variable(heap) : spell_type(l->arena, type);
    Value label = describe_descriptor(l, &(struct descriptor){type, name, &variable, .count = 1});
    add_heap_keyword(l->arena, label, heap);
    return label;
}

struct heap_survey name_heap_accesses(struct lowering *l)
{
    if (!l->heaps)
        return (struct heap_survey){0};
    struct heap_survey survey = survey_heaps(l);
    struct map names[HEAP_COUNT] = {0};
    EACH (access, l->heaps->accesses) {
        Expr cast = access->cast;
        enum heap heap = heap_of(cast->operands.at[0]->type);
        TypeRef type = with_modifiers(l->types, cast->type, modifiers_wanted(&survey, cast));
        if (!map_get(&names[heap], type))
            map_put(l->arena, &names[heap], type, name_for_access(l, heap, type, cast->at));
        LLVMSetOperand(access->call, 1, map_get(&names[heap], type));
    }
    return survey;
}
