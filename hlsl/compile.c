#include "hlsl/compile.h"

#include "hlsl/lower/lower.h"
#include "hlsl/preprocess/preprocess.h"
#include "model/dxc_layout.h"

#include <ctype.h>
#include <strings.h>

/* Each gets the newest SPIR-V that it is sure to take. Without a version in the triple, that is
 * what Vulkan 1.0 or 1.1 takes, and for any later one 1.4. */
static const struct {
    const char *name, *triple;
    unsigned spirv_minor;
} environments[] = {
    {"vulkan1.0", "spirv-unknown-vulkan1.0", 0},
    {"vulkan1.1", "spirv-unknown-vulkan1.1", 3},
    {"vulkan1.1spirv1.4", "spirv-unknown-vulkan1.2", 4},
    {"vulkan1.2", "spirv1.5-unknown-vulkan1.2", 5},
    {"vulkan1.3", "spirv1.6-unknown-vulkan1.3", 6},
    {"universal1.5", "spirv1.5-unknown-vulkan1.2", 5},
};

static bool is_root_signature_version(const char *name)
{
    return same_text(name, "rootsig_1_0") || same_text(name, "rootsig_1_1");
}

/* Sets the stage and the shader model. As in DXC, an older model stands for 6.0. */
static const char *read_profile(struct session *s, const char *profile)
{
    enum { LAST_MINOR = 8 };
    s->stage = stage_of_profile(profile);
    const char *model = s->stage == UNKNOWN_STAGE ? "" : strchr(profile, '_');
    const char *minor = same_text(model, "_5_0") || same_text(model, "_5_1") ||
                                same_text(model, "_4_0") || same_text(model, "_4_1")
                            ? "0"
                            : after_prefix(model, "_6_");
    bool is_for_linking = same_text(profile, "lib_6_x");
    if (!is_for_linking && (!minor || !isdigit(*minor) || minor[strspn(minor, "0123456789")]))
        return format(s->arena,
                      "the profile %s is not supported; use vs, hs, ds, gs, ps, cs, as, ms or lib, "
                      "from 6_0 to 6_8, as in cs_6_0",
                      quoted(s->arena, profile));
    s->minor = is_for_linking ? LAST_MINOR : (unsigned)(*minor - '0');
    if (minor[1] || s->minor > LAST_MINOR)
        return format(s->arena, "shader model 6.%s is not supported; use 6.0 to 6.8", minor);
    if (s->stage != STAGE_LIBRARY && s->minor < stage_row(s->stage)->first_minor)
        return format(s->arena, "%s shaders need shader model 6.%u; raise the profile",
                      stage_name(s->stage), stage_row(s->stage)->first_minor);
    return NULL;
}

static const char *library_options_problem(const struct session *s)
{
    const struct sp_hlsl_options *o = s->options;
    const char *linkage = o->default_linkage;
    if (linkage && strcasecmp(linkage, "internal") != 0 && strcasecmp(linkage, "external") != 0)
        return "the default linkage must be internal or external";
    if (s->stage != STAGE_LIBRARY &&
        (linkage || o->exports_only_shaders || (o->exports && *o->exports)))
        return "only a library has exports and a default linkage; use a profile such as lib_6_3";
    if (o->enables_payload_qualifiers && o->disables_payload_qualifiers)
        return "payload qualifiers cannot be both enabled and disabled; drop one of the flags";
    if (o->enables_payload_qualifiers && s->minor < 6)
        return "payload qualifiers need shader model 6.6; raise the profile";
    return NULL;
}

static const char *choose_target(struct session *s, const char **triple)
{
    const struct sp_hlsl_options *o = s->options;
    const char *problem = read_profile(
        s, is_root_signature_version(o->profile) && !o->vulkan ? "lib_6_3" : o->profile);
    problem = problem || o->only_preprocesses ? problem : library_options_problem(s);
    if (problem)
        return problem;
    if (o->has_16_bit_types && (s->minor < 2 || s->version < HLSL_2018))
        return "16-bit types need shader model 6.2 and HLSL 2018, or later ones";
    *triple = o->vulkan ? NULL
                        : format(s->arena, "dxilv1.%u-unknown-shadermodel6.%u-%s", s->minor,
                                 s->minor, stage_name(s->stage));
    EACH_ROW (row, environments) {
        if (o->vulkan && same_text(o->vulkan, row->name)) {
            *triple = format(s->arena, "%s-%s", row->triple, stage_name(s->stage));
            s->spirv_minor = row->spirv_minor;
        }
    }
    return *triple
               ? NULL
               : format(s->arena,
                        "the target environment %s is not supported; use vulkan1.0 to vulkan1.3",
                        quoted(s->arena, o->vulkan));
}

static const char *read_options(struct session *s, const char **triple)
{
    static const struct {
        const char *name;
        enum version version;
    } versions[] = {{"2016", HLSL_2016},
                    {"2017", HLSL_2017},
                    {"2018", HLSL_2018},
                    {"2021", HLSL_2021},
                    {"202x", HLSL_202X}};
    const struct sp_hlsl_options *o = s->options;
    if (!o->path || !o->profile)
        return "a path and a profile are needed";
    const char *fallback = o->has_legacy_globals ? "2016" : "2021";
    EACH_ROW (row, versions)
        s->version =
            same_text(o->version ? o->version : fallback, row->name) ? row->version : s->version;
    if (!s->version)
        return format(s->arena, "HLSL has no version %s; use 2016, 2017, 2018, 2021 or 202x",
                      quoted(s->arena, o->version));
    if (o->root_signature_version && !is_root_signature_version(o->root_signature_version))
        return "the version of a root signature must be rootsig_1_0 or rootsig_1_1";
    if (o->for_vulkan.layout && !packing_named(o->for_vulkan.layout, false))
        return "the layout must be vulkan, dx, gl or scalar";
    if (o->denormals && !same_text(o->denormals, "any") && !same_text(o->denormals, "preserve") &&
        !same_text(o->denormals, "ftz"))
        return "denormals must be any, preserve or ftz";
    if (o->validator && (!after_prefix(o->validator, "1.") || !isdigit(o->validator[2])))
        return "the validator's version must be like 1.8";
    return choose_target(s, triple);
}

/* Tokens tell it before any other message can. */
static void refuse_node_shaders(struct session *s, Tokens tokens)
{
    for (Token t = tokens.at; t + 2 < tokens.at + tokens.count && !s->has_stopped; t++)
        if (t[2].kind == TOKEN_STRING && !strncmp(t[2].text, "\"node\"", t[2].length) &&
            t->kind == TOKEN_NAME && !strcasecmp(t->name->text, "shader"))
            give_up(s, t, "work graphs are not supported, and this is a node shader");
}

const char *compile_hlsl(struct arena *arena, LLVMContextRef context,
                         const struct sp_hlsl_options *given, enum front_stage last,
                         struct sp_hlsl_result *out)
{
    struct sp_hlsl_options *o = memcpy(NEW(arena, struct sp_hlsl_options, 1), given, sizeof *o);
    o->for_vulkan = o->vulkan ? o->for_vulkan : (struct sp_vulkan_options){0};
    struct session s = {arena, o, o->entry ? o->entry : "main", .is_for_vulkan = o->vulkan != NULL};
    const char *triple = NULL;
    const char *problem = read_options(&s, &triple);
    if (problem)
        return problem;
    bool is_root_signature = is_root_signature_version(o->profile);
    const char *macro = is_root_signature ? s.entry : o->root_signature_macro;
    append_text(arena, &s.messages, "");
    read_warning_flags(&s);
    struct preprocessed source = preprocess(&s, o->only_preprocesses || o->vulkan ? NULL : macro);
    struct program *program = NULL;
    if (!o->only_preprocesses && s.stage == STAGE_LIBRARY)
        refuse_node_shaders(&s, source.tokens);
    if (!s.has_stopped && !o->only_preprocesses && !is_root_signature && last >= PARSING) {
        declare_builtins(&s);
        Declarations declarations = parse(&s, source.tokens);
        program = last >= CHECKING ? check(&s, declarations) : NULL;
    }
    if (is_root_signature && !o->only_preprocesses && !source.root_signature)
        complain(&s, NULL, "there is no root signature to compile; name its macro with -E");
    PUSH(arena, source.paths, NULL);
    *out = (struct sp_hlsl_result){.files = source.paths.at};
    if (!s.errors && o->only_preprocesses)
        out->preprocessed = print_tokens(&s, source.tokens);
    else if (!s.errors && last == LOWERING_TO_IR)
        out->module = lower(&s, program, context, triple, source.root_signature);
    s.messages.at[s.messages.count - (s.messages.count > 0)] = 0;
    out->warnings = s.messages.at;
    return s.errors ? s.messages.at : NULL;
}
