/* Splits loads, stores, phis and selects of structs and arrays into one for each member.
 * Leaves aggregates only as the results and arguments of calls and functions. */
#include "common/memory/split_aggregates.h"

#include "common/base/address.h"
#include "common/base/limits.h"
#include "common/base/webs.h"
#include "common/memory/byte_addresses.h"
#include "model/layout.h"

static Value member_pointer(struct pass *p, Type type, Value pointer, unsigned index)
{
    return byte_pointer(p, pointer, u32(p, (uint32_t)member_offset(p->module, type, index)));
}

/* HLSL's members may yet move to where they are less aligned. */
static Value as_part_of(struct pass *p, Value whole, Value access)
{
    LLVMSetVolatile(access, LLVMGetVolatile(whole));
    if (aligns_byte_addresses(p))
        return unaligned(access);
    int64_t offset = address_of(p, accessed_pointer(access)).offset -
                     address_of(p, accessed_pointer(whole)).offset;
    LLVMSetAlignment(access, power_of_two_in(LLVMGetAlignment(whole) | (uint64_t)offset));
    return access;
}

static Value load_members(struct pass *p, Value whole, Type type, Value pointer)
{
    if (!is_aggregate(type))
        return is_padding(type) ? LLVMGetPoison(type)
                                : as_part_of(p, whole, load(p, type, pointer));
    Values members = {0};
    for (unsigned i = 0; i < member_count(type); i++) {
        Value loaded =
            load_members(p, whole, member_type(type, i), member_pointer(p, type, pointer, i));
        PUSH(p->arena, members, loaded);
    }
    return from_members(p, type, members.at, members.count);
}

/* Unlike `member` for each, it walks a chain of insertions only once. */
static Value *members_of(struct pass *p, Value aggregate)
{
    Value *members = NEW(p->arena, Value, member_count(LLVMTypeOf(aggregate)));
    for (; LLVMIsAInsertValueInst(aggregate) && LLVMGetNumIndices(aggregate) == 1;
         aggregate = operand(aggregate, 0))
        if (!members[*LLVMGetIndices(aggregate)])
            members[*LLVMGetIndices(aggregate)] = operand(aggregate, 1);
    for (unsigned i = 0; i < member_count(LLVMTypeOf(aggregate)); i++)
        members[i] = members[i] ? members[i] : member(p, aggregate, i);
    return members;
}

static void store_members(struct pass *p, Value whole, Value value, Value pointer)
{
    Type type = LLVMTypeOf(value);
    if (!is_aggregate(type) && !is_padding(type) && !LLVMIsUndef(value))
        as_part_of(p, whole, store(p, value, pointer));
    const Value *members = is_aggregate(type) ? members_of(p, value) : NULL;
    for (unsigned i = 0; is_aggregate(type) && i < member_count(type); i++)
        store_members(p, whole, members[i], member_pointer(p, type, pointer, i));
}

static Value select_members(struct pass *p, Value condition, Value if_true, Value if_false)
{
    Type type = LLVMTypeOf(if_true);
    if (!is_aggregate(type))
        return choose(p, condition, if_true, if_false);
    Value *members = members_of(p, if_true);
    const Value *others = members_of(p, if_false);
    for (unsigned i = 0; i < member_count(type); i++)
        members[i] = select_members(p, condition, members[i], others[i]);
    return from_members(p, type, members, member_count(type));
}

static void split_phi(struct pass *p, Value phi)
{
    Values parts = {0};
    for (unsigned i = 0; i < member_count(LLVMTypeOf(phi)); i++) {
        build_before(p, phi);
        PUSH(p->arena, parts, LLVMBuildPhi(p->builder, member_type(LLVMTypeOf(phi), i), ""));
        FILL_PHI(p, parts.at[i], phi, option, member(p, option, i));
    }
    build_after(p, phi);
    replace_instruction(phi, from_members(p, LLVMTypeOf(phi), parts.at, parts.count));
    EACH (part, parts)
        if (is_aggregate(LLVMTypeOf(*part)))
            split_phi(p, *part);
}

static Value split(struct pass *p, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    Type type = opcode == LLVMStore ? accessed_type(instruction) : LLVMTypeOf(instruction);
    if (!is_aggregate(type) ||
        (opcode != LLVMLoad && opcode != LLVMStore && opcode != LLVMSelect && opcode != LLVMPHI))
        return NULL;
    if (!check_leaves(p, instruction, type) || !may_copy(p, instruction, leaf_count(type)))
        return NULL;
    if (opcode == LLVMLoad)
        return load_members(p, instruction, type, operand(instruction, 0));
    if (opcode == LLVMSelect)
        return select_members(p, operand(instruction, 0), operand(instruction, 1),
                              operand(instruction, 2));
    if (opcode == LLVMStore)
        store_members(p, instruction, operand(instruction, 0), operand(instruction, 1));
    else
        split_phi(p, instruction);
    return opcode == LLVMStore ? instruction : NULL;
}

/* The member at `path`, if the instructions that built the aggregate tell it; else null. */
static Value known_member(struct pass *p, Value value, const unsigned *path, unsigned length)
{
    while (length) {
        if (LLVMIsAConstant(value)) {
            value = member(p, value, *path++);
            length--;
            continue;
        }
        if (!LLVMIsAInsertValueInst(value) && !LLVMIsAExtractValueInst(value))
            return NULL;
        const unsigned *indices = LLVMGetIndices(value);
        unsigned count = LLVMGetNumIndices(value);
        if (LLVMIsAExtractValueInst(value)) {
            unsigned *longer = NEW(p->arena, unsigned, count + length);
            for (unsigned i = 0; i < count + length; i++)
                longer[i] = i < count ? indices[i] : path[i - count];
            return known_member(p, operand(value, 0), longer, count + length);
        }
        unsigned shared = 0;
        while (shared < MIN(count, length) && indices[shared] == path[shared])
            shared++;
        if (shared == length && count > length)
            return NULL;
        value = operand(value, shared == count);
        path += shared == count ? count : 0;
        length -= shared == count ? count : 0;
    }
    return value;
}

static Value fold_extract(struct pass *p, Value extract)
{
    if (!LLVMIsAExtractValueInst(extract))
        return NULL;
    return known_member(p, operand(extract, 0), LLVMGetIndices(extract),
                        LLVMGetNumIndices(extract));
}

void fold_extracted_members(struct pass *p)
{
    rewrite_instructions(p, fold_extract);
}

/* An optimizer that meets a chain of insertions of constants copies the whole value for each. */
static void erase_dead_insertions(struct pass *p)
{
    Values insertions = {0};
    EACH_INSTRUCTION (instruction, p->module)
        if (LLVMIsAInsertValueInst(instruction))
            PUSH(p->arena, insertions, instruction);
    for (size_t i = insertions.count; i--;)
        if (!LLVMGetFirstUse(insertions.at[i]))
            LLVMInstructionEraseFromParent(insertions.at[i]);
}

void split_aggregates(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            ir_remove_unreachable_blocks(function);
    rewrite_instructions(p, split);
    fold_extracted_members(p);
    erase_dead_insertions(p);
}
