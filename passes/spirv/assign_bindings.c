/* Gives each implicit binding the first free number of its set. Unused handles are then removed;
 * with `preserve-bindings` they are held by `llvm.fake.use` instead.
 * Before that, each `shift=LETTER:SPACE:AMOUNT` moves the bindings whose name has the keyword
 * `register=LETTER`; the space may be `all`. Needs handles traced. */
#include "common/handles/implicit_bindings.h"
#include "model/resources.h"
#include "model/source.h"
#include "spirv/counters.h"
#include "spirv/passes.h"

#include <stdlib.h>
#include <string.h>

static bool is_unused_binding(Value call)
{
    return is_binding(call) && !LLVMGetFirstUse(call);
}

static Value drop_unused_counter(struct pass *p, Value call)
{
    const char *name = is_unused_binding(call) ? binding_name(p->arena, call) : NULL;
    return name && after_prefix(name, COUNTER_PREFIX) ? LLVMGetPoison(LLVMTypeOf(call)) : NULL;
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

static bool is_unshifted_at(const struct resources *resources, uint32_t space, int64_t number)
{
    EACH (each, resources->all) {
        const struct binding *other = &(*each)->binding;
        if (!other->is_implicit && !other->type.letter && other->space == space &&
            other->lower_bound == number)
            return true;
    }
    return false;
}

static void shift_bindings(struct pass *p)
{
    struct resources resources = find_resources(p->faults, p->module, VULKAN_BINDINGS);
    EACH (each, resources.all) {
        struct binding binding = (*each)->binding;
        if (binding.is_implicit || !binding.type.letter)
            continue;
        int64_t number = binding.lower_bound + shift_for(p, binding.type.letter, binding.space);
        if (number > UINT32_MAX ||
            (number != binding.lower_bound && is_unshifted_at(&resources, binding.space, number)))
            fail(p, (*each)->calls.at[0],
                 "the shift moves resource %s past the last binding, or onto one that the front "
                 "end gave out",
                 binding_label(p->arena, &binding));
        EACH (call, (*each)->calls)
            LLVMSetOperand(*call, 1, u32(p, (uint32_t)number));
    }
}

void assign_bindings(struct pass *p)
{
    rewrite_calls(p, BINDING_PREFIX, drop_unused_counter);
    if (pass_parameter(p, "shift"))
        shift_bindings(p);
    bind_implicit_resources(p);
    rewrite_calls(p, BINDING_PREFIX,
                  pass_parameter(p, "preserve-bindings") ? hold_unused : drop_unused);
    p->stopped |= p->faults->lines.count > 0;
}
