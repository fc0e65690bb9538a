/* Turns loads and stores through `getpointer` into the typed, raw and cbuffer row intrinsics, and
 * splits those intrinsics until each has a type that one DXIL operation moves.
 * Needs pointers traced, aggregates split and memory intrinsics expanded. Leaves atomics on their
 * pointers, since no intrinsic stands for them, and adds two for each part of a word that is
 * stored. */
#include "common/flow/finalize_linkage.h"
#include "common/handles/cbuffer_access.h"
#include "common/memory/cells.h"
#include "common/memory/member_copies.h"
#include "common/memory/split_aggregates.h"
#include "common/memory/texels.h"
#include "common/optimizer/guarded.h"
#include "common/target.h"
#include "dxil/passes.h"
#include "dxil/program/shader_model.h"
#include "dxil/resource_access_alone.h"
#include "dxil/resource_access_raw.h"
#include "model/binding.h"
#include "model/layout.h"
#include "model/texture_call.h"

/* LLVM's own pass names the constant first. */
static Value row_number(struct pass *p, struct address row)
{
    if (p->is_step || row.offset % ROW_SIZE)
        return distance_in(p, &row, ROW_SIZE);
    Value first = integer(p->i32, row.offset / ROW_SIZE);
    row.offset = 0;
    return add(p, first, distance_in(p, &row, ROW_SIZE));
}

static Value load_row(struct pass *p, const struct cells *cells, struct address row)
{
    unsigned count = ROW_SIZE / cell_size(cells);
    Type members[8];
    for (unsigned i = 0; i < count; i++)
        members[i] = cells->type;
    return call_shader_intrinsic(p, format(p->arena, "resource.load.cbufferrow.%u", count),
                                 LLVMStructTypeInContext(p->context, members, count, false),
                                 LIST((Value)cells->memory, row_number(p, row)));
}

static void read_rows(struct pass *p, const struct cells *cells, struct address address,
                      unsigned count, Value *out)
{
    unsigned per_row = ROW_SIZE / cell_size(cells);
    struct address loaded = {0};
    Value row = NULL;
    for (unsigned i = 0; i < count; i++) {
        Value column;
        Value members[8];
        struct address cell = advanced(address, (int64_t)i * cell_size(cells));
        struct address start = round_down(p, &cell, ROW_SIZE, &column, cell_size(cells));
        if (!row || !same_address(start, loaded))
            row = load_row(p, cells, start);
        loaded = start;
        for (unsigned m = 0; m < per_row; m++)
            members[m] =
                !is_constant_int(column) || constant_u32(column) == m ? member(p, row, m) : NULL;
        out[i] = pick(p, column, members, per_row);
    }
}

static Value load_constant(struct pass *p, const struct shader_model *model, Value access,
                           struct address address)
{
    Value handle = operand(address.root, 0);
    Type cell = scalar_of(LLVMTypeOf(access));
    address = with_term(p, address, operand(address.root, 1), 1);
    if (!is_native_scalar(p, model, handle, cell) ||
        address_factor(p, &address) < scalar_bits(cell) / 8)
        cell = p->i32;
    return read_cells(p, &(struct cells){cell, read_rows, NULL, .memory = handle}, address,
                      LLVMTypeOf(access));
}

static bool is_raw(enum resource_kind kind)
{
    return kind == KIND_RAW_BUFFER || kind == KIND_STRUCTURED_BUFFER;
}

static void lower_access(struct pass *p, const struct shader_model *model, Value access)
{
    struct address address = address_of(p, accessed_pointer(access));
    Value handle = operand(address.root, 0);
    enum resource_kind kind = type_of_handle(handle).kind;
    const char *problem = resource_access_problem(p, access, handle);
    build_before(p, access);
    if (kind != KIND_CBUFFER && !is_raw(kind) && !is_typed(kind))
        problem = format(p->arena, "a %s cannot be reached through 'getpointer'", kind_name(kind));
    if (problem) {
        report(p, access, "%s", problem);
        erase_instruction(access);
        return;
    }
    if (!LLVMIsALoadInst(access) && !LLVMIsAStoreInst(access))
        return;
    if (kind == KIND_CBUFFER)
        replace_access(access, load_constant(p, model, access, address));
    else if (is_raw(kind))
        replace_access(access, access_raw_buffer(p, model, access, address));
    else
        replace_access(access, access_texel(p, access, address));
}

/* A typed resource holds a 64-bit value as two words. */
static Value split_typed_call(struct pass *p, Value call)
{
    Value stored = is_void(LLVMTypeOf(call)) ? operand(call, 2) : NULL;
    Type type = stored ? LLVMTypeOf(stored) : member_type(LLVMTypeOf(call), 0);
    if (scalar_bits(type) != 64 || lane_count(type) > 2)
        return NULL;
    Type words = LLVMVectorType(p->i32, 2 * lane_count(type));
    if (stored)
        return call_intrinsic(p, callee_name(call), p->void_type,
                              LIST(operand(call, 0), operand(call, 1), bitcast(p, stored, words)));
    Value loaded = call_intrinsic(p, callee_name(call), with_status(p, words),
                                  LIST(operand(call, 0), operand(call, 1)));
    return from_members(p, LLVMTypeOf(call),
                        LIST(bitcast(p, member(p, loaded, 0), type), member(p, loaded, 1)));
}

static Value split_texture_call(struct pass *p, Value call)
{
    struct texture_call t;
    Type type =
        read_texture_call(call, &t) && t.texel ? LLVMTypeOf(t.value ? t.value : call) : p->i32;
    if (scalar_bits(type) != 64 || lane_count(type) > 2)
        return NULL;
    Type words = LLVMVectorType(p->i32, 2 * lane_count(type));
    if (t.value)
        return call_like(p, call, p->void_type,
                         LIST(t.texture, t.texel, bitcast(p, t.value, words)));
    return bitcast(p, call_like(p, call, words, LIST(t.texture, t.texel, t.mip, t.offset)), type);
}

static Value split_call(struct pass *p, const struct shader_model *model, Value call)
{
    const struct operation *operation = operation_of(call);
    bool is_ours = operation && after_prefix(callee_name(call), "llvm.dx.");
    enum dxil_kind form = is_ours ? operation->dxil.kind : DXIL_NONE;
    if (form == DXIL_RAW_LOAD || form == DXIL_RAW_STORE)
        return is_raw(type_of_handle(operand(call, 0)).kind) ? split_raw_call(p, model, call)
                                                             : NULL;
    if (form == DXIL_TYPED_LOAD || form == DXIL_TYPED_STORE)
        return is_raw(type_of_handle(operand(call, 0)).kind) ? NULL : split_typed_call(p, call);
    return split_texture_call(p, call);
}

static void split_calls(struct pass *p, const struct shader_model *model)
{
    bool has_split = false;
    Values calls = calls_to(p->arena, p->module, "resource.");
    EACH (call, calls)
        has_split |= REWRITE(p, *call, split_call(p, model, *call));
    if (has_split)
        fold_extracted_members(p);
}

static void lower_accesses(struct pass *p, const struct shader_model *model)
{
    Values accesses = resource_accesses(p);
    EACH (access, accesses)
        lower_access(p, model, *access);
}

/* A fragment's texels keep their 64 bits, which LLVM leaves to `dxil-intrinsic-expansion`. */
static void lower_alone(struct pass *p, const struct shader_model *model)
{
    resolve_choices(p);
    if (p->stopped)
        return;
    split_calls(p, model);
    struct map older = lane_moves(p);
    lower_accesses(p, model);
    tidy_accesses(p, &older);
    if (!is_fragment(p))
        split_calls(p, model);
}

void lower_resource_access(struct pass *p)
{
    struct shader_model model;
    if (!require_shader_model(p, &model))
        return;
    if (!p->is_step) {
        lower_alone(p, &model);
        return;
    }
    lower_accesses(p, &model);
    split_calls(p, &model);
    /* Merges the loads of one cbuffer row, and the bindings that tracing repeated. */
    run_guarded(p, may_optimize(p) ? "function(early-cse)" : "function(dce)");
    lower_constant_exprs(p);
}

static bool states_offsets(Value pointer)
{
    Value root = root_of(pointer);
    if (!is_resource_pointer(root))
        return false;
    struct handle_type type = type_of_handle(operand(root, 0));
    return type.kind == KIND_CBUFFER && is_layout_type(type.contents);
}

static Value split_member_copy(struct pass *p, Value call)
{
    bool reads_member = copies_memory(call) &&
                        LLVMGetPointerAddressSpace(LLVMTypeOf(operand(call, 1))) == CBUFFER_SPACE;
    return reads_member ? copy_by_members(p, call) : NULL;
}

/* This is `dxil-cbuffer-access`. In the LLVM that writes `dx.Layout`, it goes on to the rows. */
void lower_cbuffer_access(struct pass *p)
{
    struct shader_model model;
    if (is_fragment(p))
        rewrite_calls(p, "llvm.mem", split_member_copy);
    lower_cbuffer_members(p);
    if (!is_fragment(p) || p->stopped || !require_shader_model(p, &model))
        return;
    Values accesses = resource_accesses(p);
    struct map older = lane_moves(p);
    EACH (access, accesses)
        if (states_offsets(accessed_pointer(*access)))
            lower_access(p, &model, *access);
    tidy_accesses(p, &older);
}
