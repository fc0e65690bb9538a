#include "dxil/resource_access_alone.h"

#include "common/base/address.h"
#include "common/base/webs.h"
#include "dxil/passes.h"
#include "model/binding.h"

/* A binding that can arrive at a choice of handles, and is not of the same resource as another. */
static Value second_resource(struct pass *p, Value choice, Value *first)
{
    Values work = {0};
    struct map seen = {0};
    PUSH(p->arena, work, choice);
    for (size_t i = 0; i < work.count; i++) {
        Value handle = work.at[i];
        if (is_binding(handle) && *first && !same_resource(*first, handle))
            return handle;
        *first = is_binding(handle) ? handle : *first;
        for (unsigned k = 0; is_choice(handle) && k < operand_count(handle); k++)
            if (k >= first_option(handle) && map_add(p->arena, &seen, operand(handle, k)))
                PUSH(p->arena, work, operand(handle, k));
    }
    return NULL;
}

static void require_one_resource(struct pass *p, Value choice)
{
    Value first = NULL;
    Value second = second_resource(p, choice, &first);
    if (second)
        fail(p, choice,
             "Resource access is not guaranteed to map to a unique global resource: it may be %s "
             "or %s; run 'dxil-forward-handle-accesses' first",
             handle_label(p->arena, first), handle_label(p->arena, second));
}

static bool chooses_resource_pointer(Value choice)
{
    for (unsigned i = first_option(choice); i < operand_count(choice); i++)
        if (is_resource_pointer(root_of(operand(choice, i))))
            return true;
    return false;
}

void resolve_choices(struct pass *p)
{
    bool has_handles = false;
    bool has_pointers = false;
    EACH_INSTRUCTION (choice, p->module) {
        if (!is_choice(choice) || p->stopped)
            continue;
        has_pointers |= chooses_resource_pointer(choice);
        if (is_handle(LLVMTypeOf(choice))) {
            has_handles = true;
            require_one_resource(p, choice);
        }
    }
    if (has_handles && !p->stopped) {
        trace_handles(p);
        run_stock(p, "function(dce)"); /* For the bindings that only the choices used. */
    }
    if (has_pointers && !p->stopped)
        trace_pointers(p);
}

static bool casts_to_one_lane(Value instruction)
{
    Type type = LLVMTypeOf(instruction);
    return LLVMIsABitCastInst(instruction) && is_vector(type) &&
           LLVMTypeOf(operand(instruction, 0)) == scalar_of(type);
}

static bool is_lane_move(Value instruction)
{
    return casts_to_one_lane(instruction) || LLVMIsAExtractElementInst(instruction) ||
           LLVMIsAInsertElementInst(instruction);
}

struct map lane_moves(struct pass *p)
{
    struct map all = {0};
    EACH_INSTRUCTION (instruction, p->module)
        if (is_lane_move(instruction))
            map_add(p->arena, &all, instruction);
    return all;
}

/* Lanes that follow each other in one vector. */
struct run {
    Value vector;
    unsigned first, count;
};

static Value shuffle(struct pass *p, Value low, Value high, unsigned first, unsigned count,
                     unsigned lanes)
{
    Value *mask = NEW(p->arena, Value, lanes);
    for (unsigned i = 0; i < lanes; i++)
        mask[i] = i < count ? u32(p, first + i) : LLVMGetPoison(p->i32);
    return LLVMBuildShuffleVector(p->builder, low, high ? high : LLVMGetPoison(LLVMTypeOf(low)),
                                  LLVMConstVector(mask, lanes), "");
}

static Value as_vector(struct pass *p, struct run run, unsigned lanes)
{
    bool is_whole = run.count == lanes && lanes == lane_count(LLVMTypeOf(run.vector));
    return is_whole ? run.vector : shuffle(p, run.vector, NULL, run.first, run.count, lanes);
}

static Value joined(struct pass *p, const struct run *runs, size_t count)
{
    Value vector = as_vector(p, runs[0], runs[0].count);
    for (size_t i = 1; i < count; i++) {
        unsigned have = lane_count(LLVMTypeOf(vector));
        if (runs[i].count > have)
            return NULL;
        unsigned all = have + runs[i].count;
        vector = shuffle(p, vector, as_vector(p, runs[i], have), 0, all, all);
    }
    return vector;
}

/* The vector that a chain of insertions ends with, made of whole vectors or shuffles; or null. */
static Value regrouped(struct pass *p, Value last)
{
    unsigned lanes = lane_count(LLVMTypeOf(last));
    struct run *runs = NEW(p->arena, struct run, lanes);
    unsigned start = lanes;
    for (unsigned i = lanes; i--; last = operand(last, 0)) {
        if (!LLVMIsAInsertElementInst(last) || operand(last, 2) != u32(p, i))
            return NULL;
        Value scalar = operand(last, 1);
        if (!LLVMIsAExtractElementInst(scalar) || !is_constant_int(operand(scalar, 1)))
            return NULL;
        struct run here = {operand(scalar, 0), constant_u32(operand(scalar, 1)), 1};
        if (start < lanes && runs[start].vector == here.vector &&
            runs[start].first == here.first + 1)
            here.count += runs[start++].count;
        runs[--start] = here;
    }
    return joined(p, runs + start, lanes - start);
}

static Value same_row_before(Value row)
{
    enum { MAX_DISTANCE = 32 };
    Value before = LLVMGetPreviousInstruction(row);
    for (unsigned i = 0; before && i < MAX_DISTANCE && !LLVMIsAStoreInst(before); i++) {
        if (LLVMIsACallInst(before) && LLVMGetCalledValue(before) == LLVMGetCalledValue(row) &&
            operand(before, 0) == operand(row, 0) && operand(before, 1) == operand(row, 1))
            return before;
        before = LLVMGetPreviousInstruction(before);
    }
    return NULL;
}

static Value as_one_lane(struct pass *p, Value scalar, Type type)
{
    bool is_taken_out = LLVMIsAExtractElementInst(scalar) && LLVMTypeOf(operand(scalar, 0)) == type;
    return is_taken_out ? operand(scalar, 0) : from_lanes(p, type, &scalar);
}

static Value tidied(struct pass *p, Value instruction)
{
    if (casts_to_one_lane(instruction))
        return as_one_lane(p, operand(instruction, 0), LLVMTypeOf(instruction));
    if (after_prefix(shader_intrinsic(instruction), "resource.load.cbufferrow"))
        return same_row_before(instruction);
    return LLVMIsAInsertElementInst(instruction) ? regrouped(p, instruction) : NULL;
}

static bool is_needless(const struct map *older, Value instruction)
{
    return !LLVMGetFirstUse(instruction) && !map_get(older, instruction) &&
           (is_lane_move(instruction) || is_resource_pointer(root_of(instruction)));
}

void tidy_accesses(struct pass *p, const struct map *older)
{
    Values all = {0};
    REWRITE_INSTRUCTIONS(p, each, map_get(older, each) ? NULL : tidied(p, each));
    EACH_INSTRUCTION (instruction, p->module)
        PUSH(p->arena, all, instruction);
    for (size_t i = all.count; i--;)
        if (is_needless(older, all.at[i]))
            erase_instruction(all.at[i]);
}
