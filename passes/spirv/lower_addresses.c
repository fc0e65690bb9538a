/* Turns the pointers that are buffer device addresses into integers of 64 bits: those in address
 * space 1 that come from an integer or from memory, and all that is derived from them. Each access
 * gets a pointer of its own (see legal/addresses.h). Needs calls inlined and aggregates split. */
#include "common/base/address.h"
#include "common/base/webs.h"
#include "model/inline_spirv.h"
#include "spirv/legal/addresses.h"
#include "spirv/passes.h"

struct addresses {
    Values all;
    struct map is_address, numbers;
};

static bool is_address_type(Type type)
{
    return is_pointer(type) && LLVMGetPointerAddressSpace(type) == DEVICE_SPACE;
}

static bool moves_address(Value instruction)
{
    return accessed_pointer(instruction) && is_address_type(accessed_type(instruction));
}

static bool is_made_address(Value value)
{
    return is_address_type(LLVMTypeOf(value)) &&
           (opcode_of(value) == LLVMIntToPtr || is_device_pointer(value));
}

/* An access straight through the address 0 gets a pointer that is made like any other. */
static Value make_null_address(struct pass *p, Value user)
{
    bool is_access = accessed_pointer(user) || is_inline_call(user);
    for (unsigned i = LLVMIsAStoreInst(user) != NULL; is_access && i < operand_count(user); i++) {
        Value pointer = operand(user, i);
        if ((!accessed_pointer(user) || pointer == accessed_pointer(user)) &&
            is_address_type(LLVMTypeOf(pointer)) && LLVMIsAConstant(pointer) &&
            LLVMIsAConstantPointerNull(root_of(pointer)))
            LLVMSetOperand(user, i,
                           device_pointer(p, integer(p->i64, address_of(p, pointer).offset), 1));
    }
    return NULL;
}

/* Without these, space 1 can only point into the shader's own variables. */
static bool uses_addresses(struct pass *p)
{
    Values constants = {0};
    bool uses = false;
    EACH_INSTRUCTION (each, p->module) {
        Value root = moves_address(each) ? root_of(accessed_pointer(each)) : NULL;
        uses |= is_made_address(each) || (root && is_in_block(root));
        for (unsigned i = 0; i < operand_count(each); i++)
            if (LLVMIsAConstantExpr(operand(each, i)) && is_made_address(root_of(operand(each, i))))
                PUSH(p->arena, constants, root_of(operand(each, i)));
    }
    if (constants.count)
        ir_expand_constant_users(constants.at, constants.count);
    return uses || constants.count;
}

static bool is_source(Value instruction)
{
    if (LLVMIsAGetElementPtrInst(instruction))
        return is_address_type(LLVMTypeOf(instruction)) &&
               LLVMIsAConstantPointerNull(root_of(instruction));
    return is_made_address(instruction) ||
           (moves_address(instruction) && !LLVMIsAStoreInst(instruction));
}

static bool passes_on(Value user)
{
    return is_pointer(LLVMTypeOf(user)) &&
           (derived_from(user) || is_choice(user) || LLVMIsAFreezeInst(user) ||
            LLVMIsAExtractValueInst(user) || is_call_to(user, "llvm.ptrmask"));
}

static struct addresses find_addresses(struct pass *p, Value function)
{
    struct addresses a = {0};
    EACH_IN_FUNCTION (each, function)
        if (is_source(each) && map_add(p->arena, &a.is_address, each))
            PUSH(p->arena, a.all, each);
    for (size_t i = 0; i < a.all.count; i++)
        EACH_USE (use, a.all.at[i])
            if (passes_on(LLVMGetUser(use)) && map_add(p->arena, &a.is_address, LLVMGetUser(use)))
                PUSH(p->arena, a.all, LLVMGetUser(use));
    return a;
}

static Value refuse_mixture(struct pass *p, Value user)
{
    if (!p->stopped)
        fail(p, user,
             "a pointer into a variable or a bound buffer has no device address, and cannot be "
             "used as one, or be stored or chosen beside one");
    return integer(p->i64, 0);
}

static Value number_of(struct pass *p, const struct addresses *a, Value pointer, Value user)
{
    if (map_get(&a->numbers, pointer))
        return map_get(&a->numbers, pointer);
    if (LLVMIsUndef(pointer) || LLVMIsNull(pointer))
        return integer(p->i64, 0);
    if (!LLVMIsAConstantExpr(pointer) || !derived_from(pointer))
        return refuse_mixture(p, user);
    Value base = number_of(p, a, derived_from(pointer), user);
    return opcode_of(pointer) == LLVMGetElementPtr ? add_gep_offset(p, base, pointer) : base;
}

/* The number that another pass gives such a pointer is good for differences only. */
static bool hides_other_pointer(struct pass *p, const struct addresses *a, Value number)
{
    Values work = {0};
    struct map seen = {0};
    for (; number; number = work.count ? work.at[--work.count] : NULL) {
        LLVMOpcode opcode = opcode_of(number);
        if (opcode == LLVMPtrToInt && !map_get(&a->is_address, operand(number, 0)))
            return !LLVMIsAConstantPointerNull(root_of(operand(number, 0)));
        bool keeps_place = opcode == LLVMAdd || opcode == LLVMAnd || opcode == LLVMOr ||
                           opcode == LLVMFreeze || is_choice(number);
        for (unsigned i = 0; keeps_place && i < operand_count(number); i++)
            if (map_add(p->arena, &seen, operand(number, i)))
                PUSH(p->arena, work, operand(number, i));
    }
    return false;
}

/* The same load, store or atomic, of an `i64` in place of an address. */
static Value move_number(struct pass *p, const struct addresses *a, Value access)
{
    Value pointer = accessed_pointer(access);
    Value copy = LLVMIsALoadInst(access) ? load(p, p->i64, pointer) : NULL;
    if (LLVMIsAStoreInst(access))
        copy = store(p, number_of(p, a, operand(access, 0), access), pointer);
    if (LLVMIsAAtomicRMWInst(access))
        copy = LLVMBuildAtomicRMW(p->builder, LLVMAtomicRMWBinOpXchg, pointer,
                                  number_of(p, a, operand(access, 1), access),
                                  LLVMGetOrdering(access), false);
    if (copy)
        LLVMSetOrdering(copy, LLVMGetOrdering(access));
    else
        copy = LLVMBuildAtomicCmpXchg(
            p->builder, pointer, number_of(p, a, operand(access, 1), access),
            number_of(p, a, operand(access, 2), access), LLVMGetCmpXchgSuccessOrdering(access),
            LLVMGetCmpXchgFailureOrdering(access), false);
    if (LLVMIsAtomic(access))
        LLVMSetAtomicSyncScopeID(copy, LLVMGetAtomicSyncScopeID(access));
    LLVMSetVolatile(copy, LLVMGetVolatile(access));
    LLVMSetAlignment(copy, LLVMGetAlignment(access));
    return copy;
}

static Value compute_number(struct pass *p, const struct addresses *a, Value address)
{
    LLVMOpcode opcode = opcode_of(address);
    if (opcode == LLVMPHI)
        return LLVMBuildPhi(p->builder, p->i64, "");
    if (moves_address(address))
        return move_number(p, a, address);
    if (is_device_pointer(address))
        return device_address(p, address);
    if (is_made_address(address))
        return resize(p, operand(address, 0), p->i64);
    if (opcode == LLVMSelect)
        return choose(p, operand(address, 0), number_of(p, a, operand(address, 1), address),
                      number_of(p, a, operand(address, 2), address));
    Value base = number_of(p, a, operand(address, 0), address);
    if (opcode == LLVMGetElementPtr)
        return add_gep_offset(p, base, address);
    if (opcode == LLVMExtractValue)
        return member(p, base, 0);
    return opcode == LLVMCall ? bit_and(p, base, resize(p, operand(address, 1), p->i64)) : base;
}

static uint32_t alignment_of(Value user, unsigned position)
{
    if (LLVMIsACallInst(user))
        return argument_alignment(user, position);
    return accessed_pointer(user) ? LLVMGetAlignment(user) : 1;
}

/* A `memmove` runs backwards if its target lies further from its root than its source does. */
static Value target_of_move(struct pass *p, Value to, Value from, uint32_t alignment)
{
    Value is_higher = resize(p, compare(p, LLVMIntUGT, to, from), p->i32);
    Value step = with_constant(p, LLVMMul, is_higher, MAX(alignment, 4));
    return byte_pointer(p, device_pointer(p, sub(p, to, resize(p, step, p->i64)), alignment), step);
}

static void lend_pointers(struct pass *p, const struct addresses *a, Value user)
{
    Value source = LLVMIsAMemMoveInst(user) ? map_get(&a->numbers, operand(user, 1)) : NULL;
    for (unsigned i = 0; i < operand_count(user); i++) {
        Value old = operand(user, i);
        Value number = map_get(&a->numbers, old);
        bool is_moved = accessed_pointer(user) && i != (unsigned)!!LLVMIsAStoreInst(user);
        if (!number || !is_pointer(LLVMTypeOf(old)) || (is_moved && moves_address(user)))
            continue;
        if (is_moved)
            fail(p, user, "a device address can be kept in memory only as a 'ptr addrspace(1)'");
        Value pointer = source && !i ? target_of_move(p, number, source, alignment_of(user, i))
                                     : device_pointer(p, number, alignment_of(user, i));
        LLVMSetOperand(user, i, LLVMBuildPointerCast(p->builder, pointer, LLVMTypeOf(old), ""));
    }
}

/* What replaces an instruction that is no address, if anything does. */
static Value use_numbers(struct pass *p, const struct addresses *a, Value user)
{
    Value first = operand_count(user) ? map_get(&a->numbers, operand(user, 0)) : NULL;
    if (LLVMIsAICmpInst(user) && (first || map_get(&a->numbers, operand(user, 1))))
        return compare(p, LLVMGetICmpPredicate(user), number_of(p, a, operand(user, 0), user),
                       number_of(p, a, operand(user, 1), user));
    if (first && LLVMIsAExtractValueInst(user))
        return member(p, first, 1);
    if (first && integer_width(LLVMTypeOf(user)) && LLVMIsACastInst(user))
        return resize(p, first, LLVMTypeOf(user));
    lend_pointers(p, a, user);
    return moves_address(user) ? move_number(p, a, user) : NULL;
}

static void lower_instruction(struct pass *p, struct addresses *a, Value instruction)
{
    build_before(p, instruction);
    if (!map_get(&a->is_address, instruction)) {
        replace_if_any(instruction, use_numbers(p, a, instruction));
        return;
    }
    if (accessed_pointer(instruction))
        lend_pointers(p, a, instruction);
    map_put(p->arena, &a->numbers, instruction, compute_number(p, a, instruction));
}

static void lower_function(struct pass *p, Value function)
{
    struct addresses a = find_addresses(p, function);
    BlockInfos blocks = describe_blocks(p->arena, function);
    EACH (address, a.all)
        if (is_made_address(*address) && hides_other_pointer(p, &a, operand(*address, 0)))
            refuse_mixture(p, *address);
    EACH (info, blocks)
        EACH_IN_BLOCK (instruction, info->block)
            lower_instruction(p, &a, instruction);
    EACH (phi, a.all)
        if (LLVMIsAPHINode(*phi))
            FILL_PHI(p, map_get(&a.numbers, *phi), *phi, option, number_of(p, &a, option, *phi));
    EACH (address, a.all)
        erase_instruction(*address);
}

static bool has_address_vectors(Module module)
{
    EACH_INSTRUCTION (each, module) {
        Type type = LLVMIsAStoreInst(each) ? accessed_type(each) : LLVMTypeOf(each);
        if (is_vector(type) && is_address_type(scalar_of(type)))
            return true;
    }
    return false;
}

void lower_addresses(struct pass *p)
{
    if (has_address_vectors(p->module))
        run_stock(p, "function(scalarizer<load-store;variable-insert-extract>,adce)");
    rewrite_instructions(p, make_null_address);
    if (!uses_addresses(p))
        return;
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function)) {
            ir_remove_unreachable_blocks(function);
            lower_function(p, function);
        }
}
