/* Legalizes the module unless that is done, and writes it; or where LLVM's back end is asked for,
 * legalizes for that and leaves the writing to it. Writes nothing after an error.
 * In `llc`, what that back end can compile by itself is never refused; see docs/spirv.md. */
#include "bridge/stock.h"
#include "common/optimizer/guards.h"
#include "model/binding.h"
#include "model/stages.h"
#include "spirv/back_end.h"
#include "spirv/claims.h"
#include "spirv/emit/emit.h"
#include "spirv/passes.h"

static bool asks_for_back_end(const struct code_request *request)
{
    return request->has_back_end && (back_end_is_named(EMITTER_OPTION) || back_end_is_watched());
}

static void emit_and_write(struct pass *p, bool as_text)
{
    Code binary = emit_spirv(p);
    const char *listing = as_text && !p->faults->lines.count ? list_spirv(p, binary) : NULL;
    if (p->faults->lines.count)
        return;
    if (listing)
        host_write_code(p->host, listing, strlen(listing));
    else
        host_write_code(p->host, binary.at, binary.count * sizeof *binary.at);
}

#define NO_ENTRY_POINT                                                                             \
    "the module has no entry point; give a function the attribute \"hlsl.shader\""

static bool lacks_entry_point(Module module)
{
    return !has_entry_point(module) && stage_has(module_stage(module), COMPILES_TO_SPIRV);
}

static void legalize_and_write(struct pass *p)
{
    const struct code_request *request = host_code_request(p->host);
    bool steps_aside = asks_for_back_end(request);
    const char *for_back_end = back_end_stops_early() ? "llvm;lenient" : "llvm";
    p->parameters = steps_aside ? for_back_end : "direct";
    legalize_for_vulkan(p);
    if (!p->faults->lines.count && lacks_entry_point(p->module) && !may_choose_emitter(p))
        fail(p, NULL, NO_ENTRY_POINT);
    if (p->faults->lines.count)
        return;
    if (steps_aside)
        host_step_aside(p->host);
    else
        emit_and_write(p, request->as_text);
}

struct stock_result {
    Module module; /* A copy of the input, which our steps leave alone. */
    bool is_adapted;
    struct stock_code binary;
    const char *flaw;
};

/* LLVM's back end crashes on a binding without a name, as `ll-upgrade` makes of an old one. */
static bool name_bindings(struct pass *p)
{
    bool has_named = false;
    Values calls = binding_calls(p->arena, p->module);
    EACH (call, calls) {
        if (!is_known_call(*call) || !LLVMIsNull(operand(*call, BINDING_NAME)) ||
            !is_constant_int(operand(*call, 0)) || !is_constant_int(operand(*call, 1)))
            continue;
        const char *name = format(p->arena, "%s.%u.%u", shader_intrinsic(*call),
                                  constant_u32(operand(*call, 0)), constant_u32(operand(*call, 1)));
        LLVMSetOperand(*call, BINDING_NAME, string_constant(p, name));
        has_named = true;
    }
    return has_named;
}

/* The guards that this plugin leaves in `opt` would stop that back end too. */
static bool adapt_to_back_end(struct pass *p, Module module)
{
    struct pass copy = *p;
    copy.module = module;
    bool has_guards = calls_to(p->arena, module, GUARD_PREFIX).count;
    if (has_guards) {
        remove_guards(&copy);
        run_stock(&copy, "strip-dead-prototypes");
    }
    return name_bindings(&copy) || has_guards;
}

/* Vulkan forbids imports and exports, so its rules are only for a module that could run. */
static void try_stock_back_end(struct pass *p, struct stock_result *stock)
{
    const char *rules = has_entry_point(stock->module) ? LLVMGetTarget(stock->module) : "";
    stock->is_adapted = adapt_to_back_end(p, stock->module);
    stock->binary =
        stock_compile(p->arena, host_code_request(p->host)->machine, stock->module, false);
    if (stock->binary.bytes)
        stock->flaw = find_flaw(p->arena, rules, stock->binary.bytes, stock->binary.size);
}

static bool write_stock_code(struct pass *p, const struct stock_result *stock)
{
    const struct code_request *request = host_code_request(p->host);
    struct stock_code code = request->as_text
                                 ? stock_compile(p->arena, request->machine, stock->module, true)
                                 : stock->binary;
    if (code.bytes)
        host_write_code(p->host, code.bytes, code.size);
    return code.bytes;
}

/* It steps aside where it can, so that all the host's flags for reports have their effect. */
static bool leave_to_stock(struct pass *p, struct stock_result *stock)
{
    const struct code_request *request = host_code_request(p->host);
    if (!asks_for_back_end(request)) {
        try_stock_back_end(p, stock);
        if (!stock->binary.bytes || stock->flaw)
            return false;
    }
    if (!request->has_back_end || stock->is_adapted)
        return write_stock_code(p, stock);
    host_step_aside(p->host);
    return true;
}

/* LLVM's back end knows many by name, and any other is an import, which Vulkan forbids. */
static bool calls_undefined_function(Module module)
{
    EACH_FUNCTION (function, module)
        if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
            !after_prefix(name_of(function), "llvm."))
            return true;
    return false;
}

/* The last step refuses what our emitter has no form for. The others find faults in the shader,
 * which LLVM's back end may miss, such as a store to a read-only buffer. */
static bool has_fault(struct pass *p, Module input)
{
    if (calls_undefined_function(input))
        return false;
    return p->stopped || p->faults->lines.count != count_illegalities(p);
}

static void withdraw_errors(struct pass *p, const char *flaw)
{
    const char *result = flaw ? format(p->arena, ", which the validator refuses (%s)", flaw) : "";
    host_warn(p->context,
              format(p->arena, "LLVM's back end wrote this code%s; the plugin cannot: %s", result,
                     p->faults->lines.at[0]));
    *p->faults = (struct faults){.arena = p->faults->arena};
    p->stopped = false;
}

/* Those who work on that back end get its code even where that is not valid. */
static bool is_good_enough(struct pass *p, enum claim claim, const struct stock_result *stock)
{
    if (!stock->binary.bytes || (claim == WHOLE_SHADER && stock->flaw))
        return false;
    return !stock->flaw || has_option_of_back_end() ||
           !find_flaw(p->arena, "", stock->binary.bytes, stock->binary.size);
}

static void fall_back(struct pass *p, enum claim claim, struct stock_result *stock)
{
    if (asks_for_back_end(host_code_request(p->host)) ||
        (claim == WHOLE_SHADER && has_fault(p, stock->module)))
        return;
    if (claim != THEIRS)
        try_stock_back_end(p, stock);
    if (is_good_enough(p, claim, stock) && write_stock_code(p, stock))
        withdraw_errors(p, stock->flaw);
}

static void write_either(struct pass *p, enum claim claim)
{
    struct stock_result stock = {.module = LLVMCloneModule(p->module)};
    if (claim != THEIRS || !leave_to_stock(p, &stock))
        legalize_and_write(p);
    if (p->faults->lines.count)
        fall_back(p, claim, &stock);
    LLVMDisposeModule(stock.module);
}

void write_spirv_code(struct pass *p)
{
    enum claim claim = claim_on(p);
    bool is_headless = lacks_entry_point(p->module);
    if (claim == OURS_ALONE)
        legalize_and_write(p);
    else
        write_either(p, claim);
    if (is_headless && !p->faults->lines.count)
        host_warn(p->context, NO_ENTRY_POINT);
}
