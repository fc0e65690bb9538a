/* Makes legal what inline SPIR-V leaves. The loads of `spirv-expose-references` become their
 * pointers again, a choice between values of an inline type becomes a branch, and an inline pointer
 * is made anew beside each use, since Vulkan lets none pass through a phi.
 * Needs references exposed, buffers lowered and memory flat. */
#include "common/base/lanes.h"
#include "common/base/webs.h"
#include "model/handle_type.h"
#include "model/inline_spirv.h"
#include "model/operations.h"
#include "spirv/passes.h"

/* The load whose lanes these are, all and in their order; else null. */
static Value load_behind(Value value)
{
    Value load = source_of_lane(value, 0).value;
    for (unsigned i = 0; is_vector(LLVMTypeOf(value)) && i < lane_count(LLVMTypeOf(value)); i++) {
        struct lane_source source = source_of_lane(value, i);
        if (source.value != load || source.index != i)
            return NULL;
    }
    return LLVMIsALoadInst(load) && LLVMTypeOf(load) == LLVMTypeOf(value) ? load : NULL;
}

static Value restore_references(struct pass *p, Value call)
{
    struct inline_instruction instruction;
    if (!read_inline_instruction(p->arena, call, &instruction))
        return NULL;
    Values arguments = operands_of(p->arena, call);
    bool has_changed = false;
    EACH (each, instruction.operands) {
        Value loaded = each->kind == INLINE_REFERENCE ? arguments.at[each->word] : NULL;
        if (!loaded || is_pointer(LLVMTypeOf(loaded)) || is_handle(LLVMTypeOf(loaded)))
            continue;
        if (!load_behind(loaded))
            return fail(p, call,
                        "this reference has no pointer of its type in SPIR-V; it must mean one "
                        "place, in a buffer that keeps its members or in a variable whose numbers "
                        "all have that type");
        arguments.at[each->word] = accessed_pointer(load_behind(loaded));
        has_changed = true;
    }
    return has_changed ? call_like(p, call, LLVMTypeOf(call), arguments.at, arguments.count) : NULL;
}

static bool makes_pointer(Value value)
{
    return inline_pointee(LLVMTypeOf(value)) && is_inline_call(value) &&
           operation_of(value)->effects < READS_STATE;
}

static void make_pointers_beside(struct pass *p, Value user)
{
    for (unsigned i = 1; i < operand_count(user); i++) {
        Value pointer = operand(user, i);
        if (!makes_pointer(pointer) ||
            LLVMGetInstructionParent(pointer) == LLVMGetInstructionParent(user))
            continue;
        build_before(p, user);
        LLVMSetOperand(user, i, copy_instruction(p, pointer));
        make_pointers_beside(p, operand(user, i));
    }
}

static void branch_instead(struct pass *p, Value select)
{
    build_before(p, select);
    Value *copies = branch_over(p, select, resize(p, operand(select, 0), p->i32), NULL, 2);
    for (unsigned is_true = 0; is_true < 2; is_true++)
        replace_instruction(copies[is_true], operand(copies[is_true], 2 - is_true));
}

void legalize_inline_spirv(struct pass *p)
{
    Values selects = {0};
    if (!calls_to(p->arena, p->module, "inline").count)
        return;
    rewrite_calls(p, "inline", restore_references);
    EACH_INSTRUCTION (each, p->module)
        if (LLVMIsASelectInst(each) && is_inline_type(LLVMTypeOf(each)))
            PUSH(p->arena, selects, each);
    EACH (select, selects)
        branch_instead(p, *select);
    Values calls = calls_to(p->arena, p->module, "inline");
    EACH (call, calls)
        make_pointers_beside(p, *call);
    run_stock(p, "function(dce)");
}
