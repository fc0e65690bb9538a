/* One view of the many ways to read and write a resource, and of the buffer's part that each
 * touches. A buffer counts in units: bytes, rows or elements. */
#include "common/base/address.h"
#include "dxil/elements.h"
#include "model/layout.h"
#include "model/root_signature.h"
#include "sdk/session.h"
#include "spirv/legal/blocks.h"

static bool is_buffer(enum resource_kind kind)
{
    return kind >= KIND_TYPED_BUFFER && kind <= KIND_CBUFFER;
}

static bool read_pointer_access(Value access, struct sp_access *out)
{
    Value root = root_of(accessed_pointer(access));
    if (!is_resource_pointer(root))
        return false;
    out->handle = operand(root, 0);
    out->type = accessed_type(access);
    out->usage = LLVMIsALoadInst(access) ? SP_READ : SP_ATOMIC;
    if (LLVMIsAStoreInst(access))
        out->usage = SP_WRITE;
    return true;
}

static bool read_call_access(Value call, struct sp_access *out)
{
    const struct operation *operation = operation_of(call);
    if (!operation || (operation->usage != USE_READ && operation->usage != USE_WRITE))
        return false;
    bool writes = operation->usage == USE_WRITE;
    out->handle = operand(call, 0);
    out->usage = writes ? SP_WRITE : SP_READ;
    out->type = LLVMTypeOf(writes ? operand(call, operand_count(call) - 1) : call);
    bool has_status = !writes && operation->dxil.kind != DXIL_ROW_LOAD && is_aggregate(out->type);
    if (has_status && member_count(out->type))
        out->type = member_type(out->type, 0);
    return true;
}

bool sp_read_access(struct sp_pass *pass, Value value, struct sp_access *out)
{
    *out = (struct sp_access){0};
    if (!value || !(accessed_pointer(value) ? read_pointer_access : read_call_access)(value, out))
        return false;
    out->instruction = value;
    out->resource = sp_resource_of(pass, out->handle);
    out->is_buffer = is_buffer(type_of_handle(out->handle).kind);
    return true;
}

/* A Vulkan storage buffer that holds no array of elements is one element. */
static bool is_single_block(Value handle)
{
    Type contents =
        is_buffer_handle(LLVMTypeOf(handle)) ? handle_contents(LLVMTypeOf(handle)) : NULL;
    return contents && (!is_array(contents) || member_count(contents));
}

static bool ends_in_open_array(Type type)
{
    while (is_aggregate(type) && member_count(type))
        type = member_type(type, member_count(type) - 1);
    return is_array(type);
}

static bool is_root_descriptor(struct sp_pass *pass, const struct sp_resource *resource)
{
    struct arena *arena = session_of(pass)->p->arena;
    struct root_signature signature;
    Value node = pass->target == SP_DXIL ? root_signature_node(arena, pass->module) : NULL;
    if (!resource || !node || read_root_signature(arena, node, &signature))
        return false;
    const struct root_element *element = root_element_for(
        &signature, module_stage(pass->module),
        (struct root_range){(enum resource_class)resource->resource_class, resource->count,
                            resource->slot, .space = resource->space});
    return element && (element->kind == ROOT_SRV || element->kind == ROOT_UAV);
}

static const char *length_problem(struct sp_pass *pass, Value handle)
{
    if (is_single_block(handle) && ends_in_open_array(type_of_handle(handle).contents))
        return "its array lies inside a struct";
    if (is_root_descriptor(pass, sp_resource_of(pass, handle)))
        return "a root descriptor is only an address; bind it through a descriptor table";
    return NULL;
}

Value sp_build_length(struct sp_pass *pass, Value handle)
{
    struct pass *p = session_of(pass)->p;
    struct handle_type type = handle ? type_of_handle(handle) : (struct handle_type){0};
    if (!REQUIRE(pass, is_buffer(type.kind), "the handle of a buffer") ||
        !REQUIRE(pass, LLVMGetInsertBlock(p->builder), A_POSITION))
        return LLVMGetPoison(p->i32);
    if (type.kind == KIND_CBUFFER)
        return u32(p, ROUND_UP(contents_size(p->arena, p->module, &type), ROW_SIZE) / ROW_SIZE);
    const char *problem = length_problem(pass, handle);
    if (problem) {
        report(p, LLVMGetBasicBlockParent(LLVMGetInsertBlock(p->builder)),
               "the length of resource %s is unknown: %s", handle_label(p->arena, handle), problem);
        return LLVMGetPoison(p->i32);
    }
    if (is_single_block(handle))
        return u32(p, 1);
    return sp_build_operation(pass, "resource.getdimensions.x", p->i32, LIST(handle));
}

/* An access starts at an offset in bytes from a unit, which may lead into another. */
struct start {
    Value unit;
    struct address offset;
};

static struct start start_of_call(struct pass *p, Value call, enum resource_kind kind)
{
    struct start start = {.unit = operand(call, 1)};
    if (kind == KIND_STRUCTURED_BUFFER && strstr(operation_name(call), "rawbuffer"))
        start.offset = with_term(p, start.offset, operand(call, 2), 1);
    return start;
}

static struct start start_of(struct pass *p, const struct sp_access *access,
                             enum resource_kind kind)
{
    if (!accessed_pointer(access->instruction))
        return start_of_call(p, access->instruction, kind);
    struct address address = address_of(p, accessed_pointer(access->instruction));
    Value index = operand(address.root, 1);
    if (kind != KIND_CBUFFER && !is_single_block(access->handle))
        return (struct start){index, address};
    if (!is_buffer_handle(LLVMTypeOf(access->handle)))
        address = with_term(p, address, index, 1);
    else if (!add_root_offset(p, &address, access->type))
        report(p, access->instruction, "resource %s has no such member",
               handle_label(p->arena, access->handle));
    return (struct start){u32(p, 0), address};
}

static uint64_t unit_size(struct pass *p, const struct handle_type *type)
{
    if (type->kind == KIND_CBUFFER)
        return ROW_SIZE;
    return type->kind == KIND_RAW_BUFFER ? 1 : MAX(contents_size(p->arena, p->module, type), 1);
}

static Value unit_at(struct pass *p, Value unit, struct address offset, uint64_t size)
{
    Value bytes = distance_in(p, &offset, 1);
    enter_element(p, &unit, &bytes, size);
    /* The offset in that unit is not wanted. The unit needs a user to outlive it. */
    Value user = LLVMBuildFreeze(p->builder, unit, "");
    ir_erase_if_unused(bytes);
    LLVMInstructionEraseFromParent(user);
    return unit;
}

struct sp_span sp_build_span(struct sp_pass *pass, const struct sp_access *access)
{
    struct pass *p = session_of(pass)->p;
    if (!REQUIRE(pass, access->is_buffer && LLVMTypeIsSized(access->type),
                 "an access to a buffer") ||
        !REQUIRE(pass, LLVMGetInsertBlock(p->builder), A_POSITION))
        return (struct sp_span){LLVMGetPoison(p->i32), LLVMGetPoison(p->i32)};
    struct handle_type type = type_of_handle(access->handle);
    struct start start = start_of(p, access, type.kind);
    if (type.kind == KIND_TYPED_BUFFER)
        return (struct sp_span){start.unit, start.unit};
    uint64_t size = MAX(store_size_of(p->module, access->type), 1);
    uint64_t unit = unit_size(p, &type);
    if (step_over_elements(p, &start.unit, &start.offset, size, unit))
        return (struct sp_span){start.unit, start.unit};
    return (struct sp_span){
        unit_at(p, start.unit, start.offset, unit),
        unit_at(p, start.unit, advanced(start.offset, (int64_t)size - 1), unit)};
}
