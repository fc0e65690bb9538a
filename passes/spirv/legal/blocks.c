#include "spirv/legal/blocks.h"

#include "common/target.h"
#include "model/layout.h"

Type handle_contents(Type handle)
{
    return LLVMGetTargetExtTypeTypeParam(handle, 0);
}

bool is_buffer_handle(Type type)
{
    return is_target_type(type, "spirv.VulkanBuffer");
}

static bool is_view_element(Type type)
{
    unsigned bits = scalar_bits(type);
    return (bits == 16 || bits == 32 || bits == 64) && lane_count(type) != 3 &&
           lane_count(type) <= 4 && is_vector(type) == (lane_count(type) > 1);
}

Type view_element(Type handle)
{
    struct handle_type type;
    if (!is_buffer_handle(handle) || decode_handle_type(handle, &type) ||
        !is_array(handle_contents(handle)))
        return NULL;
    Type element = member_type(handle_contents(handle), 0);
    bool is_row = lane_count(element) == 4 && scalar_bits(element) == 32;
    bool is_sized = member_count(handle_contents(handle));
    return is_view_element(element) && (type.kind == KIND_CBUFFER ? is_row && is_sized : !is_sized)
               ? element
               : NULL;
}

uint64_t element_stride(struct pass *p, Value handle)
{
    Type contents = handle_contents(LLVMTypeOf(handle));
    Type element = is_array(contents) ? member_type(contents, 0) : contents;
    return LLVMTypeIsSized(element) ? size_of(p->module, element) : 1;
}

/* `getpointer` takes a member's or an element's number. */
bool add_root_offset(struct pass *p, struct address *address, Type accessed)
{
    Value handle = operand(address->root, 0);
    Value index = operand(address->root, 1);
    Type contents = handle_contents(LLVMTypeOf(handle));
    if (!is_layout_type(contents) && !is_kind(contents, LLVMStructTypeKind)) {
        int64_t unit = MIN(power_of_two_in(MAX(scalar_bits(accessed) / 8, 1)), 4);
        /* A byte address is as aligned as the scalars read from it. */
        if (type_of_handle(handle).kind == KIND_RAW_BUFFER)
            *address = with_term(p, *address,
                                 with_constant(p, LLVMLShr, index, __builtin_ctzll(unit)), unit);
        else
            *address = with_term(p, *address, index, (int64_t)element_stride(p, handle));
        return true;
    }
    uint64_t members = is_layout_type(contents) ? LLVMGetTargetExtTypeNumIntParams(contents) - 1
                                                : member_count(contents);
    if (!is_constant_int(index) || constant_u32(index) >= members)
        return false;
    address->offset += is_layout_type(contents)
                           ? LLVMGetTargetExtTypeIntParam(contents, 1 + constant_u32(index))
                           : (int64_t)member_offset(p->module, contents, constant_u32(index));
    return true;
}

bool is_push_constant_block(Value value)
{
    return LLVMIsAGlobalVariable(value) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(value)) == PUSH_CONSTANT_SPACE;
}

Type push_constant_view(Value block)
{
    Type type = variable_type(block);
    Type array = !is_array(type) && is_aggregate(type) && member_count(type) == 1
                     ? member_type(type, 0)
                     : type;
    bool is_view = array != type && is_array(array) && member_count(array) &&
                   type_letter(member_type(array, 0)) == 'i' && !is_vector(member_type(array, 0));
    return is_view ? array : NULL;
}

bool is_member_pointer(Value value)
{
    return is_shader_call(value, MEMBER_POINTER) && operand_count(value) &&
           is_pointer(LLVMTypeOf(value));
}

Value contents_holder(Value owner)
{
    return is_binding(owner) ? operand(owner, BINDING_NAME) : owner;
}

const struct contents *block_contents(struct pass *p, Value owner)
{
    bool is_uniform = type_of_handle(owner).kind == KIND_CBUFFER;
    const struct contents *declared = declared_contents(p->faults, contents_holder(owner));
    if (!declared)
        return contents_of_type(p->arena, p->module,
                                is_binding(owner) ? handle_contents(LLVMTypeOf(owner))
                                                  : LLVMGlobalGetValueType(owner),
                                is_uniform);
    if (declared->kind == HOLDS_STRUCT || (is_binding(owner) && !is_uniform))
        return declared;
    fault(p->faults, owner, "only a structured buffer's !" CONTENTS_METADATA " can be an array");
    return NULL;
}

struct member_path follow_member_path(const struct contents *c, Value pointer)
{
    const struct contents *matrix = NULL;
    unsigned count = operand_count(pointer);
    for (unsigned i = 1; i < count; i++) {
        Value index = operand(pointer, i);
        if (type_letter(LLVMTypeOf(index)) != 'i' || is_vector(LLVMTypeOf(index)))
            return (struct member_path){0};
        if (c->kind == HOLDS_NUMBERS && is_vector(c->type) && i + 1 == count)
            return (struct member_path){c, matrix, scalar_of(c->type)};
        if (c->kind == HOLDS_MATRIX)
            matrix = c;
        if (c->element)
            c = c->element;
        else if (is_constant_int(index) && constant_u32(index) < c->members.count)
            c = c->members.at[constant_u32(index)].contents;
        else
            return (struct member_path){0};
    }
    return (struct member_path){c->kind == HOLDS_NUMBERS ? c : NULL, matrix, c->type};
}
