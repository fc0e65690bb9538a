/* The part of `spirv-verify-legal` about variables, pointers and handles. */
#include "common/memory/order_memory.h"
#include "common/target.h"
#include "model/image_formats.h"
#include "model/inline_spirv.h"
#include "model/parameters.h"
#include "spirv/legal/addresses.h"
#include "spirv/legal/blocks.h"
#include "spirv/legal/operations.h"
#include "spirv/legal/payloads.h"
#include "spirv/legal/rays.h"
#include "spirv/verify.h"

enum { MAX_CONSTITUENTS = 65532 }; /* What fits in an OpConstantComposite. */

bool is_legal_variable(const struct verifier *v, Type type)
{
    Type element = is_array(type) && member_count(type) ? member_type(type, 0) : NULL;
    if (is_inline_type(element ? element : type))
        return v->is_direct && is_spirv_type(element ? element : type);
    return element && is_among(element, OF_NUMBERS) &&
           (!is_vector(element) ||
            (v->is_direct && lane_count(element) >= 2 && lane_count(element) <= 4));
}

bool is_beside(Value value, Value user)
{
    return LLVMIsAInstruction(value) &&
           LLVMGetInstructionParent(value) == LLVMGetInstructionParent(user);
}

static const struct contents *members_of(struct verifier *v, Value owner)
{
    bool is_block =
        is_push_constant_block(owner) ||
        (is_binding(owner) && type_of_handle(owner).kind && is_buffer_handle(LLVMTypeOf(owner)));
    if (!v->is_direct || !is_block)
        return NULL;
    struct map *by_type = map_get(&v->contents, contents_holder(owner));
    if (!by_type)
        map_put(v->pass->arena, &v->contents, contents_holder(owner),
                by_type = NEW(v->pass->arena, struct map, 1));
    if (!map_get(by_type, LLVMTypeOf(owner)))
        map_put(v->pass->arena, by_type, LLVMTypeOf(owner), block_contents(v->pass, owner));
    return map_get(by_type, LLVMTypeOf(owner));
}

static bool has_word_indices(Value gep)
{
    bool are_words = is_pointer(LLVMTypeOf(gep)) && LLVMIsNull(operand(gep, 1));
    for (unsigned i = 2; i < operand_count(gep); i++)
        are_words &= integer_width(LLVMTypeOf(operand(gep, i))) == 32;
    return are_words;
}

static Type indexed_pointee(struct verifier *v, Value gep)
{
    Value base = operand(gep, 0);
    Type type = LLVMGetGEPSourceElementType(gep);
    if (is_resource_pointer(base))
        return operand_count(gep) == 3 && is_beside(base, gep) && is_vector(type) &&
                       type == legal_pointee(v, base)
                   ? scalar_of(type)
                   : NULL;
    if (variable_type(base) != type)
        return NULL;
    if (is_push_constant_block(base))
        return push_constant_view(base) && operand_count(gep) == 4 ? v->pass->i32 : NULL;
    if (!is_legal_variable(v, type))
        return NULL;
    return operand_count(gep) == 4 ? scalar_of(member_type(type, 0)) : member_type(type, 0);
}

static struct member_path path_of(struct verifier *v, Value pointer)
{
    const struct contents *block =
        is_member_pointer(pointer) ? members_of(v, operand(pointer, 0)) : NULL;
    return block ? follow_member_path(block, pointer) : (struct member_path){0};
}

static bool is_inline_holder(Value pointer)
{
    return is_variable(pointer) && is_inline_type(variable_type(pointer));
}

Type legal_pointee(struct verifier *v, Value pointer)
{
    if (is_member_pointer(pointer)) {
        struct member_path path = path_of(v, pointer);
        return path.numbers ? path.pointee : NULL;
    }
    if (LLVMIsAArgument(pointer))
        return argument_pointee(v->pass->arena, pointer);
    if (is_inline_holder(pointer))
        return is_legal_variable(v, variable_type(pointer)) ? variable_type(pointer) : NULL;
    if (is_resource_pointer(pointer)) {
        Value handle = operand(pointer, 0);
        return is_typed(type_of_handle(handle).kind) ? type_of_handle(handle).contents
                                                     : view_element(LLVMTypeOf(handle));
    }
    return LLVMIsAGetElementPtrInst(pointer) && operand_count(pointer) >= 3 &&
                   has_word_indices(pointer)
               ? indexed_pointee(v, pointer)
               : NULL;
}

/* The binding or the variable that a pointer leads into. */
static Value owner_of(Value pointer)
{
    Value root = root_of(pointer);
    return is_resource_pointer(root) || is_member_pointer(root) ? operand(root, 0) : root;
}

static const char *atomic_problem(Value atomic, Value owner)
{
    if (!is_handle(LLVMTypeOf(owner)) && !is_device_pointer(owner) &&
        LLVMGetPointerAddressSpace(LLVMTypeOf(owner)) != GROUPSHARED_SPACE)
        return "only groupshared variables and writable resources take atomic operations";
    bool is_known =
        LLVMIsAAtomicCmpXchgInst(atomic) || atomic_opcode(LLVMGetAtomicRMWBinOp(atomic));
    return is_known && is_among(accessed_type(atomic), OF_I32 | OF_I64) &&
                   !is_vector(accessed_type(atomic))
               ? NULL
               : "Vulkan has no such atomic operation; use a compare-exchange loop";
}

static bool leads_to(struct verifier *v, Value pointer, Type type, Value user)
{
    return is_device_pointer(pointer) ||
           (legal_pointee(v, pointer) == type &&
            (is_beside(pointer, user) || is_inline_holder(pointer) || LLVMIsAArgument(pointer)));
}

static bool leads_into_address(struct verifier *v, Value pointer)
{
    const struct contents *numbers = path_of(v, pointer).numbers;
    return numbers && numbers->pointee;
}

const char *reference_problem(struct verifier *v, Value pointer, Type type, Value call)
{
    if (!leads_to(v, pointer, type, call))
        return "cannot tell which variable this reference means" UNFINISHED;
    const struct contents *matrix = path_of(v, pointer).matrix;
    return leads_into_address(v, pointer) || (matrix && is_vector(type) && !matrix->is_row_major)
               ? "SPIR-V has no pointer to this part of a buffer"
               : NULL;
}

const char *access_problem(struct verifier *v, Value access)
{
    Value pointer = accessed_pointer(access);
    Value owner = owner_of(pointer);
    if (LLVMIsAGlobalVariable(owner) && !is_push_constant_block(owner) && LLVMIsDeclaration(owner))
        return NULL; /* `verify_globals` reports it. */
    if (is_device_pointer(pointer) && !is_whole_device_access(access))
        return "an access at a device address must be aligned to its numbers" UNFINISHED;
    if (!leads_to(v, pointer, accessed_type(access), access))
        return "cannot tell which variable this accesses; it must be defined in this module";
    bool is_plain = LLVMIsALoadInst(access) || LLVMIsAStoreInst(access);
    struct handle_type resource = type_of_handle(owner);
    bool is_read_only = resource.kind ? resource.class != CLASS_UAV : is_push_constant_block(owner);
    if (is_read_only && !LLVMIsALoadInst(access))
        return "this writes to read-only memory";
    if (is_ordered(access))
        return "'volatile' and atomic orderings must be barriers" UNFINISHED;
    if (is_plain && is_typed(resource.kind))
        return "a texel must be accessed whole" UNFINISHED;
    if (!is_plain && leads_into_address(v, pointer))
        return "a member that is declared as a pointer takes no atomic operations";
    return is_plain ? NULL : atomic_problem(access, owner);
}

const char *binding_problem(struct verifier *v, Value call)
{
    struct pass *p = v->pass;
    struct binding binding;
    if (!read_binding(p->faults, call, &binding))
        return NULL;
    if (is_buffer_handle(binding.handle) && !view_element(binding.handle) && !members_of(v, call))
        return "a buffer must have a flat view" UNFINISHED;
    if (is_typed(binding.type.kind) && binding.type.contents == p->f64)
        return "Vulkan has no typed resources of doubles; use a structured buffer";
    if (binding.type.format && is_typed(binding.type.kind) &&
        !format_holds(binding.type.format - 1, binding.type.contents))
        return "this image's format does not hold the type of its texels";
    return LLVMGetFirstUse(call) ? NULL : "this handle is unused" UNFINISHED;
}

/* The length of a flat view counts its elements, and that of a block with members counts those. */
static bool has_length(struct verifier *v, Value handle)
{
    struct handle_type type = type_of_handle(handle);
    if (type.kind == KIND_CBUFFER || is_opaque(type.kind))
        return false;
    return !is_buffer_handle(LLVMTypeOf(handle)) || view_element(LLVMTypeOf(handle)) ||
           !members_of(v, handle) || members_of(v, handle)->kind == HOLDS_ARRAY;
}

const char *handle_use_problem(struct verifier *v, Value call)
{
    Value handle = operand_count(call) ? operand(call, 0) : call;
    if (!is_binding(handle) || !is_beside(handle, call))
        return LLVMIsAConstant(handle)
                   ? "this uses a resource variable that is never given a resource"
                   : "a handle must come straight from a binding in the same block" UNFINISHED;
    struct handle_type type = type_of_handle(handle);
    bool is_store = is_shader_call(call, "resource.store.typedbuffer");
    if (is_store || is_shader_call(call, "resource.load.typedbuffer")) {
        Type texel = LLVMTypeOf(is_store ? operand(call, 2) : call);
        if (type.kind != KIND_TYPED_BUFFER && type.kind != KIND_TEXTURE_1D)
            return "only a typed buffer or a 1D texture takes a texel's index";
        if (scalar_of(texel) != type.contents)
            return "a texel must have the scalar type of its resource";
        return is_store && type.class != CLASS_UAV ? "this writes to read-only memory" : NULL;
    }
    return !is_shader_call(call, "resource.getdimensions.x") || has_length(v, handle)
               ? NULL
               : "this resource has no size to ask for";
}

void verify_globals(const struct verifier *v)
{
    struct pass *p = v->pass;
    bool has_push_constants = false;
    EACH_GLOBAL (global, p->module) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
        bool is_own = space == GROUPSHARED_SPACE || space == p->plugin->target->private_space;
        bool is_accessed = false;
        EACH_USE (use, global)
            is_accessed |= !is_binding(LLVMGetUser(use)) && !takes_whole_payload(LLVMGetUser(use));
        Value initial = is_accessed ? LLVMGetInitializer(global) : NULL;
        if (initial && is_array(LLVMTypeOf(initial)) && !LLVMIsNull(initial) &&
            !LLVMIsUndef(initial) && member_count(LLVMTypeOf(initial)) > MAX_CONSTITUENTS)
            report(p, global,
                   "an initializer for SPIR-V cannot have more than %d numbers; use a buffer",
                   MAX_CONSTITUENTS);
        bool is_pushed = space == PUSH_CONSTANT_SPACE && !is_shader_record(global);
        if (is_pushed && has_push_constants)
            report(p, global, "a shader can have only one block of push constants");
        has_push_constants |= is_pushed;
        if (is_shader_record(global))
            verify_shader_record(p, global);
        if (is_accessed && space != PUSH_CONSTANT_SPACE &&
            (!is_own || LLVMGetLinkage(global) != LLVMInternalLinkage))
            report(p, global,
                   "a variable must be static, groupshared or a push constant, and only be loaded "
                   "and stored");
    }
}
