#include "spirv/emit/pointers.h"

#include "common/target.h"
#include "spirv/legal/addresses.h"
#include "spirv/legal/blocks.h"

static Code indices_of(struct emitter *e, Value user, unsigned first)
{
    Code indices = {0};
    for (unsigned i = first; i < operand_count(user); i++)
        PUSH(e->arena, indices, operand_of(e, user, i));
    return indices;
}

static struct pointer into_block(struct emitter *e, struct descriptor_use use, Id pointee,
                                 Code path, bool is_signed)
{
    const struct handle_type *type = &use.descriptor->binding.type;
    bool is_coherent = type->is_coherent || type->is_rov;
    return (struct pointer){descriptor_pointer(e, use, pointee, path.at, path.count), is_signed,
                            !use.descriptor->is_writable,
                            is_coherent ? spv_device_scope(e->module) : 0};
}

/* `added_lane` is a further index, or 0. */
static struct pointer to_member(struct emitter *e, Value call, Type accessed, Id added_lane)
{
    struct descriptor_use use = use_descriptor(e, operand(call, 0), BY_MEMBER);
    struct member_path found = follow_member_path(use.descriptor->contents, call);
    Code path = indices_of(e, call, 1);
    if (added_lane)
        PUSH(e->arena, path, added_lane);
    /* In SPIR-V the first index is always the row of the source. */
    if (found.matrix && !found.matrix->is_row_major) {
        Id vector = path.at[path.count - 2];
        path.at[path.count - 2] = path.at[path.count - 1];
        path.at[path.count - 1] = vector;
    }
    bool is_signed = found.numbers->is_signed;
    return into_block(e, use, spv_number_type(e->module, accessed, is_signed), path, is_signed);
}

static struct pointer to_texel(struct emitter *e, Value root, Type accessed)
{
    struct descriptor_use use = use_whole_descriptor(e, operand(root, 0));
    bool is_signed = use.descriptor->binding.type.is_signed;
    Id type = spv_pointer_type(e->module, SpvStorageClassImage,
                               spv_number_type(e->module, accessed, is_signed));
    Id image = descriptor_pointer(e, use, 0, NULL, 0);
    Id texel = emit_pure(e, SpvOpImageTexelPointer, type,
                         WORDS(image, operand_of(e, root, 1), spv_word(e->module, 0)));
    return (struct pointer){mark_derived(e, use.is_non_uniform, texel), .is_signed = is_signed};
}

static struct pointer into_view(struct emitter *e, Value pointer, Value root, Type accessed)
{
    Code path = is_resource_pointer(root) ? indices_of(e, root, 1) : (Code){0};
    if (pointer != root)
        PUSH(e->arena, path, operand_of(e, pointer, operand_count(pointer) - 1));
    Value owner = is_resource_pointer(root) ? operand(root, 0) : root;
    return into_block(e, use_descriptor(e, owner, BY_VIEW), type_of(e, accessed), path, false);
}

static bool is_local(Value variable)
{
    return LLVMIsAAllocaInst(variable) || LLVMIsAArgument(variable);
}

static SpvStorageClass class_of(Value variable)
{
    if (is_local(variable))
        return SpvStorageClassFunction;
    return LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == GROUPSHARED_SPACE
               ? SpvStorageClassWorkgroup
               : SpvStorageClassPrivate;
}

bool is_signed_variable(struct emitter *e, Value variable)
{
    return map_get(&e->module->signed_variables, variable);
}

static Id variable_id(struct emitter *e, Value variable)
{
    if (is_local(variable))
        return result_of(e, variable)->number.id;
    SpvStorageClass class = class_of(variable);
    Id known = known_variable(e, variable, class);
    if (known)
        return known;
    bool is_signed = is_signed_variable(e, variable);
    Value initial = class == SpvStorageClassPrivate ? LLVMGetInitializer(variable) : NULL;
    Id initializer = initial && !LLVMIsUndef(initial) ? constant_of(e, initial, is_signed) : 0;
    return new_global_variable(e, variable, class,
                               spv_value_type(e->module, variable_type(variable), is_signed),
                               initializer, name_of(variable));
}

static struct pointer into_variable(struct emitter *e, Value pointer, Value root, Type accessed)
{
    Code chain = pointer == root ? (Code){0} : indices_of(e, pointer, 1);
    struct pointer whole = {
        variable_id(e, root), is_signed_variable(e, root),
        LLVMIsAGlobalVariable(root) && LLVMIsGlobalConstant(root),
        class_of(root) == SpvStorageClassPrivate || is_local(root) ? 0 : SpvScopeWorkgroup};
    if (!chain.count)
        return whole;
    chain.at[0] = whole.id;
    Id type = spv_pointer_type(e->module, class_of(root),
                               spv_value_type(e->module, accessed, whole.is_signed));
    whole.id = emit_pure(e, SpvOpAccessChain, type, chain.at, chain.count);
    return whole;
}

/* Only a member of a struct can be declared coherent, or be given an offset. */
static Id holder_of(struct emitter *e, Id held, uint32_t offset)
{
    const void *key = node_of(e->pass, LIST(u32(e->pass, held), u32(e->pass, offset)));
    size_t id;
    if (map_get_number(&e->globals, key, &id))
        return (Id)id;
    Id holder = spv_own_global(e->module, SpvOpTypeStruct, 0, &held, 1);
    spv_decorate(e->module, WORDS(holder, SpvDecorationBlock));
    spv_decorate_member(e->module, WORDS(holder, 0, SpvDecorationOffset, offset));
    if (e->orders_device_memory)
        spv_decorate_member(e->module, WORDS(holder, 0, SpvDecorationCoherent));
    map_put_number(e->arena, &e->globals, key, holder);
    return holder;
}

static struct pointer to_device_address(struct emitter *e, Value call, Type accessed,
                                        bool is_signed)
{
    struct spv_module *m = e->module;
    const SpvStorageClass class = SpvStorageClassPhysicalStorageBuffer;
    spv_require(m, SpvCapabilityPhysicalStorageBufferAddresses);
    if (scalar_bits(accessed) == 16)
        spv_require(m, SpvCapabilityStorageBuffer16BitAccess);
    Id held = spv_number_type(m, accessed, is_signed);
    Id type = spv_pointer_type(m, class, held);
    Id address = value_of(e, operand(call, 0));
    SpvOp conversion = is_vector(LLVMTypeOf(operand(call, 0))) ? SpvOpBitcast : SpvOpConvertUToPtr;
    if (!e->orders_device_memory && !device_offset(call))
        return (struct pointer){emit_pure(e, conversion, type, &address, 1),
                                .is_signed = is_signed};
    Id holder =
        emit_pure(e, conversion,
                  spv_pointer_type(m, class, holder_of(e, held, device_offset(call))), &address, 1);
    return (struct pointer){emit_pure(e, SpvOpAccessChain, type, WORDS(holder, spv_word(m, 0))),
                            is_signed, .scope = e->orders_device_memory ? spv_device_scope(m) : 0};
}

struct pointer pointer_as(struct emitter *e, Value pointer, Type accessed, bool is_signed)
{
    Value root = root_of(pointer);
    if (is_device_pointer(root))
        return to_device_address(e, root, accessed, is_signed);
    if (is_member_pointer(root))
        return to_member(e, root, accessed, 0);
    if (is_resource_pointer(root) && !is_buffer_handle(LLVMTypeOf(operand(root, 0))))
        return to_texel(e, root, accessed);
    if (is_resource_pointer(root) || is_push_constant_block(root))
        return into_view(e, pointer, root, accessed);
    return into_variable(e, pointer, root, accessed);
}

struct pointer pointer_for(struct emitter *e, Value access)
{
    return pointer_as(e, accessed_pointer(access), accessed_type(access), false);
}

const struct contents *address_accessed(struct emitter *e, Value access)
{
    Value pointer = accessed_pointer(access);
    if (!is_member_pointer(pointer))
        return NULL;
    const struct descriptor *d = use_descriptor(e, operand(pointer, 0), BY_MEMBER).descriptor;
    const struct contents *numbers = follow_member_path(d->contents, pointer).numbers;
    return numbers->pointee ? numbers : NULL;
}

struct pointer pointer_to_address(struct emitter *e, Value access, const struct contents *address)
{
    Value call = accessed_pointer(access);
    Code path = indices_of(e, call, 1);
    path.count -= !is_vector(accessed_type(access));
    return into_block(e, use_descriptor(e, operand(call, 0), BY_MEMBER), address_type(e, address),
                      path, false);
}

const struct contents *matrix_accessed(struct emitter *e, Value access)
{
    Value pointer = accessed_pointer(access);
    if (!is_vector(accessed_type(access)) || !is_member_pointer(pointer))
        return NULL;
    const struct descriptor *d = use_descriptor(e, operand(pointer, 0), BY_MEMBER).descriptor;
    return follow_member_path(d->contents, pointer).matrix;
}

const struct contents *matrix_of_cell(struct emitter *e, Value access)
{
    Value pointer = accessed_pointer(access);
    if (is_vector(accessed_type(access)) || !is_member_pointer(pointer))
        return NULL;
    const struct descriptor *d = use_descriptor(e, operand(pointer, 0), BY_MEMBER).descriptor;
    return d->is_writable ? NULL : follow_member_path(d->contents, pointer).matrix;
}

struct pointer pointer_to_matrix(struct emitter *e, Value access, const struct contents *matrix)
{
    Value call = accessed_pointer(access);
    Code path = indices_of(e, call, 1);
    path.count -= is_vector(accessed_type(access)) ? 1 : 2;
    return into_block(e, use_descriptor(e, operand(call, 0), BY_MEMBER), type_in_memory(e, matrix),
                      path, false);
}

struct pointer pointer_to_cell(struct emitter *e, Value access, unsigned lane)
{
    return to_member(e, accessed_pointer(access), scalar_of(accessed_type(access)),
                     spv_word(e->module, lane));
}
