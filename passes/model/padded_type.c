#include "model/padded_type.h"

static bool is_for_dxil(const struct pass *p)
{
    return same_text(p->plugin->dialect, "dx");
}

static Type padding(struct pass *p, uint64_t size)
{
    return ir_padding_type(p->context, is_for_dxil(p), (unsigned)size);
}

static Type pair(struct pass *p, Type first, Type second)
{
    return LLVMStructTypeInContext(p->context, (Type[]){first, second}, 2, true);
}

static Type padded_array(struct pass *p, const struct layout *layout)
{
    Type element = padded_type(p, layout->element);
    if (!element || size_of(p->module, element) > layout->stride)
        return NULL;
    uint64_t gap = layout->stride - size_of(p->module, element);
    if (!gap || layout->count < 2)
        return LLVMArrayType2(element, layout->count);
    return pair(p, LLVMArrayType2(pair(p, element, padding(p, gap)), layout->count - 1), element);
}

static Type padded_struct(struct pass *p, const struct layout *layout)
{
    Types members = {0};
    uint64_t end = 0;
    EACH (field, layout->fields) {
        Type type = padded_type(p, field->layout);
        if (!type || field->offset < end)
            return NULL;
        if (field->offset > end)
            PUSH(p->arena, members, padding(p, field->offset - end));
        PUSH(p->arena, members, type);
        end = field->offset + size_of(p->module, type);
    }
    if (layout->size > end)
        PUSH(p->arena, members, padding(p, layout->size - end));
    return LLVMStructTypeInContext(p->context, members.at, (unsigned)members.count, true);
}

static bool mentions_layout_type(const struct layout *layout)
{
    EACH (field, layout->fields)
        if (mentions_layout_type(field->layout))
            return true;
    return layout->element ? mentions_layout_type(layout->element) : is_layout_type(layout->type);
}

static bool is_as_its_type_says(struct pass *p, const struct layout *layout)
{
    return !mentions_layout_type(layout) && layout->size == size_of(p->module, layout->type) &&
           same_layout(layout_of(p->arena, p->module, layout->type, AS_INDEXED), layout);
}

Type padded_type(struct pass *p, const struct layout *layout)
{
    if (is_as_its_type_says(p, layout))
        return layout->type;
    if (!scalar_bits(layout->type) && !layout->element)
        return padded_struct(p, layout);
    /* A vector of three may take the room of four, and an array of its lanes never does. */
    Type type = layout->element ? padded_array(p, layout)
                                : LLVMArrayType2(scalar_of(layout->type), lane_count(layout->type));
    uint64_t size = type ? size_of(p->module, type) : layout->size;
    return size < layout->size ? pair(p, type, padding(p, layout->size - size)) : type;
}

Type handle_with(struct pass *p, Type handle, Type contents, bool is_cbuffer)
{
    unsigned numbers[3];
    unsigned count = is_cbuffer && is_for_dxil(p) ? 0 : LLVMGetTargetExtTypeNumIntParams(handle);
    for (unsigned i = 0; i < count; i++)
        numbers[i] = LLVMGetTargetExtTypeIntParam(handle, i);
    contents = is_cbuffer || is_for_dxil(p) ? contents : LLVMArrayType2(contents, 0);
    return LLVMTargetExtTypeInContext(p->context, LLVMGetTargetExtTypeName(handle), &contents, 1,
                                      numbers, count);
}
