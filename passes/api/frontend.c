/* The functions of frontend.h: from their options to clang's. */
#include "bridge/clang/frontend.h"
#include "api/results.h"
#include "model/stages.h"
#include "support/text.h"

#include <ctype.h>
#include <llvm-c/Core.h>
#include <shader-passes/frontend.h>

struct result {
    struct sp_hlsl_result public;
    struct arena *arena;
};

/* Each gets the newest SPIR-V that it is sure to take. Without a version in the triple, that is
 * what Vulkan 1.0 or 1.1 takes, and for any later one 1.4. */
static const struct {
    const char *name, *triple;
} environments[] = {
    {"vulkan1.0", "spirv-unknown-vulkan1.0"},         {"vulkan1.1", "spirv-unknown-vulkan1.1"},
    {"vulkan1.1spirv1.4", "spirv-unknown-vulkan1.2"}, {"vulkan1.2", "spirv1.5-unknown-vulkan1.2"},
    {"vulkan1.3", "spirv1.6-unknown-vulkan1.3"},
};

static const char *choose_triple(struct arena *arena, const struct sp_hlsl_options *o,
                                 const char **out)
{
    enum stage wanted = stage_of_profile(o->profile);
    const char *stage = stage_name(wanted);
    bool is_compiled = wanted == STAGE_LIBRARY ||
                       stage_has(wanted, o->vulkan ? COMPILES_TO_SPIRV : COMPILES_TO_DXIL);
    const char *minor = is_compiled ? after_prefix(strchr(o->profile, '_'), "_6_") : NULL;
    if (!minor || !isdigit(*minor) || minor[1] || *minor > '8')
        return format(
            arena,
            "the profile %s is not supported; use cs, vs or ps, from 6_0 to 6_8, as in cs_6_0",
            quoted(arena, o->profile));
    if (o->has_16_bit_types && *minor < '2')
        return "16-bit types need shader model 6.2 or later";
    *out = o->vulkan ? NULL
                     : format(arena, "dxilv1.%s-unknown-shadermodel6.%s-%s", minor, minor, stage);
    EACH_ROW (row, environments)
        if (o->vulkan && same_text(o->vulkan, row->name))
            *out = format(arena, "%s-%s", row->triple, stage);
    return *out ? NULL
                : format(arena,
                         "the target environment %s is not supported; use vulkan1.0 to vulkan1.3",
                         quoted(arena, o->vulkan));
}

static void add_each(struct arena *arena, Words *arguments, const char *flag,
                     const char *const *values)
{
    for (; values && *values; values++) {
        if (flag)
            PUSH(arena, *arguments, flag);
        PUSH(arena, *arguments, *values);
    }
}

#define ADD(...) add_each(arena, &arguments, NULL, (const char *const[]){__VA_ARGS__, NULL})

/* Optimization is left to the passes, and at -O0 clang emits the least. */
static Words clang_arguments(struct arena *arena, const struct sp_hlsl_options *o,
                             const char *triple)
{
    Words arguments = {0};
    /* Clang refuses the older versions of Vulkan, though its output does not depend on them. */
    if (o->vulkan)
        triple = format(arena, "spirv1.6-unknown-vulkan1.3%s", strrchr(triple, '-'));
    ADD("-triple", triple, "-hlsl-entry", o->entry ? o->entry : "main", "-O0",
        "-disable-O0-optnone", "-disable-llvm-passes", "-disable-llvm-verifier",
        "-discard-value-names", "-nostdsysteminc", "-nobuiltininc", "-ferror-limit", "20",
        "-Wconversion", "-Wno-sign-conversion", "-Wno-implicit-int-float-conversion",
        "-Wno-unused-value", "-Wno-extra-semi", "-Wno-float-conversion",
        "-Wno-compound-token-split-by-macro", "-Wno-unknown-warning-option",
        format(arena, "-std=hlsl%s", o->version ? o->version : "2021"),
        o->is_precise ? "-ffp-contract=off" : "-ffp-contract=on",
        o->is_row_major ? "-fmatrix-memory-layout=row-major"
                        : "-fmatrix-memory-layout=column-major");
    if (o->has_16_bit_types)
        ADD("-fnative-half-type", "-fnative-int16-type");
    if (o->has_source_lines)
        ADD("-debug-info-kind=line-tables-only", "-dwarf-version=4", "-fdebug-compilation-dir=.");
    if (o->validator)
        ADD("-validator-version", o->validator);
    if (o->has_colors)
        ADD("-fcolor-diagnostics");
    if (o->vulkan)
        ADD("-D__SHADER_TARGET_MAJOR=6",
            format(arena, "-D__SHADER_TARGET_MINOR=%s", strrchr(o->profile, '_') + 1));
    add_each(arena, &arguments, "-D", o->defines);
    if (same_text(o->path, "-"))
        ADD("-I", ".");
    add_each(arena, &arguments, "-I", o->include_folders);
    add_each(arena, &arguments, NULL, o->warning_flags);
    ADD("-x", "hlsl", *o->path == '-' && o->path[1] ? format(arena, "./%s", o->path) : o->path);
    return arguments;
}

static const char *version_problem(struct arena *arena, const char *version)
{
    static const char *const versions[] = {"2016", "2017", "2018", "2021", "202x"};
    EACH_ROW (known, versions)
        if (!version || same_text(version, *known))
            return NULL;
    return format(arena, "HLSL has no version %s; use 2016, 2017, 2018, 2021 or 202x",
                  quoted(arena, version));
}

struct sp_error *sp_compile_hlsl(LLVMContextRef context, const struct sp_hlsl_options *options,
                                 struct sp_hlsl_result **out)
{
    struct arena *arena = arena_create();
    const char *triple = NULL;
    const char *problem = options->path && options->profile
                              ? version_problem(arena, options->version)
                              : "a path and a profile are needed";
    problem = problem ? problem : choose_triple(arena, options, &triple);
    struct clang_output output = {0};
    if (!problem) {
        Words arguments = clang_arguments(arena, options, triple);
        output = clang_compile(arena, context, arguments.at, arguments.count,
                               options->only_preprocesses);
        problem = output.has_failed ? output.messages : NULL;
    }
    if (output.module)
        LLVMSetTarget(output.module, triple);
    struct sp_error *error = new_error(problem);
    struct result *result = NEW(arena, struct result, 1);
    *result =
        (struct result){{output.module, output.preprocessed, output.messages, output.files}, arena};
    *out = error ? NULL : &result->public;
    if (error)
        arena_dispose(arena);
    return error;
}

void sp_dispose_hlsl_result(struct sp_hlsl_result *result)
{
    if (result)
        arena_dispose(((struct result *)result)->arena);
}
