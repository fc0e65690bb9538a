/* Says `volatile`, atomic loads and stores, orderings and fences in what both targets have: relaxed
 * atomics, memory barriers, and resources that are globally coherent.
 * Needs handles traced. Leaves every access plain or relaxed. */
#include "common/memory/order_memory.h"

#include "common/base/address.h"
#include "common/base/keywords.h"
#include "common/reserved.h"
#include "common/target.h"

struct orderer {
    struct resources resources;
    bool orders_all; /* Other groups may see accesses to any resource in order. */
};

static LLVMAtomicOrdering ordering_of(Value instruction)
{
    if (!LLVMIsAAtomicCmpXchgInst(instruction))
        return LLVMIsAMemIntrinsic(instruction) ? LLVMAtomicOrderingNotAtomic
                                                : LLVMGetOrdering(instruction);
    LLVMAtomicOrdering success = LLVMGetCmpXchgSuccessOrdering(instruction);
    bool acquires_on_failure =
        LLVMGetCmpXchgFailureOrdering(instruction) > LLVMAtomicOrderingMonotonic;
    return acquires_on_failure && success != LLVMAtomicOrderingAcquire
               ? LLVMAtomicOrderingAcquireRelease
               : success;
}

static bool is_plain_access(Value instruction)
{
    return LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction);
}

static bool is_volatile(Value instruction)
{
    if (LLVMIsAMemIntrinsic(instruction))
        return !LLVMIsNull(operand(instruction, 3));
    return accessed_pointer(instruction) && LLVMGetVolatile(instruction);
}

bool is_ordered(Value instruction)
{
    if (!accessed_pointer(instruction))
        return LLVMIsAFenceInst(instruction) || is_volatile(instruction);
    LLVMAtomicOrdering least =
        is_plain_access(instruction) ? LLVMAtomicOrderingNotAtomic : LLVMAtomicOrderingMonotonic;
    return is_volatile(instruction) || ordering_of(instruction) > least;
}

/* Whether another thread could write there. */
static bool is_shared(Value pointer)
{
    Value root = root_of(pointer);
    if (is_resource_pointer(root))
        return type_of_handle(operand(root, 0)).class == CLASS_UAV;
    return !is_variable(root) || LLVMGetPointerAddressSpace(LLVMTypeOf(root)) == GROUPSHARED_SPACE;
}

static bool has_scope(struct pass *p, Value atomic, const char *scope)
{
    return LLVMGetAtomicSyncScopeID(atomic) == LLVMGetSyncScopeID(p->context, scope, strlen(scope));
}

static void build_barrier(struct pass *p, Value before)
{
    bool has_group = !stage_has(stage_of(function_of(before)), MAKES_VERTICES | SHADES_PIXELS);
    const char *name = has_group ? "all.memory.barrier" : "device.memory.barrier";
    Value previous = LLVMGetPreviousInstruction(before);
    if (previous && is_shader_call(previous, name))
        return;
    build_before(p, before);
    describe_reserved(call_reserved(p, name, p->void_type, NULL, 0));
}

static void make_coherent(struct pass *p, struct orderer *o, Value pointer)
{
    Value root = root_of(pointer);
    const struct resource *resource =
        is_resource_pointer(root) ? map_get(&o->resources.by_call, operand(root, 0)) : NULL;
    if (resource && resource->binding.type.class == CLASS_UAV)
        add_keyword(p, resource, "globallycoherent");
    o->orders_all |= !resource && !is_variable(root);
}

static void lower_volatile(struct pass *p, struct orderer *o, Value access)
{
    Values pointers = {0};
    for (unsigned i = 0; i < operand_count(access); i++)
        if (is_pointer(LLVMTypeOf(operand(access, i))) && is_shared(operand(access, i)))
            PUSH(p->arena, pointers, operand(access, i));
    EACH (pointer, pointers)
        make_coherent(p, o, *pointer);
    if (pointers.count) {
        build_barrier(p, access);
        build_barrier(p, LLVMGetNextInstruction(access));
    }
    if (LLVMIsAMemIntrinsic(access))
        LLVMSetOperand(access, 3, integer(p->i1, 0));
    else
        LLVMSetVolatile(access, false);
}

static void lower_ordering(struct pass *p, struct orderer *o, Value atomic)
{
    LLVMAtomicOrdering ordering = ordering_of(atomic);
    Value pointer = accessed_pointer(atomic);
    if (ordering <= LLVMAtomicOrderingMonotonic || has_scope(p, atomic, "singlethread") ||
        (pointer && !is_shared(pointer)))
        return;
    if (ordering != LLVMAtomicOrderingAcquire)
        build_barrier(p, atomic);
    if (ordering != LLVMAtomicOrderingRelease &&
        (ordering == LLVMAtomicOrderingAcquire || !LLVMIsAFenceInst(atomic)))
        build_barrier(p, LLVMGetNextInstruction(atomic));
    o->orders_all |= !has_scope(p, atomic, "workgroup") && !has_scope(p, atomic, "subgroup");
}

/* DXIL has no atomic load or store, but it can change nothing, or ignore the old value. */
static Value as_read_modify_write(struct pass *p, Value access)
{
    Type type = accessed_type(access);
    bool loads = LLVMIsALoadInst(access);
    if (!scalar_bits(type) || is_vector(type))
        return fail(p, access, "only one number can be loaded or stored atomically");
    build_before(p, access);
    Value old = LLVMBuildAtomicRMW(
        p->builder, loads ? LLVMAtomicRMWBinOpOr : LLVMAtomicRMWBinOpXchg, accessed_pointer(access),
        as_integer(p, loads ? LLVMConstNull(type) : operand(access, 0)),
        LLVMAtomicOrderingMonotonic, false);
    return loads ? bitcast(p, old, type) : access;
}

static Value relax(struct pass *p, Value atomic)
{
    if (LLVMIsAFenceInst(atomic))
        return atomic;
    if (LLVMIsAAtomicCmpXchgInst(atomic)) {
        LLVMSetCmpXchgSuccessOrdering(atomic, LLVMAtomicOrderingMonotonic);
        LLVMSetCmpXchgFailureOrdering(atomic, LLVMAtomicOrderingMonotonic);
    } else if (LLVMIsAAtomicRMWInst(atomic)) {
        LLVMSetOrdering(atomic, LLVMAtomicOrderingMonotonic);
    } else if (is_shared(accessed_pointer(atomic)) && !has_scope(p, atomic, "singlethread")) {
        return as_read_modify_write(p, atomic);
    } else {
        LLVMSetAtomicSyncScopeID(atomic, LLVMGetSyncScopeID(p->context, "", 0));
        LLVMSetOrdering(atomic, LLVMAtomicOrderingNotAtomic);
    }
    return NULL;
}

void order_memory(struct pass *p)
{
    Values ordered = {0};
    EACH_INSTRUCTION (instruction, p->module)
        if (is_ordered(instruction))
            PUSH(p->arena, ordered, instruction);
    if (!ordered.count)
        return;
    struct orderer o = {.resources =
                            find_resources(&(struct faults){.arena = p->arena}, p->module,
                                           targets_dxil(p) ? DIRECTX_REGISTERS : VULKAN_BINDINGS)};
    EACH (instruction, ordered) {
        if (is_volatile(*instruction))
            lower_volatile(p, &o, *instruction);
        if (ordering_of(*instruction) == LLVMAtomicOrderingNotAtomic)
            continue;
        lower_ordering(p, &o, *instruction);
        Value replacement = relax(p, *instruction);
        if (replacement)
            replace_instruction(*instruction, replacement);
    }
    EACH (each, o.resources.all)
        if (o.orders_all && (*each)->binding.type.class == CLASS_UAV)
            add_keyword(p, *each, "globallycoherent");
}
