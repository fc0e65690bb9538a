#include "common/arithmetic/split_vectors.h"

#include "common/arithmetic/expand_intrinsics.h"
#include "common/base/lanes.h"
#include "common/base/webs.h"

static bool has_vector(struct pass *p, Value instruction, bool is_only_illegal)
{
    for (unsigned i = 0; i <= operand_count(instruction); i++) {
        Type type = LLVMTypeOf(i ? operand(instruction, i - 1) : instruction);
        if (is_vector(type) && !(is_only_illegal && is_legal_vector(p, type)))
            return true;
    }
    return false;
}

bool has_emitted_vectors(struct pass *p, const struct widths *widths, Value instruction)
{
    if (!has_vector(p, instruction, false))
        return true;
    return !needs_other_widths(widths, instruction) &&
           (takes_any_lanes(instruction) || !has_vector(p, instruction, true));
}

/* The columns of a matrix are likely to be whole vectors elsewhere. */
static unsigned part_length(const struct widths *widths, Value instruction)
{
    unsigned lanes = lane_count(LLVMTypeOf(instruction));
    if (needs_other_widths(widths, instruction))
        return 1;
    return lanes % 4 && lanes % 3 == 0 ? 3 : 4;
}

static Value part_of(struct pass *p, Value value, unsigned first, unsigned count)
{
    Value lanes[4];
    if (!is_vector(LLVMTypeOf(value)))
        return value;
    for (unsigned i = 0; i < count; i++)
        lanes[i] = traced_lane(p, value, first + i);
    return from_lanes(p, sequence_of(scalar_of(LLVMTypeOf(value)), count), lanes);
}

static bool works_by_lane(Value instruction)
{
    if (LLVMIsACastInst(instruction))
        return lane_count(LLVMTypeOf(operand(instruction, 0))) ==
               lane_count(LLVMTypeOf(instruction));
    return LLVMIsABinaryOperator(instruction) || LLVMIsAUnaryOperator(instruction) ||
           LLVMIsACmpInst(instruction) || LLVMIsASelectInst(instruction) ||
           LLVMIsAPHINode(instruction);
}

static Value compute_part(struct pass *p, Value whole, Type type, unsigned first)
{
    LLVMOpcode opcode = opcode_of(whole);
    Value parts[3];
    if (opcode == LLVMPHI)
        return LLVMBuildPhi(p->builder, type, "");
    for (unsigned i = 0; i < operand_count(whole); i++)
        parts[i] = part_of(p, operand(whole, i), first, lane_count(type));
    if (LLVMIsACastInst(whole))
        return convert(p, opcode, parts[0], type);
    if (opcode == LLVMICmp)
        return compare(p, LLVMGetICmpPredicate(whole), parts[0], parts[1]);
    if (opcode == LLVMFCmp)
        return float_compare(p, LLVMGetFCmpPredicate(whole), parts[0], parts[1]);
    if (opcode == LLVMSelect)
        return choose(p, parts[0], parts[1], parts[2]);
    return opcode == LLVMFNeg ? LLVMBuildFNeg(p->builder, parts[0], "")
                              : binary(p, opcode, parts[0], parts[1]);
}

static void fill_part(struct pass *p, Value part, Value whole, unsigned first)
{
    FILL_PHI(p, part, whole, option, part_of(p, option, first, lane_count(LLVMTypeOf(part))));
}

static void split(struct pass *p, Value whole, unsigned length)
{
    Type type = LLVMTypeOf(whole);
    unsigned count = lane_count(type);
    Values parts = {0};
    Value *lanes = NEW(p->arena, Value, count);
    build_before(p, whole);
    for (unsigned first = 0; first < count; first += length) {
        Type shorter = sequence_of(scalar_of(type), MIN(length, count - first));
        PUSH(p->arena, parts, compute_part(p, whole, shorter, first));
    }
    for (unsigned i = 0; LLVMIsAPHINode(whole) && i < parts.count; i++)
        fill_part(p, parts.at[i], whole, i * length);
    build_after(p, whole);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = lane(p, parts.at[i / length], i % length);
    replace_instruction(whole, from_lanes(p, type, lanes));
}

static Value pick_lane(struct pass *p, Value extract)
{
    unsigned count = lane_count(LLVMTypeOf(operand(extract, 0)));
    Value *lanes = NEW(p->arena, Value, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = traced_lane(p, operand(extract, 0), i);
    return pick(p, operand(extract, 1), lanes, count);
}

static Value replace_lane(struct pass *p, Value insert)
{
    unsigned count = lane_count(LLVMTypeOf(insert));
    Value *lanes = NEW(p->arena, Value, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = choose(p, compare_to(p, LLVMIntEQ, operand(insert, 2), i), operand(insert, 1),
                          traced_lane(p, operand(insert, 0), i));
    return from_lanes(p, LLVMTypeOf(insert), lanes);
}

static void split_instruction(struct pass *p, const struct widths *widths, Value instruction)
{
    build_before(p, instruction);
    if (works_by_lane(instruction) && is_vector(LLVMTypeOf(instruction)))
        split(p, instruction, part_length(widths, instruction));
    else if (LLVMIsAExtractElementInst(instruction))
        replace_instruction(instruction, pick_lane(p, instruction));
    else if (LLVMIsAInsertElementInst(instruction))
        replace_instruction(instruction, replace_lane(p, instruction));
}

/* What is not computed any more in a vector is then no longer taken out of one. */
static Value shorten_extraction(struct pass *p, Value extract)
{
    if (!LLVMIsAExtractElementInst(extract) || !moves_lanes(extract) ||
        !(moves_lanes(operand(extract, 0)) || LLVMIsAConstant(operand(extract, 0))))
        return NULL;
    return traced_lane(p, extract, 0);
}

static bool has_illegal_vector(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (instruction, function)
        if (has_vector(p, instruction, true))
            return true;
    return false;
}

void split_vectors(struct pass *p, const struct widths *widths, Value function)
{
    Values refused = {0};
    ir_remove_unreachable_blocks(function);
    /* Else the structurizer would carry a long vector out of its loop in a phi of its own. */
    if (has_illegal_vector(p, function))
        host_run_stock_on(p->host, function, "lcssa");
    EACH_IN_FUNCTION (instruction, function)
        if (!moves_lanes(instruction) && !has_emitted_vectors(p, widths, instruction))
            PUSH(p->arena, refused, instruction);
    EACH (instruction, refused)
        split_instruction(p, widths, *instruction);
    rewrite_function(p, function, shorten_extraction);
    host_run_stock_on(p->host, function, "dce");
}
