#include "model/stages.h"

#include "support/text.h"

static const struct stage_row rows[] = {
#define STAGE(id, number, name, prefix, minor, model, capability, ...)                             \
    [number] = {name,       prefix, minor, SpvExecutionModel##model, SpvCapability##capability,    \
                __VA_ARGS__},
#include "model/stages.def"
    [UNKNOWN_STAGE] = {.name = "unknown", .model = SpvExecutionModelMax},
};

const struct stage_row *stage_row(enum stage stage)
{
    return &rows[MIN(stage, UNKNOWN_STAGE)];
}

bool stage_has(enum stage stage, unsigned traits)
{
    return stage_row(stage)->traits & traits;
}

const char *stage_name(enum stage stage)
{
    return stage_row(stage)->name;
}

bool is_entry_point(Value function)
{
    return !LLVMIsDeclaration(function) && function_attribute(function, STAGE_ATTRIBUTE);
}

static bool could_be_patch_function(Value function)
{
    return !LLVMIsDeclaration(function) && !LLVMCountParams(function) &&
           LLVMGetTypeKind(return_type_of(function)) == LLVMVoidTypeKind &&
           !is_entry_point(function);
}

Value patch_function_of(Value hull_shader)
{
    const char *name = function_attribute(hull_shader, PATCH_FUNCTION_ATTRIBUTE);
    Value named = name ? LLVMGetNamedFunction(LLVMGetGlobalParent(hull_shader), name) : NULL;
    return named && could_be_patch_function(named) ? named : NULL;
}

Value entry_point_of(Value function)
{
    if (is_entry_point(function))
        return function;
    Module module = LLVMGetGlobalParent(function);
    if (!could_be_patch_function(function) ||
        (module_stage(module) != STAGE_HULL && module_stage(module) != STAGE_LIBRARY))
        return NULL;
    EACH_FUNCTION (entry, module)
        if (is_entry_point(entry) && patch_function_of(entry) == function)
            return entry;
    return NULL;
}

enum stage stage_named(const char *name)
{
    enum stage stage = 0;
    while (stage < STAGE_COUNT && !same_text(rows[stage].name, name))
        stage++;
    return stage;
}

enum stage stage_of_profile(const char *profile)
{
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const char *rest = rows[stage].prefix ? after_prefix(profile, rows[stage].prefix) : NULL;
        if (rest && *rest == '_')
            return stage;
    }
    return UNKNOWN_STAGE;
}

bool has_spirv_triple(Module module)
{
    return after_prefix(LLVMGetTarget(module), "spirv");
}

enum stage module_stage(Module module)
{
    const char *last = strrchr(LLVMGetTarget(module), '-');
    return last ? stage_named(last + 1) : UNKNOWN_STAGE;
}

enum stage stage_of(Value function)
{
    const char *name = function_attribute(function, STAGE_ATTRIBUTE);
    if (name)
        return stage_named(name);
    enum stage stage = module_stage(LLVMGetGlobalParent(function));
    return stage == STAGE_LIBRARY && entry_point_of(function) ? STAGE_HULL : stage;
}

const char *missing_stage(struct arena *arena, unsigned stages, enum stage stage)
{
    if (stages == ANY_STAGE || stage == STAGE_LIBRARY ||
        (stage < STAGE_COUNT && stages >> stage & 1))
        return NULL;
    /* To a user, these are kinds of compute shader. */
    if (stages & IN_STAGE(COMPUTE))
        stages &= ~(stages & IN_STAGE(PIXEL) ? WITH_GROUPS ^ IN_STAGE(COMPUTE) : IN_STAGE(NODE));
    Text names = {0};
    while (stages) {
        const char *name = stage_name(__builtin_ctz(stages));
        stages &= stages - 1;
        if (names.count)
            append_text(arena, &names, stages ? ", " : " or ");
        append_text(arena, &names, name);
    }
    return format(arena, "%s %s shader", strchr("ai", *names.at) ? "an" : "a", names.at);
}

bool has_entry_point(Module module)
{
    EACH_FUNCTION (function, module)
        if (is_entry_point(function))
            return true;
    return false;
}
