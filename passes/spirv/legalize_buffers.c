/* Gives each storage buffer, cbuffer and push constant block a flat view (see blocks.h), and
 * redoes each access on it from the byte address. Texel buffers get whole-texel intrinsics.
 * A store or atomic that its buffer's view cannot take gets a second view of the same binding.
 * With the parameter `direct`, only the blocks that cannot be reached by member get a view.
 * Needs pointers traced, aggregates split and memory intrinsics expanded. */
#include "common/memory/atomic_operations.h"
#include "common/memory/cells.h"
#include "common/memory/texels.h"
#include "model/binding.h"
#include "model/layout.h"
#include "spirv/device_accesses.h"
#include "spirv/legal/blocks.h"
#include "spirv/legal/environment.h"
#include "spirv/members.h"
#include "spirv/passes.h"

struct view {
    Value source; /* The handle in this view, or the push constants' flat variable. */
    Type element, pointer;
};

struct views {
    struct map latest; /* From a handle type to its latest view's. */
    bool has_halves;   /* Whether a byte address buffer may have a view of 16 bits. */
};

/* Words, unless the elements are a view's already or end in the middle of a word. */
static Type main_element(struct pass *p, Value handle)
{
    struct handle_type type = type_of_handle(handle);
    if (view_element(LLVMTypeOf(handle)))
        return view_element(LLVMTypeOf(handle));
    if (type.kind == KIND_CBUFFER)
        return LLVMVectorType(p->i32, 4);
    return element_stride(p, handle) % 4 == 2 ? p->i16 : p->i32;
}

static Value bind_view(struct pass *p, struct views *views, Value handle, Type element)
{
    Type old = LLVMTypeOf(handle);
    struct handle_type type = type_of_handle(handle);
    Type view = map_get(&views->latest, old);
    if (!view || view_element(view) != element) {
        uint64_t size = type.kind == KIND_CBUFFER
                            ? layout_of(p->arena, p->module, type.contents, AS_STATED)->size
                            : 0;
        Type array = LLVMArrayType2(
            element, type.kind == KIND_CBUFFER ? MAX(ROUND_UP(size, ROW_SIZE) / ROW_SIZE, 1) : 0);
        unsigned numbers[] = {LLVMGetTargetExtTypeIntParam(old, 0),
                              LLVMGetTargetExtTypeIntParam(old, 1)};
        view = LLVMTargetExtTypeInContext(p->context, "spirv.VulkanBuffer", &array, 1, numbers, 2);
        map_put(p->arena, &views->latest, old, view);
    }
    Values arguments = operands_of(p->arena, handle);
    return view == old
               ? handle
               : call_intrinsic(p, callee_name(handle), view, arguments.at, arguments.count);
}

static Value element_at(struct pass *p, const struct view *view, struct address address)
{
    Value index = distance_in(p, &address, (uint32_t)size_of(p->module, view->element));
    if (LLVMIsAGlobalVariable(view->source))
        return ir_build_gep(p->builder, variable_type(view->source), view->source,
                            LIST(u32(p, 0), u32(p, 0), index));
    return call_shader_intrinsic(p, "resource.getpointer", view->pointer,
                                 LIST(view->source, index));
}

static Value cell_at(struct pass *p, const struct cells *cells, struct address address,
                     unsigned cell)
{
    const struct view *view = cells->memory;
    address = advanced(address, (int64_t)cell * cell_size(cells));
    if (!is_vector(view->element))
        return element_at(p, view, address);
    Value lane_index;
    address = round_down(p, &address, (uint32_t)size_of(p->module, view->element), &lane_index,
                         cell_size(cells));
    return element_pointer(p, view->element, element_at(p, view, address), lane_index);
}

/* A pointer to the vector that starts at `cell`, if the `count` cells from there cover it. */
static Value vector_at(struct pass *p, const struct cells *cells, struct address address,
                       unsigned cell, unsigned count)
{
    const struct view *view = cells->memory;
    unsigned lanes = lane_count(view->element);
    address = advanced(address, (int64_t)cell * cell_size(cells));
    bool is_whole =
        lanes > 1 && count >= lanes && address_factor(p, &address) >= lanes * cell_size(cells);
    return is_whole ? element_at(p, view, address) : NULL;
}

static void read_view(struct pass *p, const struct cells *cells, struct address address,
                      unsigned count, Value *out)
{
    Type element = ((const struct view *)cells->memory)->element;
    for (unsigned i = 0; i < count;) {
        Value whole = vector_at(p, cells, address, i, count - i);
        Value value =
            whole ? load(p, element, whole) : load(p, cells->type, cell_at(p, cells, address, i));
        for (unsigned k = 0; k < lane_count(LLVMTypeOf(value)); k++)
            out[i++] = lane(p, value, k);
    }
}

static void write_view(struct pass *p, const struct cells *cells, struct address address,
                       unsigned count, const Value *values)
{
    Type element = ((const struct view *)cells->memory)->element;
    for (unsigned i = 0; i < count;) {
        Value whole = vector_at(p, cells, address, i, count - i);
        if (whole)
            store(p, from_lanes(p, element, values + i), whole);
        else if (!LLVMIsUndef(values[i]))
            store(p, values[i], cell_at(p, cells, address, i));
        i += whole ? lane_count(element) : 1;
    }
}

/* Another thread may be writing another byte of the word. */
static void merge_into_view(struct pass *p, const struct cells *cells, struct address address,
                            Value kept, Value bits)
{
    merge_atomically(p, cell_at(p, cells, address, 0), kept, bits);
}

/* Null if no view can take the access. */
static Type element_for(struct pass *p, const struct views *views, Value access, Value handle,
                        const struct address *address)
{
    Type element = main_element(p, handle);
    Type type = accessed_type(access);
    uint32_t grain = access_grain(p, address, type);
    if (LLVMIsALoadInst(access))
        return element;
    if (LLVMIsAStoreInst(access) && grain >= scalar_bits(element) / 8)
        return element;
    bool has_halves = type_of_handle(handle).kind != KIND_RAW_BUFFER || views->has_halves;
    if (LLVMIsAStoreInst(access))
        return grain == 2 && has_halves ? p->i16 : p->i32;
    if (grain < scalar_bits(type) / 8)
        return NULL;
    Type integers = integer_type(type, scalar_bits(type));
    return scalar_of(element) == integers ? element : integers;
}

static Value access_buffer(struct pass *p, struct views *views, Value access,
                           struct address address)
{
    Value handle = operand(address.root, 0);
    if (!add_root_offset(p, &address, accessed_type(access)))
        return fail(p, access, "resource %s has no such member", handle_label(p->arena, handle));
    Type element = element_for(p, views, access, handle, &address);
    if (!element)
        return fail(p, access, "resource %s takes only aligned atomic operations",
                    handle_label(p->arena, handle));
    const struct view view = {bind_view(p, views, handle, element), element,
                              LLVMTypeOf(address.root)};
    const struct cells cells = {scalar_of(element), read_view, write_view, .merge = merge_into_view,
                                .memory = &view};
    if (LLVMIsALoadInst(access) || LLVMIsAStoreInst(access))
        return access_cells(p, &cells, address, access);
    return retarget_atomic(p, access, cell_at(p, &cells, address, 0));
}

static Value access_image(struct pass *p, Value access, struct address address)
{
    if (LLVMIsALoadInst(access) || LLVMIsAStoreInst(access))
        return access_texel(p, access, address);
    if (address.offset || address.terms.count || is_float(accessed_type(access)) ||
        accessed_type(access) != type_of_handle(operand(address.root, 0)).contents)
        return fail(p, access, "a typed resource takes atomics only if its element is one integer");
    return retarget_atomic(p, access, copy_instruction(p, address.root));
}

static void redo_access(struct pass *p, struct views *views, Value access)
{
    struct address address = address_of(p, accessed_pointer(access));
    Value handle = operand(address.root, 0);
    if (!is_binding(handle) || !type_of_handle(handle).kind)
        return;
    const char *problem = resource_access_problem(p, access, handle);
    if (!problem && is_opaque(type_of_handle(handle).kind))
        problem = "a sampler has no contents, and neither has an acceleration structure";
    build_before(p, access);
    Value result = problem ? fail(p, access, "%s", problem) : NULL;
    if (!problem)
        result = is_buffer_handle(LLVMTypeOf(handle)) ? access_buffer(p, views, access, address)
                                                      : access_image(p, access, address);
    if (result)
        replace_access(access, result);
}

/* The uses of a handle other than through a pointer. */
static Value redo_call(struct pass *p, struct views *views, const struct map *done, Value call)
{
    bool is_query = is_call_to(call, "llvm.spv.resource.getdimensions.x");
    if ((!is_query && !is_call_to(call, "llvm.fake.use")) || !operand_count(call))
        return NULL;
    Value handle = operand(call, 0);
    if (!is_binding(handle) || !is_buffer_handle(LLVMTypeOf(handle)) ||
        !type_of_handle(handle).kind || view_element(LLVMTypeOf(handle)) || map_get(done, handle))
        return NULL;
    Type element = main_element(p, handle);
    Value view = bind_view(p, views, handle, element);
    if (!is_query)
        return call_variadic_intrinsic(p, "llvm.fake.use", &view, 1);
    Value length = call_intrinsic(p, callee_name(call), p->i32, &view, 1);
    return udiv(p, with_constant(p, LLVMMul, length, (int64_t)size_of(p->module, element)),
                u32(p, (uint32_t)MAX(element_stride(p, handle), 1)));
}

/* An application's range need not cover the padding after the last member. */
static uint64_t end_of_members(const struct layout *layout)
{
    if (layout->element)
        return layout->count
                   ? (layout->count - 1) * layout->stride + end_of_members(layout->element)
                   : 0;
    uint64_t end = scalar_bits(layout->type) ? layout->size : 0;
    EACH (field, layout->fields)
        end = MAX(end, field->offset + end_of_members(field->layout));
    return end;
}

static void flatten_push_constants(struct pass *p, Value block)
{
    Values loads = final_users(p->arena, block);
    EACH (user, loads)
        if (!LLVMIsALoadInst(*user) || !scalar_bits(LLVMTypeOf(*user)))
            return;
    Type type = LLVMGlobalGetValueType(block);
    uint64_t size = layout_problem(type)
                        ? size_of(p->module, type)
                        : end_of_members(layout_of(p->arena, p->module, type, AS_STATED));
    uint64_t words = MAX(ROUND_UP(size, 4) / 4, 1);
    Type array = LLVMArrayType2(p->i32, words);
    Value flat = LLVMAddGlobalInAddressSpace(
        p->module, LLVMStructTypeInContext(p->context, &array, 1, false), "", PUSH_CONSTANT_SPACE);
    LLVMSetVisibility(flat, LLVMHiddenVisibility); /* Or LLVM's back end would import it. */
    const struct view view = {.source = flat, .element = p->i32};
    ir_take_name(flat, block);
    if (LLVMGetSection(block))
        LLVMSetSection(flat, LLVMGetSection(block));
    set_global_metadata(flat, CONTENTS_METADATA, global_metadata(block, CONTENTS_METADATA));
    EACH (user, loads) {
        build_before(p, *user);
        replace_access(*user,
                       read_cells(p, &(struct cells){p->i32, read_view, NULL, .memory = &view},
                                  address_of(p, operand(*user, 0)), LLVMTypeOf(*user)));
    }
    LLVMReplaceAllUsesWith(block, LLVMGetPoison(LLVMTypeOf(block)));
    LLVMDeleteGlobal(block);
}

/* What is only copied keeps the type of its view, so a double in it needs no capability. */
static Value skip_round_trip(struct pass *p, Value cast)
{
    (void)p;
    Value inner = LLVMIsABitCastInst(cast) ? LLVMIsABitCastInst(operand(cast, 0)) : NULL;
    return inner && LLVMTypeOf(operand(inner, 0)) == LLVMTypeOf(cast) ? operand(inner, 0) : NULL;
}

void legalize_buffers(struct pass *p)
{
    struct views *views = NEW(p->arena, struct views, 1);
    struct map done = is_for_our_emitter(p) ? access_by_members(p) : (struct map){0};
    views->has_halves = has_16_bit_storage(p->arena, p->module);
    Values accesses = resource_accesses(p);
    EACH (access, accesses)
        redo_access(p, views, *access);
    REWRITE_CALLS(p, "resource.getdimensions", call, redo_call(p, views, &done, call));
    REWRITE_CALLS(p, "llvm.fake.use", call, redo_call(p, views, &done, call));
    Values blocks = globals_in_space(p->arena, p->module, PUSH_CONSTANT_SPACE);
    EACH (block, blocks)
        if (!map_get(&done, *block))
            flatten_push_constants(p, *block);
    legalize_device_accesses(p);
    if (accesses.count)
        rewrite_instructions(p, skip_round_trip);
    run_stock(p, "function(dce)");
}
