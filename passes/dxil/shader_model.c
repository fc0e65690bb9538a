#include "dxil/shader_model.h"

#include <string.h>

static const struct {
    const char *name, *prefix;
} stages[STAGE_COUNT] = {
    {"pixel", "ps"},        {"vertex", "vs"},  {"geometry", "gs"},      {"hull", "hs"},
    {"domain", "ds"},       {"compute", "cs"}, {"library", "lib"},      {"raygeneration", NULL},
    {"intersection", NULL}, {"anyhit", NULL},  {"closesthit", NULL},    {"miss", NULL},
    {"callable", NULL},     {"mesh", "ms"},    {"amplification", "as"}, {"node", NULL},
};

static enum stage stage_named(const char *name)
{
    unsigned stage = 0;
    while (stage < STAGE_COUNT && !same_text(stages[stage].name, name))
        stage++;
    return stage;
}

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
    return out->stage < STAGE_COUNT && stage_prefix(out->stage);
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

enum stage stage_of(const struct shader_model *model, Value function)
{
    const char *name = function_attribute(function, "hlsl.shader");
    return name ? stage_named(name) : model->stage;
}

const char *stage_name(enum stage stage)
{
    return stage < STAGE_COUNT ? stages[stage].name : "unknown";
}

const char *stage_prefix(enum stage stage)
{
    return stages[stage].prefix;
}

bool has_thread_groups(enum stage stage)
{
    return stage == STAGE_COMPUTE || (stage >= STAGE_MESH && stage <= STAGE_NODE);
}
