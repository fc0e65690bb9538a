/* Replaces the globals that stand for cbuffer members, listed in `hlsl.cbs`, by `getpointer` on
 * their cbuffer: with a byte offset for DXIL, a member number for SPIR-V.
 * Needs each cbuffer's handle to be stored to its global, but for a fragment of DXIL. Leaves no
 * such global and no list. */
#include "common/handles/cbuffer_access.h"

#include "common/base/webs.h"
#include "common/flow/finalize_linkage.h"
#include "common/handles/cbuffer_indices.h"
#include "common/target.h"
#include "model/padded_type.h"

#include "model/source.h"

struct cbuffer {
    Value binding;
    Type handle, pointer;
    const struct layout *layout;
    struct map bound_in; /* From each function to the last call placed at its start. */
    struct map handle_in;
};

static Value stored_binding(Value global)
{
    EACH_USE (use, global) {
        Value user = LLVMGetUser(use);
        if (LLVMIsAStoreInst(user) && is_binding(operand(user, 0)))
            return operand(user, 0);
    }
    return NULL;
}

/* The SPIR-V back end misreads `spirv.Layout`. */
static Type handle_without_layout(struct pass *p, Type handle, const struct layout *layout)
{
    Type plain = targets_dxil(p) || !is_layout_type(layout->type) ? NULL : padded_type(p, layout);
    if (!plain)
        return handle;
    unsigned numbers[] = {LLVMGetTargetExtTypeIntParam(handle, 0), 0};
    return LLVMTargetExtTypeInContext(p->context, "spirv.VulkanBuffer", &plain, 1, numbers, 2);
}

static bool is_global(Value value)
{
    return value && LLVMIsAGlobalVariable(value);
}

static Value member_number(struct pass *p, const struct cbuffer *cbuffer, unsigned field)
{
    if (targets_dxil(p))
        return u32(p, (uint32_t)cbuffer->layout->fields.at[field].offset);
    Type contents = LLVMGetTargetExtTypeTypeParam(cbuffer->handle, 0);
    return u32(p, is_layout_type(contents) ? field : index_of_field(contents, field));
}

static Value member_pointer(struct pass *p, struct cbuffer *cbuffer, Value function, Value member,
                            unsigned field)
{
    Value handle = map_get(&cbuffer->handle_in, function);
    if (handle) {
        build_before(p, LLVMGetNextInstruction(map_get(&cbuffer->bound_in, function)));
    } else {
        Values arguments = operands_of(p->arena, cbuffer->binding);
        build_at_start(p, function);
        handle = call_intrinsic(p, callee_name(cbuffer->binding), cbuffer->handle, arguments.at,
                                arguments.count);
        map_put(p->arena, &cbuffer->handle_in, function, handle);
    }
    Value pointer = call_shader_intrinsic(p, "resource.getpointer", cbuffer->pointer,
                                          LIST(handle, member_number(p, cbuffer, field)));
    pointer = LLVMBuildPointerCast(p->builder, pointer, LLVMTypeOf(member), "");
    map_put(p->arena, &cbuffer->bound_in, function, pointer);
    return pointer;
}

static void replace_member(struct pass *p, struct cbuffer *cbuffer, Value member, unsigned field)
{
    struct map pointer_in = {0};
    Values users = users_of(p->arena, member);
    EACH (user, users) {
        if (!LLVMIsAInstruction(*user)) {
            fail(p, member, "the address of a cbuffer member cannot initialize a variable");
            return;
        }
        Value function = function_of(*user);
        if (!map_get(&pointer_in, function))
            map_put(p->arena, &pointer_in, function,
                    member_pointer(p, cbuffer, function, member, field));
        for (unsigned i = 0; i < operand_count(*user); i++)
            if (operand(*user, i) == member)
                LLVMSetOperand(*user, i, map_get(&pointer_in, function));
    }
}

/* An unused cbuffer keeps its binding call, so that it is still reported. */
static void drop_handle_global(Value global, const struct cbuffer *cbuffer)
{
    if (LLVMGetNextUse(LLVMGetFirstUse(global)))
        return;
    LLVMInstructionEraseFromParent(LLVMGetUser(LLVMGetFirstUse(global)));
    LLVMDeleteGlobal(global);
    if (cbuffer->handle_in.count)
        ir_erase_if_unused(cbuffer->binding);
}

static bool open_cbuffer(struct pass *p, Values node, struct cbuffer *out)
{
    struct binding binding;
    out->binding = node.count && is_global(node.at[0]) ? stored_binding(node.at[0]) : NULL;
    for (size_t i = 1; !out->binding && i < node.count; i++)
        if (is_global(node.at[i]) && LLVMGetFirstUse(node.at[i]))
            fail(p, node.at[i],
                 "its cbuffer is never bound; store a handle to the cbuffer's global");
    if (!out->binding)
        return false;
    if (!read_binding(p->faults, out->binding, &binding)) {
        p->stopped = true;
        return false;
    }
    if (!LLVMIsAConstant(operand(out->binding, BINDING_INDEX)))
        return fail(p, out->binding, "a cbuffer in !hlsl.cbs must be bound with a constant index");
    if (binding.type.kind == KIND_CBUFFER)
        out->layout = layout_of(p->arena, p->module, binding.type.contents, AS_STATED);
    if (!out->layout || out->layout->fields.count != node.count - 1)
        return fail(p, node.at[0], "!hlsl.cbs must list a cbuffer, then a global for each member");
    out->handle = handle_without_layout(p, binding.handle, out->layout);
    return true;
}

static void keep_member_names(struct pass *p, Values node, const struct cbuffer *cbuffer)
{
    Values names = {0};
    PUSH(p->arena, names, string_node(p, binding_name(p->arena, cbuffer->binding)));
    for (size_t i = 1; i < node.count; i++)
        PUSH(p->arena, names, string_node(p, is_global(node.at[i]) ? name_of(node.at[i]) : ""));
    LLVMAddNamedMetadataOperand(p->module, MEMBER_NAMES, node_of(p, names.at, names.count));
}

static void replace_by_loads(struct pass *p, const struct cbuffer *cbuffer, Value global,
                             Value member, unsigned field)
{
    Values users = users_of(p->arena, member);
    EACH (user, users) {
        if (!LLVMIsAInstruction(*user))
            fail(p, member, "the address of a cbuffer member cannot initialize a variable");
        if (!p->stopped && derived_from(*user) && !final_users(p->arena, *user).count) {
            erase_instruction(*user);
            continue;
        }
        struct map by_block = {0}; /* A phi must name one value for each. */
        for (unsigned i = 0; !p->stopped && i < operand_count(*user); i++) {
            if (operand(*user, i) != member)
                continue;
            build_for_operand(p, *user, i);
            Block block = LLVMGetInsertBlock(p->builder);
            if (!map_get(&by_block, block)) {
                Value handle = LLVMBuildLoad2(p->builder, cbuffer->handle, global, name_of(global));
                map_put(p->arena, &by_block, block,
                        call_shader_intrinsic(p, "resource.getpointer", LLVMTypeOf(member),
                                              LIST(handle, member_number(p, cbuffer, field))));
            }
            LLVMSetOperand(*user, i, map_get(&by_block, block));
        }
    }
}

static bool has_used_member(Values node)
{
    for (size_t i = 1; i < node.count; i++)
        if (is_global(node.at[i]) && LLVMGetFirstUse(node.at[i]))
            return true;
    return false;
}

/* What binds it may lie outside the fragment, so each use loads the handle from its global. */
static void lower_in_fragment(struct pass *p, Values node, struct cbuffer_indexing indexing)
{
    if (!has_used_member(node))
        return;
    struct handle_type type = {0};
    struct cbuffer cbuffer = {.handle = is_global(node.at[0]) ? variable_type(node.at[0]) : p->i32};
    if (!decode_handle_type(cbuffer.handle, &type) && type.kind == KIND_CBUFFER &&
        !layout_problem(type.contents))
        cbuffer.layout = layout_of(p->arena, p->module, type.contents, AS_STATED);
    if (!cbuffer.layout || cbuffer.layout->fields.count != node.count - 1) {
        fail(p, node.at[0], "!hlsl.cbs must list a cbuffer, then a global for each member");
        return;
    }
    for (unsigned field = 0; field + 1 < node.count; field++) {
        Value member = node.at[field + 1];
        if (!is_global(member))
            continue;
        correct_offsets(p, indexing, member, cbuffer.layout->fields.at[field].layout);
        replace_by_loads(p, &cbuffer, node.at[0], member, field);
    }
}

static void lower_cbuffer(struct pass *p, Values node, struct cbuffer_indexing indexing)
{
    struct cbuffer cbuffer = {0};
    if (!open_cbuffer(p, node, &cbuffer))
        return;
    keep_member_names(p, node, &cbuffer);
    for (unsigned field = 0; field + 1 < node.count; field++) {
        Value member = node.at[field + 1];
        if (!is_global(member))
            continue;
        cbuffer.pointer = LLVMTypeOf(member);
        correct_offsets(p, indexing, member, cbuffer.layout->fields.at[field].layout);
        replace_member(p, &cbuffer, member, field);
    }
    drop_handle_global(node.at[0], &cbuffer);
}

static Values all_members(struct pass *p, Values cbuffers)
{
    Values members = {0};
    struct map seen = {0};
    EACH (cbuffer, cbuffers) {
        Values node = metadata_operands(p->arena, *cbuffer);
        /* An optimizer may leave nothing of a cbuffer but its handle. */
        for (size_t i = !has_used_member(node); i < node.count; i++) {
            if (is_global(node.at[i]) && !map_add(p->arena, &seen, node.at[i]))
                fail(p, node.at[i], "!hlsl.cbs lists it twice");
            else if (i && is_global(node.at[i]))
                PUSH(p->arena, members, node.at[i]);
        }
    }
    return members;
}

void lower_cbuffer_members(struct pass *p)
{
    Values cbuffers = named_metadata(p->arena, p->module, "hlsl.cbs");
    Values members = all_members(p, cbuffers);
    struct cbuffer_indexing indexing = {0};
    if (p->stopped)
        return;
    ir_expand_constant_users(members.at, members.count);
    if (members.count)
        indexing = repair_field_numbers(p, LLVMGetPointerAddressSpace(LLVMTypeOf(members.at[0])));
    bool loads_handles = targets_dxil(p) && is_fragment(p);
    EACH (cbuffer, cbuffers)
        (loads_handles ? lower_in_fragment
                       : lower_cbuffer)(p, metadata_operands(p->arena, *cbuffer), indexing);
    EACH (member, members)
        if (!LLVMGetFirstUse(*member))
            LLVMDeleteGlobal(*member);
    ir_erase_named_metadata(p->module, "hlsl.cbs");
}
