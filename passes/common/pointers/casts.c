#include "common/pointers/casts.h"

#include "common/arithmetic/lower_constant_exprs.h"
#include "common/memory/split_aggregates.h"
#include "common/pointers/objects.h"
#include "model/binding.h"

bool is_pointer_to_number(struct pass *p, Value value)
{
    return LLVMIsAInstruction(value) && integer_width(LLVMTypeOf(value)) &&
           operand_count(value) == 1 && is_logical_pointer(p, LLVMTypeOf(operand(value, 0))) &&
           after_prefix(ir_opcode_name(value), "ptrto");
}

bool is_number_to_pointer(struct pass *p, Value value)
{
    return LLVMIsAIntToPtrInst(value) && is_logical_pointer(p, LLVMTypeOf(value));
}

bool orders_pointers(struct pass *p, Value value)
{
    return LLVMIsAICmpInst(value) && LLVMGetICmpPredicate(value) > LLVMIntNE &&
           is_logical_pointer(p, LLVMTypeOf(operand(value, 0)));
}

static bool holds_address(struct pass *p, Value constant)
{
    if (LLVMIsAGlobalValue(constant) || opcode_of(constant) == LLVMIntToPtr)
        return is_logical_pointer(p, LLVMTypeOf(constant));
    for (unsigned i = 0; is_compound_constant(constant) && i < operand_count(constant); i++)
        if (LLVMIsAConstantPointerNull(operand(constant, i)) ||
            holds_address(p, operand(constant, i)))
            return true;
    return false;
}

bool is_initialized_with_addresses(struct pass *p, Value global)
{
    return LLVMGetFirstUse(global) && LLVMGetInitializer(global) &&
           holds_address(p, LLVMGetInitializer(global));
}

static bool is_pointer_vector(struct pass *p, Type type)
{
    return is_vector(type) && is_logical_pointer(p, scalar_of(type));
}

static bool has_pointer_vectors(struct pass *p, Value instruction)
{
    return is_pointer_vector(p, LLVMTypeOf(instruction)) ||
           (operand_count(instruction) &&
            is_pointer_vector(p, LLVMTypeOf(operand(instruction, 0))));
}

static bool moves_pointer(struct pass *p, Value access)
{
    return accessed_pointer(access) && is_logical_pointer(p, accessed_type(access));
}

/* A plain address within a global is no such constant. */
static bool is_mixed_constant(struct pass *p, Value constant)
{
    return is_compound_constant(constant) && !LLVMIsAGlobalValue(root_of(constant)) &&
           holds_address(p, constant);
}

static bool steps_from_null(struct pass *p, Value gep)
{
    return opcode_of(gep) == LLVMGetElementPtr && LLVMIsNull(operand(gep, 0)) &&
           is_logical_pointer(p, LLVMTypeOf(gep));
}

static bool mixes(struct pass *p, Value instruction)
{
    for (unsigned i = 0, count = operand_count(instruction); i < count; i++)
        if (is_mixed_constant(p, operand(instruction, i)))
            return true;
    if (orders_pointers(p, instruction))
        return root_of(operand(instruction, 0)) != root_of(operand(instruction, 1));
    return moves_pointer(p, instruction) || is_pointer_to_number(p, instruction) ||
           is_number_to_pointer(p, instruction) || has_pointer_vectors(p, instruction) ||
           steps_from_null(p, instruction);
}

bool mixes_pointers_and_numbers(struct pass *p)
{
    EACH_GLOBAL (global, p->module)
        if (is_initialized_with_addresses(p, global))
            return true;
    EACH_INSTRUCTION (instruction, p->module)
        if (mixes(p, instruction))
            return true;
    return calls_to(p->arena, p->module, "llvm.ptrmask").count ||
           calls_to(p->arena, p->module, "llvm.load.relative").count;
}

static Type number_type(struct pass *p, Type pointer)
{
    return LLVMIntPtrTypeForASInContext(p->context, LLVMGetModuleDataLayout(p->module),
                                        LLVMGetPointerAddressSpace(pointer));
}

static Value as_number(struct pass *p, Value pointer)
{
    return convert(p, LLVMPtrToInt, pointer, number_type(p, LLVMTypeOf(pointer)));
}

static Value exchange_numbers(struct pass *p, Value old, Type pointer)
{
    if (LLVMIsAAtomicRMWInst(old)) {
        Value atomic = LLVMBuildAtomicRMWSyncScope(
            p->builder, LLVMAtomicRMWBinOpXchg, operand(old, 0), as_number(p, operand(old, 1)),
            LLVMGetOrdering(old), LLVMGetAtomicSyncScopeID(old));
        return convert(p, LLVMIntToPtr, atomic, pointer);
    }
    Value pair = LLVMBuildAtomicCmpXchgSyncScope(
        p->builder, operand(old, 0), as_number(p, operand(old, 1)), as_number(p, operand(old, 2)),
        LLVMGetCmpXchgSuccessOrdering(old), LLVMGetCmpXchgFailureOrdering(old),
        LLVMGetAtomicSyncScopeID(old));
    return from_members(
        p, LLVMTypeOf(old),
        LIST(convert(p, LLVMIntToPtr, member(p, pair, 0), pointer), member(p, pair, 1)));
}

static Value access_number(struct pass *p, Value old)
{
    Type pointer = accessed_type(old);
    Value place = accessed_pointer(old);
    if (is_resource_pointer(root_of(place)))
        return fail(p, old, "resource %s holds only numbers; keep an index there, not a pointer",
                    handle_label(p->arena, operand(root_of(place), 0)));
    if (!LLVMIsALoadInst(old) && !LLVMIsAStoreInst(old))
        return exchange_numbers(p, old, pointer);
    Value access = LLVMIsALoadInst(old) ? load(p, number_type(p, pointer), place)
                                        : store(p, as_number(p, operand(old, 0)), place);
    LLVMSetAlignment(access, LLVMGetAlignment(old));
    LLVMSetVolatile(access, LLVMGetVolatile(old));
    LLVMSetOrdering(access, LLVMGetOrdering(old));
    if (LLVMGetOrdering(old) != LLVMAtomicOrderingNotAtomic)
        LLVMSetAtomicSyncScopeID(access, LLVMGetAtomicSyncScopeID(old));
    return LLVMIsALoadInst(old) ? convert(p, LLVMIntToPtr, access, pointer) : access;
}

static Value mask_number(struct pass *p, Value call)
{
    Value number = as_number(p, operand(call, 0));
    Value mask = resize_signed(p, operand(call, 1), LLVMTypeOf(number));
    return convert(p, LLVMIntToPtr, bit_and(p, number, mask), LLVMTypeOf(call));
}

static Value add_table_entry(struct pass *p, Value call)
{
    Value table = as_number(p, operand(call, 0));
    Value entry = load(p, p->i32, byte_pointer(p, operand(call, 0), operand(call, 1)));
    return convert(p, LLVMIntToPtr, add(p, table, resize_signed(p, entry, LLVMTypeOf(table))),
                   LLVMTypeOf(call));
}

Value as_plain_cast(struct pass *p, Value instruction)
{
    if (is_pointer_to_number(p, instruction) && !LLVMIsAPtrToIntInst(instruction))
        return convert(p, LLVMPtrToInt, operand(instruction, 0), LLVMTypeOf(instruction));
    if (!is_logical_pointer(p, LLVMTypeOf(instruction)))
        return NULL;
    if (is_call_to(instruction, "llvm.ptrmask"))
        return mask_number(p, instruction);
    return is_call_to(instruction, "llvm.load.relative") ? add_table_entry(p, instruction) : NULL;
}

static Value reduce(struct pass *p, Value instruction)
{
    return (moves_pointer(p, instruction) ? access_number : as_plain_cast)(p, instruction);
}

static void split_pointer_vectors(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (instruction, function) {
        if (has_pointer_vectors(p, instruction)) {
            host_run_stock_on(p->host, function,
                              "scalarizer<load-store;variable-insert-extract>,adce");
            return;
        }
    }
}

void reduce_to_casts(struct pass *p)
{
    lower_constant_exprs(p);
    EACH_FUNCTION (function, p->module)
        split_pointer_vectors(p, function);
    rewrite_instructions(p, reduce);
    fold_extracted_members(p);
    /* The builder folds a cast of a constant into an expression. */
    lower_constant_exprs(p);
}
