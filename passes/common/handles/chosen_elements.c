#include "common/handles/chosen_elements.h"

#include "common/flow/divergence.h"
#include "model/binding.h"

#define MARK "resource.nonuniformindex"

/* If the optimizer drops this, the mark merely stays. */
#define PROVISIONAL_METADATA "shader.provisional"

static bool has_variable_index(Value instruction)
{
    return is_binding(instruction) && binds_an_array(instruction) &&
           LLVMIsAInstruction(operand(instruction, BINDING_INDEX));
}

/* Threads that leave a loop in different rounds bring different elements out of it. */
static bool outlives_its_round(const struct map *info_of, Value binding)
{
    Value index = operand(binding, BINDING_INDEX);
    const struct block_info *info = map_get(info_of, LLVMGetInstructionParent(binding));
    if (!info || !info->loop || !is_in_loop(info_of, LLVMGetInstructionParent(index), info->loop))
        return false;
    EACH_USE (use, binding)
        if (!is_in_loop(info_of, LLVMGetInstructionParent(LLVMGetUser(use)), info->loop))
            return true;
    return false;
}

static void add_outliving(struct pass *p, Value function, Values *bindings)
{
    struct map info_of = {0};
    bool knows_loops = false;
    EACH_IN_FUNCTION (instruction, function) {
        if (!has_variable_index(instruction))
            continue;
        if (!knows_loops)
            info_of = info_by_block(p->arena, describe_blocks(p->arena, function));
        knows_loops = true;
        if (outlives_its_round(&info_of, instruction))
            PUSH(p->arena, *bindings, instruction);
    }
}

void mark_chosen_elements(struct pass *p, Values chosen)
{
    EACH_FUNCTION (function, p->module)
        add_outliving(p, function, &chosen);
    if (!chosen.count)
        return;
    const struct map divergent = divergent_values(p);
    const struct map marked = marked_non_uniform(p->arena, p->module);
    EACH (binding, chosen) {
        Value index = operand(*binding, BINDING_INDEX);
        if (!map_get(&divergent, index) || map_get(&marked, index))
            continue;
        build_before(p, *binding);
        Value mark = call_shader_intrinsic(p, MARK, p->i32, LIST(index));
        attach_metadata(mark, PROVISIONAL_METADATA, node_of(p, NULL, 0));
        LLVMSetOperand(*binding, BINDING_INDEX, mark);
    }
}

void review_chosen_elements(struct pass *p)
{
    Values marks = {0};
    EACH_INSTRUCTION (call, p->module)
        if (LLVMIsACallInst(call) && attached_metadata(call, PROVISIONAL_METADATA))
            PUSH(p->arena, marks, call);
    if (!marks.count)
        return;
    const struct map divergent = divergent_values(p);
    EACH (mark, marks)
        if (!map_get(&divergent, operand(*mark, 0)))
            replace_instruction(*mark, operand(*mark, 0));
}
