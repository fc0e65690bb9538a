/* Legalizes the module unless that is done, and writes it; or where LLVM's back end is asked for,
 * legalizes for that and leaves the writing to it. Writes nothing after an error. */
#include "common/flow/finalize_linkage.h"
#include "model/stages.h"
#include "spirv/back_end.h"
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

void write_spirv_code(struct pass *p)
{
    const struct code_request *request = host_code_request(p->host);
    bool steps_aside = asks_for_back_end(request);
    const char *for_back_end = back_end_stops_early() ? "llvm;lenient" : "llvm";
    p->parameters = steps_aside ? for_back_end : "direct";
    legalize_for_vulkan(p);
    if (!p->faults->lines.count && keeps_exports(p) &&
        stage_has(module_stage(p->module), COMPILES_TO_SPIRV))
        fail(p, NULL,
             "the module has no entry point; give a function the attribute \"hlsl.shader\"");
    if (p->faults->lines.count)
        return;
    if (steps_aside)
        host_step_aside(p->host);
    else
        emit_and_write(p, request->as_text);
}
