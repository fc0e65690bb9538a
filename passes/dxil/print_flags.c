/* Prints the shader flags of the module, and of each function with all that it calls.
 * Takes any fragment, lowered or not, and changes nothing. Under the name of upstream's analysis,
 * it reports the same errors and prints nothing. */
#include "dxil/entry_points.h"
#include "dxil/passes.h"
#include "dxil/program/flags.h"

#include <inttypes.h>

static void pass_on_to_callers(struct pass *p, const struct map *flags_of, Values work)
{
    while (work.count) {
        Value callee = work.at[--work.count];
        const uint64_t *flags = map_get(flags_of, callee);
        EACH_USE (use, callee) {
            Value call = LLVMIsACallInst(LLVMGetUser(use));
            uint64_t *theirs = call ? map_get(flags_of, function_of(call)) : NULL;
            if (!theirs || !(*flags & ~*theirs))
                continue;
            *theirs |= *flags;
            PUSH(p->arena, work, function_of(call));
        }
    }
}

void check_shader_flags(struct pass *p)
{
    struct program program;
    optimization_flag(p);
    describe_program(p, &program);
}

void print_shader_flags(struct pass *p)
{
    struct program program;
    uint64_t optimization = optimization_flag(p);
    if (!describe_program(p, &program) || p->faults->lines.count)
        return;
    struct map flags_of = {0};
    Values defined = {0};
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function))
            continue;
        uint64_t *flags = NEW(p->arena, uint64_t, 1);
        *flags = function_flags(p, &program, function);
        map_put(p->arena, &flags_of, function, flags);
        PUSH(p->arena, defined, function);
    }
    pass_on_to_callers(p, &flags_of, defined);
    uint64_t all = shader_flags(p, &program);
    uint64_t shared = module_flags(p, &program, all);
    Text text = {0};
    append(p->arena, &text,
           "; Combined Shader Flags for Module\n%s; Shader Flags for Module Functions\n",
           flags_text(p->arena, all | optimization));
    EACH_FUNCTION (function, p->module) {
        const uint64_t *flags = map_get(&flags_of, function);
        if (flags)
            append(p->arena, &text, "; Function %s : 0x%08" PRIx64 "\n;\n",
                   escaped(p->arena, name_of(function)), *flags | shared);
    }
    host_print(text.at);
}
