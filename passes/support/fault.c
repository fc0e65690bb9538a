#include "support/fault.h"

#include "support/names.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { MAX_FAULTS = 20 };

static void add_line(struct faults *faults, const char *line)
{
    EACH (known, faults->lines)
        if (same_text(*known, line))
            return;
    if (faults->lines.count < MAX_FAULTS)
        PUSH(faults->arena, faults->lines, format(faults->arena, "%s", line));
    else
        faults->left_out++;
}

static void append_place(struct arena *arena, Text *line, Value place)
{
    bool is_instruction = LLVMIsAInstruction(place);
    bool may_have_line = is_instruction || LLVMIsAFunction(place) || LLVMIsAGlobalVariable(place);
    if (may_have_line && LLVMGetDebugLocLine(place)) {
        unsigned length;
        const char *file = LLVMGetDebugLocFilename(place, &length);
        append(arena, line, "%.*s:%u:", (int)length, file, LLVMGetDebugLocLine(place));
        if (is_instruction && LLVMGetDebugLocColumn(place))
            append(arena, line, "%u:", LLVMGetDebugLocColumn(place));
        append(arena, line, " ");
    }
    Value owner = is_instruction ? function_of(place) : place;
    append(arena, line, "in %s %s", LLVMIsAFunction(owner) ? "function" : "variable",
           quoted(arena, source_name(arena, name_of(owner))));
    if (is_instruction && *name_of(place))
        append(arena, line, ", at %s", quoted(arena, format(arena, "%%%s", name_of(place))));
    append(arena, line, ": ");
}

void fault_list(struct faults *faults, Value place, const char *pattern, va_list arguments)
{
    Text line = {0};
    if (place)
        append_place(faults->arena, &line, place);
    append_list(faults->arena, &line, pattern, arguments);
    add_line(faults, line.at);
}

void fault(struct faults *faults, Value place, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fault_list(faults, place, pattern, arguments);
    va_end(arguments);
}

void faults_merge(struct faults *into, const struct faults *from)
{
    EACH (line, from->lines)
        add_line(into, *line);
    into->left_out += from->left_out;
}

const char *faults_text(const struct faults *faults)
{
    Text text = {0};
    EACH (line, faults->lines)
        append(faults->arena, &text, "%s%s", text.count ? "\nerror: " : "", *line);
    if (faults->left_out)
        append(faults->arena, &text, "\nnote: further errors were left out");
    return text.at;
}

const char *verifier_complaint(struct arena *arena, Module module)
{
    char *message;
    bool is_broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
    Words lines = split_text(arena, message, '\n');
    LLVMDisposeMessage(message);
    if (!is_broken || !lines.count)
        return NULL;
    return lines.count > 1
               ? format(arena, "%s (%s)", lines.at[0], lines.at[1] + strspn(lines.at[1], " "))
               : lines.at[0];
}
