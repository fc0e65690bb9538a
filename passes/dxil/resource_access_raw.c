#include "dxil/resource_access_raw.h"

#include "common/base/relayout.h"
#include "common/base/widths.h"
#include "common/memory/atomic_operations.h"
#include "common/memory/cells.h"
#include "dxil/elements.h"
#include "dxil/program/shader_model.h"
#include "model/binding.h"
#include "model/layout.h"

struct raw {
    Value handle;
    Value element; /* Null in a ByteAddressBuffer. */
    Value base;    /* In bytes. Addresses count from here. */
    uint64_t stride;
    bool may_leave; /* A variable offset may lie in another element. */
    Value *status;  /* The bits of all the loads are ANDed here, if it is not null. */
};

/* A wide or narrow integer that the resource does not declare is the optimizer's invention. */
bool is_native_scalar(struct pass *p, const struct shader_model *model, Value handle, Type type)
{
    struct handle_type resource = type_of_handle(handle);
    bool is_meant =
        is_float(type) || resource.kind == KIND_RAW_BUFFER || holds_scalar(resource.contents, type);
    if (scalar_bits(type) == 16)
        return is_meant || has_native_16_bit_flag(p) || holds_scalar(resource.contents, p->f16);
    if (scalar_bits(type) == 64)
        return is_meant && (resource.kind == KIND_CBUFFER || model->minor >= 3);
    return scalar_bits(type) == 32;
}

/* Where a cell lies, and how many of the next `count` one operation can move. */
struct place {
    Value element, offset;
    unsigned lanes;
};

static struct place place_of(struct pass *p, const struct cells *cells, struct address address,
                             unsigned cell, unsigned count)
{
    const struct raw *raw = cells->memory;
    address = advanced(address, (int64_t)cell * cell_size(cells));
    struct place at = {raw->element, add(p, raw->base, distance_in(p, &address, 1)), MIN(count, 4)};
    if (!raw->element || !raw->stride || (!is_constant_int(at.offset) && !raw->may_leave))
        return at;
    enter_element(p, &at.element, &at.offset, raw->stride);
    uint64_t left = is_constant_int(at.offset) ? raw->stride - constant_u32(at.offset) : 1;
    at.lanes = (unsigned)MIN(at.lanes, ROUND_UP(left, cell_size(cells)) / cell_size(cells));
    return at;
}

static Value call_raw(struct pass *p, const struct raw *raw, struct place at, Type result,
                      Value stored)
{
    const Value arguments[] = {raw->handle, at.element ? at.element : at.offset,
                               at.element ? at.offset : LLVMGetPoison(p->i32), stored};
    return call_shader_intrinsic(p, stored ? "resource.store.rawbuffer" : "resource.load.rawbuffer",
                                 result, arguments, 3 + !!stored);
}

static void read_raw(struct pass *p, const struct cells *cells, struct address address,
                     unsigned count, Value *out)
{
    const struct raw *raw = cells->memory;
    for (unsigned first = 0; first < count;) {
        struct place at = place_of(p, cells, address, first, count - first);
        Value loaded =
            call_raw(p, raw, at, with_status(p, sequence_of(cells->type, at.lanes)), NULL);
        Value vector = member(p, loaded, 0);
        for (unsigned i = 0; i < at.lanes; i++)
            out[first++] = lane(p, vector, i);
        if (raw->status)
            *raw->status = *raw->status ? bit_and(p, *raw->status, member(p, loaded, 1))
                                        : member(p, loaded, 1);
    }
}

/* Lanes that are undefined are not stored, so a store may fall into several. */
static void write_raw(struct pass *p, const struct cells *cells, struct address address,
                      unsigned count, const Value *values)
{
    for (unsigned first = 0; first < count;) {
        struct place at = place_of(p, cells, address, first, count - first);
        unsigned lanes = 0;
        while (lanes < at.lanes && !LLVMIsUndef(values[first + lanes]))
            lanes++;
        if (lanes)
            call_raw(p, cells->memory, at, p->void_type,
                     from_lanes(p, sequence_of(cells->type, lanes), values + first));
        first += MAX(lanes, 1);
    }
}

static void merge_into_raw(struct pass *p, const struct cells *cells, struct address address,
                           Value kept, Value bits)
{
    const struct raw *raw = cells->memory;
    address = with_term(p, address, raw->base, 1);
    Value index = raw->element ? raw->element : distance_in(p, &address, 1);
    address.root =
        call_shader_intrinsic(p, "resource.getpointer", LLVMPointerTypeInContext(p->context, 0),
                              LIST(raw->handle, index));
    merge_atomically(p, raw->element ? pointer_to(p, &address) : address.root, kept, bits);
}

/* Whether atomics can reach each byte: they work on the aligned words of one element. */
static bool has_whole_words(const struct raw *raw)
{
    return raw->stride % 4 == 0;
}

static struct raw raw_at(struct pass *p, Value handle, Value index, Value offset)
{
    struct handle_type type = type_of_handle(handle);
    if (type.kind == KIND_RAW_BUFFER)
        return (struct raw){.handle = handle, .base = index};
    return (struct raw){handle, index, offset, .stride = size_of(p->module, type.contents)};
}

/* Picks the cells for an access that is known to be aligned to `alignment`. */
static struct cells choose_cells(struct pass *p, const struct shader_model *model, struct raw *raw,
                                 struct address *address, Type type, uint32_t alignment)
{
    Type cell = scalar_of(type);
    bool has_halves = model->minor >= 2 && is_native_scalar(p, model, raw->handle, p->i16);
    if (!is_native_scalar(p, model, raw->handle, cell) ||
        alignment < MIN(scalar_bits(cell) / 8, 4) || (cell == p->i16 && !has_halves)) {
        uint32_t grain = power_of_two_in(alignment | store_size_of(p->module, type));
        bool suits_halves = grain == 2 || (grain == 1 && !has_whole_words(raw));
        cell = has_halves && suits_halves ? p->i16 : p->i32;
    }
    if (alignment >= MIN(scalar_bits(cell) / 8, 4)) {
        raw->base = add(p, raw->base, distance_in(p, address, 1));
        *address = (struct address){0};
    } else {
        *address = with_term(p, *address, raw->base, 1);
        raw->base = u32(p, 0);
    }
    return (struct cells){cell, read_raw, write_raw, .memory = raw, .merge = merge_into_raw};
}

static void write_without_race(struct pass *p, Value place, const struct cells *cells,
                               struct address address, Value value)
{
    const struct raw *raw = cells->memory;
    if (access_grain(p, &address, LLVMTypeOf(value)) >= cell_size(cells) || has_whole_words(raw))
        write_cells(p, cells, address, value);
    else
        report(p, place,
               "resource %s cannot be written in pieces of less than %u aligned bytes, as its "
               "stride of %u is no multiple of 4; pad its elements, or make it a buffer of bytes",
               handle_label(p->arena, raw->handle), cell_size(cells), (unsigned)raw->stride);
}

Value access_raw_buffer(struct pass *p, const struct shader_model *model, Value access,
                        struct address address)
{
    struct raw raw = raw_at(p, operand(address.root, 0), operand(address.root, 1), u32(p, 0));
    Type type = accessed_type(access);
    raw.may_leave =
        !step_over_elements(p, &raw.element, &address, store_size_of(p->module, type), raw.stride);
    /* A byte address is as aligned as the scalars read from it; an element, as its stride. */
    uint32_t start = raw.element ? power_of_two_in(raw.stride)
                                 : MAX(scalar_bits(type) / 8, ir_known_factor(p->module, raw.base));
    uint32_t alignment = power_of_two_in(start | address_factor(p, &address));
    if (address.terms.count)
        alignment = MAX(alignment, MIN(LLVMGetAlignment(access), start));
    struct cells cells = choose_cells(p, model, &raw, &address, type, alignment);
    if (LLVMIsALoadInst(access))
        return read_cells(p, &cells, address, type);
    write_without_race(p, access, &cells, address, operand(access, 0));
    return access;
}

static Value transfer_leaf(struct pass *p, const struct shader_model *model, Value call,
                           struct raw raw, uint64_t offset, Type type, Value stored)
{
    struct address address = {.offset = (int64_t)offset};
    Type wide = memory_type(p, type);
    struct cells cells = choose_cells(p, model, &raw, &address, wide,
                                      power_of_two_in(MAX(scalar_bits(wide) / 8, 1) | offset));
    if (stored) {
        write_without_race(p, call, &cells, address,
                           wide == type ? stored : resize(p, stored, wide));
        return call;
    }
    Value value = read_cells(p, &cells, address, wide);
    return wide == type ? value : compare_to(p, LLVMIntNE, value, 0);
}

static Value transfer(struct pass *p, const struct shader_model *model, Value call, struct raw raw,
                      uint64_t offset, Type type, Value stored)
{
    if (is_padding(type))
        return LLVMGetPoison(type);
    if (!is_aggregate(type))
        return transfer_leaf(p, model, call, raw, offset, type, stored);
    Value *members = NEW(p->arena, Value, member_count(type));
    for (unsigned i = 0; i < member_count(type); i++)
        members[i] = transfer(p, model, call, raw, offset + member_offset(p->module, type, i),
                              member_type(type, i), stored ? member(p, stored, i) : NULL);
    return stored ? call : from_members(p, type, members, member_count(type));
}

Value split_raw_call(struct pass *p, const struct shader_model *model, Value call)
{
    Value handle = operand(call, 0);
    Value stored = is_void(LLVMTypeOf(call)) ? operand(call, 3) : NULL;
    Type type = stored ? LLVMTypeOf(stored) : member_type(LLVMTypeOf(call), 0);
    bool is_whole = lane_count(type) <= 4 && (scalar_bits(type) == 16 ||
                                              is_native_scalar(p, model, handle, scalar_of(type)));
    Value offset = operand(call, 2);
    bool leaves = is_whole && is_constant_int(offset) &&
                  type_of_handle(handle).kind == KIND_STRUCTURED_BUFFER &&
                  constant_u32(offset) + store_size_of(p->module, type) >
                      size_of(p->module, type_of_handle(handle).contents);
    if ((is_whole && !leaves) || layout_problem(type) || !LLVMTypeIsSized(type) ||
        size_of(p->module, type) > MAX_CBUFFER_SIZE)
        return NULL;
    Value status = NULL;
    struct raw raw = raw_at(p, handle, operand(call, 1), operand(call, 2));
    raw.status = &status;
    Value value = transfer(p, model, call, raw, 0, type, stored);
    return stored ? call
                  : from_members(p, LLVMTypeOf(call),
                                 LIST(value, status ? status : integer(p->i1, 1)));
}
