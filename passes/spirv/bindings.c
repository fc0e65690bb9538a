/* Gives each implicit binding the first free number of its set, in the order of declaration.
 * An unused resource keeps its number free, but an unused counter takes none. Unused handles are
 * then removed; with `preserve-bindings` they are held by `llvm.fake.use` instead.
 * Before that, each `shift=LETTER:SPACE:AMOUNT` moves the bindings that came from such registers;
 * the space may be `all`. Needs handles traced. */
#include "common/handles/implicit_bindings.h"
#include "model/resources.h"
#include "model/source.h"
#include "spirv/counters.h"
#include "spirv/passes.h"

#include <stdlib.h>
#include <string.h>

#define RESERVATION "reserved.binding"

static bool is_unused_binding(Value call)
{
    return is_binding(call) && !LLVMGetFirstUse(call);
}

static Value drop_helper(struct pass *p, Value call)
{
    const char *name = is_unused_binding(call) ? binding_name(p->arena, call) : NULL;
    return name && (after_prefix(name, COUNTER_PREFIX) || same_text(name, RESERVATION))
               ? LLVMGetPoison(LLVMTypeOf(call))
               : NULL;
}

static Value drop_unused(struct pass *p, Value call)
{
    (void)p;
    return is_unused_binding(call) ? LLVMGetPoison(LLVMTypeOf(call)) : NULL;
}

static Value hold_unused(struct pass *p, Value call)
{
    if (is_unused_binding(call)) {
        build_before(p, LLVMGetNextInstruction(call));
        call_variadic_intrinsic(p, "llvm.fake.use", &call, 1);
    }
    return NULL;
}

/* Clang emits nothing for an unused array, so a sampler takes its number for a moment. */
static void reserve_unused_arrays(struct pass *p)
{
    Facts arrays = read_facts(p->arena, p->module, FACT_ARRAY);
    Value first = arrays.count ? first_in_module(p->module) : NULL;
    struct faults ignored = {.arena = p->arena};
    struct resources resources =
        first ? find_resources(&ignored, p->module, VULKAN_BINDINGS) : (struct resources){0};
    for (size_t i = 0; first && i < arrays.count; i++) {
        const struct fact *fact = &arrays.at[i];
        bool is_bound = false;
        EACH (each, resources.all)
            is_bound |= is_about(fact, &(*each)->binding);
        build_at_start(p, function_of(first));
        if (!is_bound)
            bind_as_told(p, fact,
                         LLVMTargetExtTypeInContext(p->context, "spirv.Sampler", NULL, 0, NULL, 0),
                         1, 0, string_constant(p, RESERVATION));
    }
}

struct shift {
    char letter;
    int64_t space; /* -1 for all. */
    int64_t amount;
};

static bool read_shift(const char *text, struct shift *out)
{
    if (!*text || !strchr("btsu", *text) || text[1] != ':')
        return false;
    char *end = (char *)after_prefix(text + 2, "all");
    *out = (struct shift){*text, end ? -1 : strtoll(text + 2, &end, 10), 0};
    const char *amount = end + 1;
    out->amount = *end == ':' ? strtoll(amount, &end, 10) : -1;
    return !*end && end > amount && out->amount >= 0 && out->amount <= UINT32_MAX;
}

/* As in DXC, the last shift for the very space wins, and else the last for all. */
static int64_t shift_for(struct pass *p, char letter, uint32_t space)
{
    Words parameters = split_text(p->arena, p->parameters, ';');
    struct shift chosen = {.space = -1};
    EACH (parameter, parameters) {
        struct shift shift;
        const char *text = after_prefix(*parameter, "shift=");
        if (text && !read_shift(text, &shift))
            fail(p, NULL, "a shift must be like 't:0:10' or 'u:all:20', not %s",
                 quoted(p->arena, text));
        else if (text && shift.letter == letter &&
                 (shift.space == space || (shift.space < 0 && chosen.space < 0)))
            chosen = shift;
    }
    return chosen.amount;
}

static void shift_bindings(struct pass *p)
{
    Facts registers = read_facts(p->arena, p->module, FACT_REGISTER);
    struct resources resources = find_resources(p->faults, p->module, VULKAN_BINDINGS);
    EACH (each, resources.all) {
        struct binding binding = (*each)->binding;
        const struct fact *fact = fact_about(registers, &binding);
        if (binding.is_implicit || !fact || !fact->words.count)
            continue;
        int64_t number = binding.lower_bound + shift_for(p, *fact->words.at[0], binding.space);
        if (number > UINT32_MAX)
            fail(p, (*each)->calls.at[0], "the shift moves resource %s past the last binding",
                 binding_label(p->arena, &binding));
        EACH (call, (*each)->calls)
            LLVMSetOperand(*call, 1, u32(p, (uint32_t)number));
    }
}

void assign_bindings(struct pass *p)
{
    rewrite_calls(p, BINDING_PREFIX, drop_helper);
    reserve_unused_arrays(p);
    if (pass_parameter(p, "shift"))
        shift_bindings(p);
    bind_implicit_resources(p);
    rewrite_calls(p, BINDING_PREFIX, drop_helper);
    rewrite_calls(p, BINDING_PREFIX,
                  pass_parameter(p, "preserve-bindings") ? hold_unused : drop_unused);
    p->stopped |= p->faults->lines.count > 0;
}
