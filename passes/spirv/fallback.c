#include "spirv/fallback.h"

#include "common/optimizer/guards.h"
#include "common/target.h"
#include "model/binding.h"
#include "model/stages.h"
#include "spirv/back_end.h"
#include "spirv/claims.h"
#include "spirv/emit/emit.h"
#include "spirv/passes.h"

/* LLVM's back end crashes on a binding without a name, as `ll-upgrade` makes of an old one. */
static void name_bindings(struct pass *p)
{
    Values calls = binding_calls(p->arena, p->module);
    EACH (call, calls) {
        if (!is_known_call(*call) || !LLVMIsNull(operand(*call, BINDING_NAME)) ||
            !is_constant_int(operand(*call, 0)) || !is_constant_int(operand(*call, 1)))
            continue;
        const char *name = format(p->arena, "%s.%u.%u", shader_intrinsic(*call),
                                  constant_u32(operand(*call, 0)), constant_u32(operand(*call, 1)));
        LLVMSetOperand(*call, BINDING_NAME, string_constant(p, name));
    }
}

/* The guards that this plugin leaves in `opt` would stop that back end too. */
static void adapt_to_back_end(struct pass *p, Module module)
{
    struct pass copy = *p;
    copy.module = module;
    if (calls_to(p->arena, module, GUARD_PREFIX).count) {
        remove_guards(&copy);
        run_stock(&copy, "strip-dead-prototypes");
    }
    name_bindings(&copy);
}

/* Vulkan forbids imports and exports, so its rules are only for a module that could run. */
static bool try_back_end(struct pass *p, struct fallback *f)
{
    if (f->is_tried)
        return f->binary.bytes;
    const char *rules = has_entry_point(f->module) ? LLVMGetTarget(f->module) : "";
    adapt_to_back_end(p, f->module);
    f->is_tried = true;
    f->binary = stock_compile(p->arena, host_code_request(p->host)->machine, f->module, false);
    if (f->binary.bytes)
        f->flaw = find_flaw(p->arena, rules, f->binary.bytes, f->binary.size);
    return f->binary.bytes;
}

static bool write_with_warning(struct pass *p, const struct fallback *f, const char *reason)
{
    const struct code_request *request = host_code_request(p->host);
    struct stock_code code =
        request->as_text ? stock_compile(p->arena, request->machine, f->module, true) : f->binary;
    if (!code.bytes)
        return false;
    host_write_code(p->host, code.bytes, code.size);
    const char *flaw =
        f->flaw ? format(p->arena, ", which the validator refuses (%s)", f->flaw) : "";
    host_warn(
        p->context,
        format(p->arena, "LLVM's back end wrote this code%s; the plugin cannot: %s", flaw, reason));
    return true;
}

bool write_if_flawless(struct pass *p, struct fallback *f)
{
    return try_back_end(p, f) && !f->flaw && write_with_warning(p, f, f->reason);
}

/* LLVM's back end knows many undefined functions by name, and some constrained intrinsics. */
static bool calls_what_we_lack(struct pass *p, Module input)
{
    Values calls = calls_to(p->arena, input, "");
    EACH (call, calls) {
        const char *name = callee_name(*call);
        if (after_prefix(name, "llvm.experimental.constrained.") ||
            (!after_prefix(name, "llvm.") && !p->plugin->target->is_native(p, *call)))
            return true;
    }
    return false;
}

/* The last step refuses what our emitter has no form for. The others find faults in the shader,
 * which LLVM's back end may miss, such as a store to a read-only buffer. */
static bool has_fault(struct pass *p, Module input)
{
    if (calls_what_we_lack(p, input))
        return false;
    return p->stopped || p->faults->lines.count != count_illegalities(p);
}

/* Those who work on that back end get its code for a fragment even where that is not valid. */
static bool is_good_enough(struct pass *p, struct fallback *f)
{
    if (!f->reason && stage_has(module_stage(f->module), STANDS_ALONE))
        return !has_fault(p, f->module) && try_back_end(p, f) && !f->flaw;
    return try_back_end(p, f) && (!f->flaw || has_option_of_back_end() ||
                                  !find_flaw(p->arena, "", f->binary.bytes, f->binary.size));
}

void write_after_refusal(struct pass *p, struct fallback *f)
{
    if (!is_good_enough(p, f) || !write_with_warning(p, f, p->faults->lines.at[0]))
        return;
    *p->faults = (struct faults){.arena = p->faults->arena};
    p->stopped = false;
}
