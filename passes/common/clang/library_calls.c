/* Replaces calls to the functions that the HLSL library only declares, in `hlsl::__op`: atomics
 * and byte-addressed memory become instructions, and the rest become reserved operations.
 * Needs IR that has not been optimized, where a struct argument still says its type. */
#include "common/reserved.h"
#include "common/target.h"
#include "model/binding.h"
#include "model/dxc_layout.h"

#include <stdlib.h>
#include <string.h>

#define LIBRARY_PREFIX "_ZN4hlsl4__op"

enum { MAX_COPIED_BYTES = MAX_CBUFFER_SIZE };

/* The function's own name, out of its mangled one; or null. */
static char *library_name(struct arena *arena, Value call)
{
    const char *rest = after_prefix(callee_name(call), LIBRARY_PREFIX);
    char *name;
    size_t length = rest ? strtoul(rest, &name, 10) : 0;
    return length && length <= strlen(name) ? format(arena, "%.*s", (int)length, name) : NULL;
}

static Value malformed(struct pass *p, Value call)
{
    return fail(
        p, call,
        "this call does not match the HLSL library of this version; compile the source again");
}

/* A resource is passed as a struct, whose last member is its handle. */
static Value handle_pointer(struct pass *p, Value call, unsigned position, Value resource)
{
    Type type = passed_type(call, position);
    unsigned last = type && is_aggregate(type) ? (unsigned)member_count(type) - 1 : UINT32_MAX;
    if (last == UINT32_MAX || !is_handle(member_type(type, last)))
        return malformed(p, call);
    return ir_build_gep(p->builder, type, resource, LIST(u32(p, 0), u32(p, last)));
}

static Value load_handle(struct pass *p, Value call, unsigned position)
{
    Value pointer = position < operand_count(call)
                        ? handle_pointer(p, call, position, operand(call, position))
                        : NULL;
    Type resource = pointer ? passed_type(call, position) : NULL;
    return pointer ? unaligned(load(p, member_type(resource, member_count(resource) - 1), pointer))
                   : NULL;
}

static Value pointer_into(struct pass *p, Value handle, Value index)
{
    unsigned space = 0;
    if (!targets_dxil(p))
        space = type_of_handle(handle).kind == KIND_CBUFFER ? UNIFORM_SPACE : STORAGE_SPACE;
    return call_shader_intrinsic(p, "resource.getpointer",
                                 LLVMPointerTypeInContext(p->context, space), LIST(handle, index));
}

/* The place in a ByteAddressBuffer that the two arguments from `position` on name. */
static Value bytes_pointer(struct pass *p, Value call, unsigned position)
{
    Value handle = position + 1 < operand_count(call) ? load_handle(p, call, position) : NULL;
    return handle ? pointer_into(p, handle, operand(call, position + 1)) : malformed(p, call);
}

struct side {
    Value pointer;
    const struct layout *layout;
};

typedef VEC(struct field) Leaves;

static void find_leaves(struct pass *p, const struct layout *layout, uint64_t offset,
                        Leaves *leaves)
{
    if (scalar_bits(layout->type))
        PUSH(p->arena, *leaves, (struct field){offset, layout});
    for (uint64_t i = 0; layout->stride && !is_filler(layout) && i < layout->count; i++)
        find_leaves(p, layout->element, offset + i * layout->stride, leaves);
    EACH (field, layout->fields)
        find_leaves(p, field->layout, offset + field->offset, leaves);
}

/* The two layouts may nest differently: in a cbuffer, clang flattens base classes. */
static void copy_members(struct pass *p, Value call, struct side to, struct side from)
{
    Leaves targets = {0};
    Leaves sources = {0};
    if (MAX(to.layout->size, from.layout->size) > MAX_COPIED_BYTES) {
        fail(p, call, "a value of more than %d bytes cannot be copied to or from a buffer",
             MAX_COPIED_BYTES);
        return;
    }
    find_leaves(p, to.layout, 0, &targets);
    find_leaves(p, from.layout, 0, &sources);
    if (targets.count != sources.count)
        fail(p, call,
             "clang gives this struct other members in a buffer than elsewhere; avoid empty "
             "members and bit-fields");
    for (size_t i = 0; !p->stopped && i < targets.count; i++) {
        Value value =
            unaligned(load(p, targets.at[i].layout->type,
                           byte_pointer(p, from.pointer, u32(p, (uint32_t)sources.at[i].offset))));
        unaligned(
            store(p, value, byte_pointer(p, to.pointer, u32(p, (uint32_t)targets.at[i].offset))));
    }
}

static Value copy_struct(struct pass *p, Value call, unsigned position, Value bytes, bool is_store)
{
    Type type = passed_type(call, position);
    if (layout_problem(type))
        return fail(p, call, "a ByteAddressBuffer holds only numbers");
    struct side local = {operand(call, position), layout_of(p->arena, p->module, type, AS_STATED)};
    struct side buffer = {bytes, dxc_layout(p->arena, local.layout, packing_named("dx", false))};
    copy_members(p, call, is_store ? buffer : local, is_store ? local : buffer);
    return call;
}

static Value load_bytes(struct pass *p, Value call, int unused)
{
    (void)unused;
    Type type = LLVMTypeOf(call);
    Value bytes = bytes_pointer(p, call, is_void(type));
    if (!bytes || is_void(type))
        return bytes && passed_type(call, 0) ? copy_struct(p, call, 0, bytes, false)
                                             : malformed(p, call);
    Value value = unaligned(load(p, memory_type(p, type), bytes));
    return LLVMTypeOf(value) == type ? value : compare_to(p, LLVMIntNE, value, 0);
}

static Value store_bytes(struct pass *p, Value call, int unused)
{
    (void)unused;
    Value bytes = operand_count(call) == 3 ? bytes_pointer(p, call, 0) : NULL;
    if (!bytes || passed_type(call, 2))
        return bytes ? copy_struct(p, call, 2, bytes, true) : malformed(p, call);
    Value value = operand(call, 2);
    Type type = memory_type(p, LLVMTypeOf(value));
    return unaligned(store(p, type == LLVMTypeOf(value) ? value : resize(p, value, type), bytes));
}

static Value bytes_at(struct pass *p, Value call, int unused)
{
    (void)unused;
    Value bytes = is_pointer(LLVMTypeOf(call)) ? bytes_pointer(p, call, 0) : NULL;
    return bytes ? LLVMBuildPointerCast(p->builder, bytes, LLVMTypeOf(call), "")
                 : malformed(p, call);
}

/* A `ConstantBuffer<T>` is a T, which is filled from the buffer, and then a handle. */
static Value with_constants(struct pass *p, Value call, int unused)
{
    (void)unused;
    Value handle = load_handle(p, call, 1);
    Type own = handle ? member_type(passed_type(call, 1), 0) : NULL;
    if (!handle || type_of_handle(handle).kind != KIND_CBUFFER || layout_problem(own) ||
        layout_problem(type_of_handle(handle).contents))
        return fail(p, call, "a ConstantBuffer must be of a struct that holds only numbers");
    unaligned(store(p, handle, handle_pointer(p, call, 1, operand(call, 0))));
    copy_members(
        p, call, (struct side){operand(call, 0), layout_of(p->arena, p->module, own, AS_STATED)},
        (struct side){pointer_into(p, handle, u32(p, 0)),
                      layout_of(p->arena, p->module, type_of_handle(handle).contents, AS_STATED)});
    return call;
}

enum { COMPARE_EXCHANGE = -1 };

static Value atomic(struct pass *p, Value call, int operation)
{
    Type type = LLVMTypeOf(call);
    unsigned last = operation == COMPARE_EXCHANGE ? 2 : 1;
    if (operand_count(call) != last + 1 || !is_pointer(LLVMTypeOf(operand(call, 0))) ||
        !scalar_bits(type) || LLVMTypeOf(operand(call, 1)) != type ||
        LLVMTypeOf(operand(call, last)) != type)
        return malformed(p, call);
    const LLVMAtomicOrdering relaxed = LLVMAtomicOrderingMonotonic;
    Value value = as_integer(p, operand(call, last));
    Value old =
        operation == COMPARE_EXCHANGE
            ? member(p,
                     LLVMBuildAtomicCmpXchg(p->builder, operand(call, 0),
                                            as_integer(p, operand(call, 1)), value, relaxed,
                                            relaxed, false),
                     0)
            : LLVMBuildAtomicRMW(p->builder, operation, operand(call, 0), value, relaxed, false);
    return bitcast(p, old, type);
}

static const struct {
    const char *name;
    Value (*replace)(struct pass *, Value call, int variant);
    int variant;
} functions[] = {
    {"load_bytes", load_bytes, 0},
    {"store_bytes", store_bytes, 0},
    {"bytes_at", bytes_at, 0},
    {"with_constants", with_constants, 0},
    {"atomic_add", atomic, LLVMAtomicRMWBinOpAdd},
    {"atomic_and", atomic, LLVMAtomicRMWBinOpAnd},
    {"atomic_or", atomic, LLVMAtomicRMWBinOpOr},
    {"atomic_xor", atomic, LLVMAtomicRMWBinOpXor},
    {"atomic_min", atomic, LLVMAtomicRMWBinOpMin},
    {"atomic_max", atomic, LLVMAtomicRMWBinOpMax},
    {"atomic_umin", atomic, LLVMAtomicRMWBinOpUMin},
    {"atomic_umax", atomic, LLVMAtomicRMWBinOpUMax},
    {"atomic_exchange", atomic, LLVMAtomicRMWBinOpXchg},
    {"atomic_compare_exchange", atomic, COMPARE_EXCHANGE},
};

static Value resolve_call(struct pass *p, Value call)
{
    char *name = library_name(p->arena, call);
    if (!name)
        return NULL;
    EACH_ROW (row, functions)
        if (same_text(row->name, name))
            return row->replace(p, call, row->variant);
    for (char *gap = strchr(name, '_'); gap; gap = strchr(gap, '_'))
        *gap = '.';
    Values arguments = operands_of(p->arena, call);
    for (unsigned i = 0; i < arguments.count; i++)
        if (passed_type(call, i) && !(arguments.at[i] = load_handle(p, call, i)))
            return NULL;
    const struct operation *row = operation_named(name);
    Value operation = NULL;
    if (row && row->origin == INTRINSIC)
        operation =
            ir_call_intrinsic(p->builder, format(p->arena, "llvm.%s.%s", p->plugin->dialect, name),
                              LLVMTypeOf(call), arguments.at, arguments.count);
    else if (row)
        operation = call_reserved(p, name, LLVMTypeOf(call), arguments.at, arguments.count);
    if (!operation || !operation_of(operation))
        return malformed(p, call);
    describe_reserved(operation);
    return row->origin == RESERVED || row->convergence ? ir_copy_call_context(operation, call)
                                                       : operation;
}

/* The library's `groupshared` makes a static variable in a section of that name. */
static void move_to_groupshared(struct pass *p, Value old)
{
    Type type = LLVMGlobalGetValueType(old);
    Value shared = LLVMAddGlobalInAddressSpace(p->module, type, "", GROUPSHARED_SPACE);
    LLVMSetInitializer(shared, LLVMGetUndef(type));
    LLVMSetAlignment(shared, LLVMGetAlignment(old));
    ir_take_name(shared, old);
    LLVMReplaceAllUsesWith(old, LLVMConstPointerCast(shared, LLVMTypeOf(old)));
    LLVMDeleteGlobal(old);
}

void resolve_library_calls(struct pass *p)
{
    EACH_GLOBAL (global, p->module)
        if (same_text(name_of(global), "llvm.used") ||
            same_text(name_of(global), "llvm.compiler.used"))
            LLVMDeleteGlobal(global);
    EACH_GLOBAL (global, p->module)
        if (LLVMGetSection(global) && same_text(LLVMGetSection(global), "groupshared"))
            move_to_groupshared(p, global);
    rewrite_calls(p, LIBRARY_PREFIX, resolve_call);
}
