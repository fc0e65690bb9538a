/* The types are named as in HLSL, and as LLVM's back end names them. */
#include "dxil/symbols.h"

#include "model/layout.h"
#include "model/libraries.h"
#include "model/stages.h"

static Types members_of(struct pass *p, Type type)
{
    Types members = {.count = member_count(type)};
    members.at = NEW(p->arena, Type, members.count);
    LLVMGetStructElementTypes(type, members.at);
    return members;
}

static bool has_members(Type type, Types members)
{
    bool is_same = is_kind(type, LLVMStructTypeKind) && member_count(type) == members.count;
    for (size_t i = 0; is_same && i < members.count; i++)
        is_same = member_type(type, i) == members.at[i];
    return is_same;
}

/* The contents without `Padding` and `Layout`, which DXIL does not have. */
static Type plain_type(struct pass *p, const struct layout *layout)
{
    if (layout->element)
        return LLVMArrayType2(plain_type(p, layout->element), layout->count);
    if (scalar_bits(layout->type))
        return layout->type;
    Type *members = NEW(p->arena, Type, layout->fields.count);
    for (size_t i = 0; i < layout->fields.count; i++)
        members[i] = plain_type(p, layout->fields.at[i].layout);
    return LLVMStructTypeInContext(p->context, members, (unsigned)layout->fields.count, false);
}

static const char *struct_name(Type type)
{
    type = is_layout_type(type) ? LLVMGetTargetExtTypeTypeParam(type, 0) : type;
    return is_kind(type, LLVMStructTypeKind) ? LLVMGetStructName(type) : NULL;
}

static Type contents_type(struct pass *p, const struct handle_type *handle)
{
    Type contents = handle->contents;
    if (handle->kind != KIND_STRUCTURED_BUFFER && handle->kind != KIND_CBUFFER)
        return is_typed(handle->kind) ? contents : p->i32;
    Type plain = plain_type(p, layout_of(p->arena, p->module, contents, AS_STATED));
    const char *name = struct_name(contents);
    bool keeps_name = handle->kind != KIND_CBUFFER && name && after_prefix(name, "struct.") &&
                      is_kind(plain, LLVMStructTypeKind) &&
                      has_members(contents, members_of(p, plain));
    return keeps_name ? contents : plain;
}

/* Such as "<uint32_t3>"; empty for a type that has no name. */
static const char *template_argument(struct arena *arena, Type type, bool is_signed)
{
    const char *lanes = is_vector(type) ? format(arena, "%u", lane_count(type)) : "";
    unsigned bits = scalar_bits(type);
    if (!bits)
        return struct_name(type) ? format(arena, "<%s>", struct_name(type)) : "";
    if (!is_float(type))
        return format(arena, "<%sint%u_t%s>", is_signed ? "" : "u", bits, lanes);
    return format(arena, "<%s%s>", type_text(arena, scalar_of(type)), lanes);
}

static const char *cbuffer_name(struct arena *arena, const struct binding *binding)
{
    return *binding->name ? format(arena, "CBuffer.%s", binding->name) : "CBuffer";
}

static const char *type_name(struct arena *arena, const struct binding *binding)
{
    const struct handle_type *type = &binding->type;
    const char *access = type->class == CLASS_UAV ? "RW" : "";
    access = type->is_rov ? "RasterizerOrdered" : access;
    if (type->kind == KIND_CBUFFER)
        return cbuffer_name(arena, binding);
    if (type->kind == KIND_SAMPLER || is_feedback(type->kind))
        return format(arena, "%s<%u>",
                      type->kind == KIND_SAMPLER ? "SamplerState" : kind_name(type->kind),
                      type->variant);
    if (type->kind == KIND_ACCELERATION_STRUCTURE)
        return "RaytracingAccelerationStructure";
    if (type->kind == KIND_RAW_BUFFER)
        return format(arena, "%sByteAddressBuffer", access);
    return format(
        arena, "%s%s%s", access, type->kind == KIND_TYPED_BUFFER ? "Buffer" : kind_name(type->kind),
        template_argument(arena, type->contents, type->is_signed || !is_typed(type->kind)));
}

static Type symbol_type(struct pass *p, const struct binding *binding)
{
    const char *name = type_name(p->arena, binding);
    Type contents = contents_type(p, &binding->type);
    bool has_offsets = binding->type.kind == KIND_CBUFFER &&
                       is_layout_type(binding->type.contents) &&
                       is_kind(contents, LLVMStructTypeKind);
    Types members = has_offsets ? members_of(p, contents) : (Types){&contents, 1, 1};
    Type type = LLVMGetTypeByName2(p->context, name);
    if (type && has_members(type, members))
        return type;
    type = LLVMStructCreateNamed(p->context, name);
    LLVMStructSetBody(type, members.at, (unsigned)members.count, false);
    return type;
}

Value new_symbol(struct pass *p, const struct resource *resource)
{
    const struct binding *binding = &resource->binding;
    Value label = resource->calls.count && module_stage(p->module) == STAGE_LIBRARY
                      ? LLVMIsAGlobalVariable(operand(resource->calls.at[0], BINDING_NAME))
                      : NULL;
    const struct resource_symbol stated = read_resource_symbol(p->arena, label);
    const char *name = *stated.name ? stated.name : binding->name;
    Type type = stated.type ? stated.type : symbol_type(p, binding);
    if (binding->size != 1)
        type = LLVMArrayType2(type, binding->size == UNBOUNDED ? 0 : binding->size);
    bool is_reserved = after_prefix(name, "llvm.") || after_prefix(name, "dx.");
    /* The string of the resource's name may have taken it. */
    if (label && same_text(name_of(label), name))
        LLVMSetValueName2(label, "", 0);
    Value symbol = LLVMAddGlobal(p->module, type, is_reserved ? "" : name);
    LLVMSetGlobalConstant(symbol, true);
    if (stated.is_unbound)
        set_global_metadata(symbol, SYMBOL_METADATA, global_metadata(label, SYMBOL_METADATA));
    return symbol;
}
