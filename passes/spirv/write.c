/* Legalizes the module unless that is done, and writes it; or where LLVM's back end is asked for,
 * legalizes for that and leaves the writing to it. Writes nothing after an error.
 * In `llc`, what that back end can compile by itself is never refused; see docs/spirv.md. */
#include "model/stages.h"
#include "spirv/back_end.h"
#include "spirv/claims.h"
#include "spirv/emit/emit.h"
#include "spirv/fallback.h"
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

static bool lacks_entry_point(Module module)
{
    return !has_entry_point(module) && stage_has(module_stage(module), STANDS_ALONE);
}

static void legalize_and_write(struct pass *p, bool needs_entry_point)
{
    const struct code_request *request = host_code_request(p->host);
    bool steps_aside = asks_for_back_end(request);
    const char *for_back_end = back_end_stops_early() ? "llvm;lenient" : "llvm";
    p->parameters = steps_aside ? for_back_end : "direct";
    legalize_for_vulkan(p);
    if (!p->faults->lines.count && lacks_entry_point(p->module)) {
        if (needs_entry_point)
            fail(p, NULL, NO_ENTRY_POINT);
        else
            host_warn(p->context, NO_ENTRY_POINT);
    }
    if (p->faults->lines.count)
        return;
    if (steps_aside)
        host_step_aside(p->host);
    else
        emit_and_write(p, request->as_text);
}

static void write_either(struct pass *p)
{
    const char *reason = why_not_ours(p);
    bool is_watched = asks_for_back_end(host_code_request(p->host));
    if (reason && is_watched) {
        host_step_aside(p->host);
        return;
    }
    struct fallback fallback = {LLVMCloneModule(p->module), .reason = reason};
    if (!reason || !write_if_flawless(p, &fallback))
        legalize_and_write(p, false);
    if (p->faults->lines.count && !is_watched)
        write_after_refusal(p, &fallback);
    LLVMDisposeModule(fallback.module);
}

void write_spirv_code(struct pass *p)
{
    if (may_leave_to_back_end(p))
        write_either(p);
    else
        legalize_and_write(p, true);
}
