#include "dxil/program/shader_model.h"

static bool refuse_triple(struct pass *p)
{
    return fail(p, NULL,
                "the target triple %s names no shader model and stage from 6.0 to 6.%d; use one "
                "like 'dxil-pc-shadermodel6.6-compute'",
                quoted(p->arena, LLVMGetTarget(p->module)), LATEST_MINOR);
}

bool read_shader_model(struct pass *p, struct shader_model *out)
{
    const struct dxil_triple named = read_dxil_triple(p->arena, p->module);
    unsigned minor = named.minor == UNNAMED_MINOR ? named.dxil_minor : named.minor;
    *out = (struct shader_model){
        minor, named.stage ? stage_named(named.stage) : STAGE_LIBRARY, {6, minor}};
    for (unsigned major = 4; major < 6 && named.model; major++) {
        unsigned older = minor_after(named.model, format(p->arena, "shadermodel%u.", major));
        if (older <= 1)
            *out = (struct shader_model){0, out->stage, {major, older}};
    }
    bool exists = !named.is_foreign && out->minor <= LATEST_MINOR && out->stage < STAGE_COUNT;
    return exists || refuse_triple(p);
}

bool require_shader_model(struct pass *p, struct shader_model *out)
{
    return read_shader_model(p, out) && (out->named[0] == 6 || refuse_triple(p));
}

bool require_whole_triple(struct pass *p)
{
    const struct dxil_triple named = read_dxil_triple(p->arena, p->module);
    bool is_whole = !named.is_foreign && named.minor <= LATEST_MINOR && named.stage &&
                    stage_row(stage_named(named.stage))->prefix;
    return is_whole || refuse_triple(p);
}
