/* Takes the fast-math flags from all that a value marked `precise` is computed from, also by way
 * of variables, and then removes the marks. Needs calls inlined.
 * The inliner would use the flags first, so an earlier pass holds them all in metadata. */
#include "common/base/address.h"
#include "common/target.h"
#include "model/operations.h"
#include "model/source.h"

#define HELD_FLAGS "shader.fast-math"

struct slice {
    struct arena *arena;
    struct map seen;
    Values work;
};

static void reach(struct slice *s, Value value)
{
    if ((LLVMIsAInstruction(value) || LLVMIsAGlobalVariable(value)) &&
        map_add(s->arena, &s->seen, value))
        PUSH(s->arena, s->work, value);
}

static void reach_stored(struct slice *s, Value variable)
{
    Values users = final_users(s->arena, variable);
    EACH (user, users) {
        if (LLVMIsAStoreInst(*user))
            reach(s, operand(*user, 0));
        else if (copies_memory(*user))
            reach(s, root_of(operand(*user, 1)));
    }
}

static void visit(struct slice *s, Value value)
{
    if (is_variable(value)) {
        reach_stored(s, value);
        return;
    }
    if (LLVMCanValueUseFastMathFlags(value))
        ir_set_fast_math(value, 0);
    for (unsigned i = 0; i < operand_count(value); i++)
        reach(s, operand(value, i));
    if (LLVMIsALoadInst(value))
        reach(s, root_of(operand(value, 0)));
}

void hold_fast_math(struct pass *p)
{
    if (!calls_to(p->arena, p->module, "precise").count)
        return;
    EACH_INSTRUCTION (value, p->module) {
        if (!LLVMCanValueUseFastMathFlags(value) || !LLVMGetFastMathFlags(value))
            continue;
        attach_metadata(value, HELD_FLAGS, node_of(p, LIST(u32(p, LLVMGetFastMathFlags(value)))));
        ir_set_fast_math(value, 0);
    }
}

static void release_fast_math(struct pass *p, const struct map *precise)
{
    EACH_INSTRUCTION (value, p->module) {
        Value held = attached_metadata(value, HELD_FLAGS);
        if (!held)
            continue;
        Values flags = metadata_operands(p->arena, held);
        if (!map_get(precise, value) && LLVMCanValueUseFastMathFlags(value) && flags.count == 1 &&
            is_constant_int(flags.at[0]))
            ir_set_fast_math(value, constant_u32(flags.at[0]));
        attach_metadata(value, HELD_FLAGS, NULL);
    }
}

void spread_precise(struct pass *p)
{
    struct slice slice = {.arena = p->arena};
    Values marks = calls_to(p->arena, p->module, "precise");
    EACH (mark, marks)
        reach(&slice, *mark);
    while (slice.work.count)
        visit(&slice, slice.work.at[--slice.work.count]);
    release_fast_math(p, &slice.seen);
    EACH (mark, marks) {
        Value function = function_of(*mark);
        if (!is_reserved_call(*mark))
            continue;
        if (!entry_attributes(function).is_precise)
            LLVMAddTargetDependentFunctionAttr(function, PRECISE_ATTRIBUTE, "marked");
        replace_instruction(*mark, operand(*mark, 0));
    }
}
