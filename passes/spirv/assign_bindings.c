/* Gives each implicit binding the first free number of its set, in DXC's order: resources as they
 * are declared, used or not, each buffer that appends or consumes followed by its counter; then the
 * other counters as they are first used. Unused handles are then removed; with `preserve-bindings`
 * they are held by `llvm.fake.use` instead.
 * Before that, each `shift=LETTER:SPACE:AMOUNT` moves the bindings that came from such registers;
 * the space may be `all`. Needs handles traced. */
#include "common/handles/implicit_bindings.h"
#include "model/resources.h"
#include "model/source.h"
#include "spirv/counters.h"
#include "spirv/passes.h"

#include <stdlib.h>
#include <string.h>

#define IMPLICIT_PREFIX BINDING_PREFIX "implicit"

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

/* The resources of the source, with the counters that always exist, in the order of their numbers.
 */
static Facts declarations_in(struct pass *p)
{
    Facts resources = read_facts(p->arena, p->module, FACT_RESOURCE);
    Facts all = {0};
    EACH (fact, resources) {
        PUSH(p->arena, all, *fact);
        if (fact->words.count)
            PUSH(p->arena, all,
                 (struct fact){.name = format(p->arena, COUNTER_PREFIX "%s", fact->name),
                               .space = fact->space,
                               .slot = -1});
    }
    return all;
}

static bool declares(const struct fact *fact, const struct binding *binding)
{
    return after_prefix(fact->name, COUNTER_PREFIX) ? same_text(fact->name, binding->name)
                                                    : is_about(fact, binding);
}

static void set_order(struct pass *p, const struct resource *resource, size_t order)
{
    for (size_t i = 0; resource->binding.is_implicit && i < resource->calls.count; i++)
        LLVMSetOperand(resource->calls.at[i], 0, u32(p, (uint32_t)order));
}

static void order_by_first_use(struct pass *p, const struct resources *resources, size_t first)
{
    struct map seen = {0};
    EACH_INSTRUCTION (call, p->module) {
        const struct resource *resource = map_get(&resources->by_call, call);
        if (resource && map_add(p->arena, &seen, resource))
            set_order(p, resource, first + seen.count);
    }
}

/* No call is left of an unused resource, so a sampler takes its number for a moment. */
static Values follow_declarations(struct pass *p)
{
    Facts declared = declarations_in(p);
    Values reservations = {0};
    Value first = first_in_module(p->module);
    if (!declared.count || !first || !calls_to(p->arena, p->module, IMPLICIT_PREFIX).count)
        return reservations;
    struct resources resources =
        find_resources(&(struct faults){.arena = p->arena}, p->module, VULKAN_BINDINGS);
    Type sampler = LLVMTargetExtTypeInContext(p->context, "spirv.Sampler", NULL, 0, NULL, 0);
    order_by_first_use(p, &resources, declared.count);
    EACH (fact, declared) {
        struct fact placed = *fact;
        placed.order = fact - declared.at;
        bool is_bound = false;
        EACH (each, resources.all) {
            if (declares(fact, &(*each)->binding)) {
                set_order(p, *each, placed.order);
                is_bound = true;
            }
        }
        if (is_bound)
            continue;
        Value name = string_constant(p, fact->name);
        build_at_start(p, function_of(first));
        bind_as_told(p, &placed, sampler, 1, 0, name);
        PUSH(p->arena, reservations, name);
    }
    return reservations;
}

/* They are known by their names, since the calls have been replaced. */
static void drop_reservations(struct pass *p, Values names)
{
    EACH (name, names) {
        Values calls = users_of(p->arena, *name);
        EACH (call, calls)
            erase_instruction(*call);
        LLVMDeleteGlobal(*name);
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
    rewrite_calls(p, BINDING_PREFIX, drop_unused_counter);
    Values reservations = follow_declarations(p);
    if (pass_parameter(p, "shift"))
        shift_bindings(p);
    bind_implicit_resources(p);
    drop_reservations(p, reservations);
    rewrite_calls(p, BINDING_PREFIX,
                  pass_parameter(p, "preserve-bindings") ? hold_unused : drop_unused);
    p->stopped |= p->faults->lines.count > 0;
}
