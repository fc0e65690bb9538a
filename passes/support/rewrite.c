/* The walkers of build.h. */
#include "support/build.h"

bool replace_if_any(Value instruction, Value replacement)
{
    if (replacement)
        replace_instruction(instruction, replacement);
    return replacement;
}

static bool rewrite(struct pass *p, rewrite_rule *rule, Value instruction)
{
    return REWRITE(p, instruction, rule(p, instruction));
}

bool rewrite_instructions(struct pass *p, rewrite_rule *rule)
{
    bool changed = false;
    EACH_INSTRUCTION (instruction, p->module)
        changed |= rewrite(p, rule, instruction);
    return changed;
}

void rewrite_function(struct pass *p, Value function, rewrite_rule *rule)
{
    EACH_IN_FUNCTION (instruction, function)
        rewrite(p, rule, instruction);
}

void rewrite_terminators_of(struct pass *p, Value function, rewrite_rule *rule)
{
    EACH_BLOCK (block, function)
        rewrite(p, rule, LLVMGetBasicBlockTerminator(block));
}

void rewrite_terminators(struct pass *p, rewrite_rule *rule)
{
    EACH_FUNCTION (function, p->module)
        rewrite_terminators_of(p, function, rule);
}

bool rewrite_calls(struct pass *p, const char *prefix, rewrite_rule *rule)
{
    bool changed = false;
    Values calls = calls_to(p->arena, p->module, prefix);
    EACH (call, calls)
        changed |= rewrite(p, rule, *call);
    return changed;
}
