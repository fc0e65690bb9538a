/* The lists and the rewriting of a user's pass. */
#include "sdk/session.h"

struct sp_values sp_entry_points(struct sp_pass *pass)
{
    Values found = {0};
    EACH_FUNCTION (function, pass->module)
        if (is_entry_point(function))
            PUSH(session_of(pass)->p->arena, found, function);
    return public_values(found);
}

struct sp_values sp_instructions(struct sp_pass *pass)
{
    Values found = {0};
    EACH_INSTRUCTION (instruction, pass->module)
        PUSH(session_of(pass)->p->arena, found, instruction);
    return public_values(found);
}

const char *sp_operation_name(Value value)
{
    return value ? operation_name(value) : "";
}

struct sp_values sp_calls(struct sp_pass *pass, const char *prefix)
{
    Values found = {0};
    EACH_INSTRUCTION (call, pass->module)
        if (LLVMIsACallInst(call) && after_prefix(operation_name(call), prefix))
            PUSH(session_of(pass)->p->arena, found, call);
    return public_values(found);
}

void sp_rewrite(struct sp_pass *pass, sp_rule *rule, void *state)
{
    SP_EACH (instruction, sp_instructions(pass)) {
        sp_position_before(pass, instruction);
        Value replacement = rule(pass, instruction, state);
        Type type = replacement ? LLVMTypeOf(instruction) : NULL;
        if (!replacement || (replacement == instruction && !is_void(type)))
            continue;
        if (REQUIRE(pass, is_void(type) || LLVMTypeOf(replacement) == type,
                    "a replacement of the instruction's type"))
            replace_instruction(instruction, replacement);
    }
    /* It may stand before an instruction that is gone. */
    LLVMClearInsertionPosition(pass->builder);
}
