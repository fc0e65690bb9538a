/* The resources of global variables: their ranges, their handles, and the places in them. */
#include "hlsl/lower/heaps.h"
#include "model/binding.h"
#include "model/image_formats.h"
#include "model/texture_call.h"

enum { MAX_RESOURCES = 32768 };

/* Registers of each letter count up from those that the variable names. */
struct planting {
    const struct variable *variable;
    uint32_t taken[128], bindings;
};

static void take_register(struct lowering *l, struct planting *p, struct descriptor *d)
{
    char letter = d->type->object->letter;
    bool is_space_named = false;
    EACH (r, p->variable->registers) {
        if (r->letter && r->letter != letter)
            continue;
        d->has_number |= r->letter;
        d->number = r->letter ? r->number + p->taken[(int)letter] : d->number;
        is_space_named |= r->has_space;
        d->space = r->has_space ? r->space : d->space;
    }
    if (!is_space_named && !d->has_number)
        d->space = l->s->options->default_space;
    p->taken[(int)letter] += d->count;
}

static struct descriptor *new_descriptor(struct lowering *l, struct planting *p, TypeRef type,
                                         const char *name)
{
    struct descriptor *d = NEW(l->arena, struct descriptor, 1);
    uint64_t count = type->plain->leaves;
    *d = (struct descriptor){innermost_element(type), name, p->variable,
                             count ? (uint32_t)count : UNBOUNDED, .offset = p->bindings};
    d->order = (uint32_t)l->descriptors.count;
    take_register(l, p, d);
    p->bindings += l->flattens_resources && count ? (uint32_t)count : 1;
    PUSH(l->arena, l->descriptors, d);
    if (!has_counter(l, d->type))
        return d;
    d->counter = memcpy(NEW(l->arena, struct descriptor, 1), d, sizeof *d);
    d->counter->name = format(l->arena, "counter.var.%s", name);
    d->counter->is_counter = true;
    d->counter->is_counter_used = !(d->type->object->methods & M_COUNTER);
    if (d->counter->is_counter_used)
        PUSH(l->arena, l->descriptors, d->counter);
    return d;
}

static const struct resource_tree *plant(struct lowering *l, struct planting *p, TypeRef type,
                                         const char *name)
{
    if (!type->plain->holds_objects || innermost_element(type)->spirv)
        return NULL;
    if (l->descriptors.count >= MAX_RESOURCES)
        give_up(l->s, p->variable->label.at, "there are more than %d resources", MAX_RESOURCES);
    struct resource_tree *tree = NEW(l->arena, struct resource_tree, 1);
    /* In DXIL, as in DXC, only an array that lies in no cbuffer and no struct is one range. */
    bool is_enclosed = p->variable->declared_in ||
                       (p->variable->label.type &&
                        innermost_element(p->variable->label.type)->kind == TYPE_STRUCT);
    bool is_split =
        type->kind == TYPE_ARRAY && type->length &&
        (l->s->is_for_vulkan ? l->s->options->for_vulkan.flattens_resource_arrays : is_enclosed);
    if (l->s->has_stopped)
        return tree;
    if (innermost_element(type)->kind == TYPE_OBJECT && !is_split) {
        tree->descriptor = new_descriptor(l, p, type, name);
        if (type->kind != TYPE_OBJECT || type->object->kind != KIND_CBUFFER ||
            p->variable->is_block)
            return tree;
        tree->parts = NEW(l->arena, const struct resource_tree *, 1);
        struct variable *unbound = NEW(l->arena, struct variable, 1);
        unbound->label.at = p->variable->label.at;
        tree->parts[0] = plant(l, &(struct planting){.variable = unbound}, type->element, name);
        return tree;
    }
    size_t count =
        type->kind == TYPE_ARRAY ? MIN(type->length, MAX_RESOURCES) : type->record->slots.count;
    if (!count)
        give_up(l->s, p->variable->label.at, "an array of structs with resources needs a length");
    tree->parts = NEW(l->arena, const struct resource_tree *, count + 1);
    for (size_t i = 0; i < count && !l->s->has_stopped; i++) {
        const struct label *member =
            type->kind == TYPE_ARRAY ? NULL : &type->record->slots.at[i]->label;
        const char *own =
            member ? format(l->arena, "%s%s%s", name, member->name ? "." : "",
                            member->name ? member->name->text : "")
                   : format(l->arena, l->s->is_for_vulkan ? "%s[%zu]" : "%s.%zu", name, i);
        tree->parts[i] = plant(l, p, member ? member->type : type->element, own);
    }
    return tree;
}

void plant_resource_trees(struct lowering *l)
{
    l->flattens_resources = l->s->options->for_vulkan.flattens_resource_arrays;
    EACH (v, l->program->globals) {
        TypeRef inner = innermost_element((*v)->label.type)->plain;
        l->flattens_resources |=
            (*v)->storage >= IN_BLOCK_MEMBER && inner->kind == TYPE_STRUCT && inner->holds_objects;
    }
    EACH (each, l->program->globals) {
        const struct variable *v = *each;
        if (v->storage == IN_RESOURCES || v->storage == IN_BLOCK_MEMBER)
            map_put(
                l->arena, &l->trees, v,
                plant(l, &(struct planting){.variable = v}, v->label.type, v->label.name->text));
    }
}

static const char *keywords_of(struct lowering *l, const struct descriptor *d)
{
    static const struct {
        unsigned modifier;
        const char *word;
    } words[] = {{IS_COHERENT, "globallycoherent"}, {IS_UNORM, "unorm"}, {IS_SNORM, "snorm"}};
    const struct annotation *image_format =
        annotation_of(d->variable->label.annotations, A_IMAGE_FORMAT);
    const struct annotation *attachment =
        annotation_of(d->variable->label.annotations, A_ATTACHMENT);
    Text text = {0};
    append_text(l->arena, &text, "");
    unsigned modifiers = d->type->modifiers;
    if (d->type->object->letter == 'u' &&
        decoration_of(d->variable->label.annotations, SpvDecorationCoherent))
        modifiers |= IS_COHERENT;
    EACH_ROW (row, words)
        if (modifiers & row->modifier)
            append(l->arena, &text, " %s", row->word);
    if (d->type->object->traits & IS_ORDERED && l->s->is_for_vulkan)
        append_text(l->arena, &text, " ordered");
    if (l->s->is_for_vulkan && is_texture(d->type->object->kind) &&
        d->type->object->letter == 't' && annotation_of(d->variable->label.annotations, A_COMBINED))
        append_text(l->arena, &text, " combined");
    if (image_format && image_format_named(image_format->text) == SpvImageFormatMax)
        cannot(l, image_format->at, "%s is not the name of an image format",
               quoted(l->arena, image_format->text));
    else if (image_format && is_typed(d->type->object->kind))
        append(l->arena, &text, " format=%u", image_format_named(image_format->text));
    if (!attachment != !(d->type->object->traits & IS_ATTACHMENT) && (attachment || d->count == 1))
        cannot(l, d->variable->label.at,
               "a subpass input, and nothing else, needs a vk::input_attachment_index");
    else if (attachment)
        append(l->arena, &text, " attachment=%u", (uint32_t)attachment->numbers[0]);
    return text.at + (text.count > 0);
}

Value describe_descriptor(struct lowering *l, const struct descriptor *d)
{
    const struct object_row *row = d->type->object;
    Value label = string_constant(l->p, d->name);
    LLVMSetUnnamedAddress(label, LLVMNoUnnamedAddr);
    if (d->is_counter) {
        struct type *block = new_record_type(l->types, TYPE_STRUCT, "", NULL);
        struct data_member *member = NEW(l->arena, struct data_member, 1);
        member->label = (struct label){name_for(l->s, "counter"),
                                       .type = scalar_type(l->types, S_INT), .offset = -1};
        PUSH(l->arena, block->record->slots, member);
        block->holds_numbers = true;
        describe_contents(l, label, block, FOR_STRUCTURED, "type.ACSBuffer.counter", false);
        return label;
    }
    LLVMSetSection(label, keywords_of(l, d));
    /* These lists go by name, which on Vulkan all that come from a heap share. */
    if (row->letter == 'b' && !same_text(d->name, heap_variable(RESOURCE_HEAP)))
        list_member_names(l, d);
    if (!l->s->is_for_vulkan || (row->kind != KIND_CBUFFER && row->kind != KIND_STRUCTURED_BUFFER))
        return label;
    const char *element = spell_type(l->arena, d->type->element);
    const char *block = d->variable->is_block ? format(l->arena, "type.%s", d->name)
                                              : format(l->arena, "type.%s.%s", row->name, element);
    describe_contents(l, label, d->type->element, layout_use_of(d->type), block,
                      row->kind != KIND_CBUFFER);
    return label;
}

/* On Vulkan the numbers are filled in when all counters are known. */
Value bind_descriptor(struct lowering *l, struct descriptor *d, Value index)
{
    struct pass *p = l->p;
    if (heap_of(d->type))
        return index;
    Type type = d->is_counter ? counter_type(l) : handle_type_for(l, d->type);
    if (l->s->errors)
        return LLVMGetPoison(type);
    if (!d->label) {
        d->label = describe_descriptor(l, d);
        d->first_use = ++l->used_descriptors;
    }
    Value call = d->has_number || l->s->is_for_vulkan
                     ? call_shader_intrinsic(p, "resource.handlefrombinding", type,
                                             LIST(u32(p, d->space), u32(p, d->number),
                                                  u32(p, d->count), index, d->label))
                     : call_shader_intrinsic(p, "resource.handlefromimplicitbinding", type,
                                             LIST(u32(p, d->order), u32(p, d->space),
                                                  u32(p, d->count), index, d->label));
    PUSH(l->arena, d->calls, call);
    return call;
}

/* As in DXC, a counter takes a binding as soon as its buffer is copied or passed. */
void use_counter(struct lowering *l, struct descriptor *d)
{
    if (!d || !d->counter || d->counter->is_counter_used)
        return;
    d->counter->is_counter_used = true;
    PUSH(l->arena, l->late_counters, d->counter);
}

Value lower_object(struct lowering *l, Expr e, bool uses_counter)
{
    struct place place = lower_place(l, e);
    if (place.resources && uses_counter)
        use_counter(l, place.resources->descriptor);
    return read_place(l, place);
}

Value handle_in(struct lowering *l, Value object)
{
    return is_aggregate(LLVMTypeOf(object)) ? member(l->p, object, 0) : object;
}

struct place buffer_place(struct lowering *l, TypeRef object, Value value, Value index,
                          TypeRef type, const struct placement *placement)
{
    bool is_cbuffer = object->object->letter == 'b';
    unsigned space = is_cbuffer ? 2 : 0;
    if (l->s->is_for_vulkan)
        space = is_cbuffer ? CBUFFER_SPACE : BUFFER_SPACE;
    Value pointer = call_shader_intrinsic(l->p, "resource.getpointer",
                                          LLVMPointerTypeInContext(l->p->context, space),
                                          LIST(handle_in(l, value), index));
    return (struct place){AT_BUFFER,
                          type->plain,
                          pointer,
                          .placement = placement,
                          .is_constant = object->object->letter != 'u',
                          .is_element = !l->s->is_for_vulkan &&
                                        object->object->kind == KIND_STRUCTURED_BUFFER};
}

struct place contents_place(struct lowering *l, TypeRef object, Value handle)
{
    const struct placement *placement = placement_for(l, object->element, layout_use_of(object));
    if (object->object->letter == 't' && !l->s->is_for_vulkan)
        return (struct place){AT_ROWS,      object->element,        handle,
                              u32(l->p, 0), .placement = placement, .is_constant = true};
    return buffer_place(l, object, handle, u32(l->p, 0), object->element, placement);
}

struct place lower_element(struct lowering *l, Expr e)
{
    TypeRef object = e->operands.at[0]->type;
    Value handle = lower_object(l, e->operands.at[0], false);
    Value level = e->operands.count > 2 ? lower_value(l, e->operands.at[2]) : NULL;
    Value index = lower_value(l, e->operands.at[1]);
    locate(l, e->at);
    if (is_stage_object(object))
        return control_point_place(l, object, handle, index);
    if (is_typed(object->object->kind))
        return (struct place){AT_TEXEL, e->type, handle, index, level, .holder = object};
    return buffer_place(l, object, handle, index, e->type,
                        placement_for(l, object->element, FOR_STRUCTURED));
}
