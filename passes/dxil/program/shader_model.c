#include "dxil/program/shader_model.h"

#include <string.h>

static bool parse_triple(const char *triple, struct shader_model *out)
{
    static const char prefix[] = "-shadermodel6.";
    const char *found = strstr(triple, prefix);
    const char *minor = found ? found + strlen(prefix) : "";
    if (!after_prefix(triple, "dxil") || !*minor || !strchr("0123456789x", *minor) ||
        minor[1] != '-')
        return false;
    *out =
        (struct shader_model){*minor == 'x' ? LATEST_MINOR : *minor - '0', stage_named(minor + 2)};
    return stage_row(out->stage)->prefix;
}

bool require_shader_model(struct pass *p, struct shader_model *out)
{
    const char *triple = LLVMGetTarget(p->module);
    if (parse_triple(triple, out))
        return true;
    return fail(p, NULL,
                "the target triple %s names no shader model and stage from 6.0 to 6.%d; use one "
                "like 'dxil-pc-shadermodel6.6-compute'",
                quoted(p->arena, triple), LATEST_MINOR);
}
