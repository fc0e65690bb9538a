/* The errors, warnings and reports of a user's pass. */
#include "sdk/session.h"

/* A message can name the function of an instruction, but has no words for other values. */
static Value nameable(Value place)
{
    if (place && LLVMIsAArgument(place))
        return LLVMGetParamParent(place);
    if (place && LLVMIsAInstruction(place))
        return LLVMGetInstructionParent(place) ? place : NULL;
    return place && LLVMIsAGlobalValue(place) ? place : NULL;
}

void sp_report_error(struct sp_pass *pass, Value place, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fault_list(session_of(pass)->p->faults, nameable(place), pattern, arguments);
    va_end(arguments);
}

void sp_report_warning(struct sp_pass *pass, Value place, const char *pattern, ...)
{
    struct faults one = {.arena = session_of(pass)->p->arena};
    va_list arguments;
    va_start(arguments, pattern);
    fault_list(&one, nameable(place), pattern, arguments);
    va_end(arguments);
    host_warn(pass->context, faults_text(&one));
}

void sp_print(struct sp_pass *pass, const char *pattern, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(session_of(pass)->p->arena, &text, pattern, arguments);
    va_end(arguments);
    if (text.count)
        host_print(text.at);
}

bool require(struct sp_pass *pass, bool condition, const char *function, const char *what)
{
    struct session *s = session_of(pass);
    if (!condition)
        fail(s->p, NULL, "in pass '%s': %s needs %s", s->info->name, function, what);
    return condition;
}
