#include "dxil/program/shader_model.h"

#include <string.h>

enum { ASSUMED_MINOR = 8, UNNAMED = LATEST_MINOR + 1, MALFORMED };

/* The digit in a part such as "shadermodel6.3". */
static unsigned minor_after(const char *part, const char *prefix)
{
    const char *minor = after_prefix(part, prefix);
    if (!minor || !*minor || minor[1] || !strchr("0123456789x", *minor))
        return MALFORMED;
    return *minor == 'x' ? LATEST_MINOR : (unsigned)(*minor - '0');
}

struct named {
    bool is_foreign;
    unsigned dxil_minor, minor;
    const char *stage, *model;
};

static struct named parse_triple(struct pass *p)
{
    Words parts = split_text(p->arena, LLVMGetTarget(p->module), '-');
    struct named named = {.is_foreign = parts.count && !after_prefix(parts.at[0], "dxil"),
                          .dxil_minor = ASSUMED_MINOR,
                          .minor = UNNAMED};
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.at[i];
        if (after_prefix(part, "dxilv"))
            named.dxil_minor = minor_after(part, "dxilv1.");
        if (!after_prefix(part, "shadermodel"))
            continue;
        named.model = part;
        if (same_text(part, "shadermodel6"))
            named.minor = 0;
        else if (!same_text(part, "shadermodel"))
            named.minor = minor_after(part, "shadermodel6.");
        if (i + 1 < parts.count && !same_text(parts.at[i + 1], "unknown"))
            named.stage = parts.at[i + 1];
    }
    return named;
}

static bool refuse_triple(struct pass *p)
{
    return fail(p, NULL,
                "the target triple %s names no shader model and stage from 6.0 to 6.%d; use one "
                "like 'dxil-pc-shadermodel6.6-compute'",
                quoted(p->arena, LLVMGetTarget(p->module)), LATEST_MINOR);
}

bool read_shader_model(struct pass *p, struct shader_model *out)
{
    const struct named named = parse_triple(p);
    unsigned minor = named.minor == UNNAMED ? named.dxil_minor : named.minor;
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
    const struct named named = parse_triple(p);
    bool is_whole = !named.is_foreign && named.minor <= LATEST_MINOR && named.stage &&
                    stage_row(stage_named(named.stage))->prefix;
    return is_whole || refuse_triple(p);
}
