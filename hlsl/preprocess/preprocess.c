/* Defines DXC's macros and the user's, and then reads the source to its end. */
#include "hlsl/preprocess/preprocess.h"

#include "hlsl/base/literals.h"
#include "hlsl/preprocess/preprocessor.h"

#include <ctype.h>

enum { FEW_TOKENS = 4000, MANY_TOKENS = 250000 };

static void define_built_ins(struct preprocessor *p)
{
    static const struct {
        const char *name;
        int kind;
    } macros[] = {{"__LINE__", CURRENT_LINE},
                  {"__FILE__", CURRENT_FILE},
                  {"__COUNTER__", COUNTER},
                  {"_Pragma", PRAGMA_OPERATOR}};
    EACH_ROW (row, macros) {
        Name name = name_for(p->s, row->name);
        name->macro = NEW(p->arena, struct macro, 1);
        name->macro->kind = row->kind;
    }
}

static const char *predefined_text(struct session *s)
{
    static const enum stage stages[] = {STAGE_PIXEL,   STAGE_VERTEX, STAGE_GEOMETRY,
                                        STAGE_HULL,    STAGE_DOMAIN, STAGE_COMPUTE,
                                        STAGE_LIBRARY, STAGE_MESH,   STAGE_AMPLIFICATION};
    Text text = {0};
    append(s->arena, &text,
           "#define __hlsl_dx_compiler 1\n#define __SHADER_PASSES__ 1\n"
           "#define __DXC_VERSION_MAJOR 1\n#define __DXC_VERSION_MINOR 9\n"
           "#define __DXC_VERSION_RELEASE 0\n#define __DXC_VERSION_COMMITS 0\n"
           "#define __HLSL_VERSION %u\n#define __SHADER_TARGET_STAGE %u\n"
           "#define __SHADER_TARGET_MAJOR 6\n#define __SHADER_TARGET_MINOR %u\n",
           s->version, s->stage, s->minor);
    EACH_ROW (stage, stages) {
        char *name = format(s->arena, "%s", stage_name(*stage));
        for (char *letter = name; *letter; letter++)
            *letter = (char)toupper(*letter);
        append(s->arena, &text, "#define __SHADER_STAGE_%s %u\n", name, *stage);
    }
    /* A feature's macro moves a 1 into the second place. */
    append_text(s->arena, &text,
                "#define __has_feature(name) __SECOND_OF(__FEATURE_##name, 0, 0)\n"
                "#define __SECOND_OF(...) __SECOND(__VA_ARGS__)\n"
                "#define __SECOND(first, second, ...) second\n");
    if (s->is_for_vulkan)
        append_text(s->arena, &text, "#define __FEATURE_hlsl_vk_buffer_pointer 0, 1\n");
    if (s->options->has_16_bit_types)
        append_text(s->arena, &text, "#define __HLSL_ENABLE_16_BIT 1\n");
    if (s->is_for_vulkan)
        append(s->arena, &text,
               "#define __spirv__ 1\n#define __SPIRV_MAJOR_VERSION__ 1\n"
               "#define __SPIRV_MINOR_VERSION__ %u\n",
               s->spirv_minor);
    return text.at;
}

/* Each is a file of its own, so that a value cannot run on into the next. */
static void enter_defines(struct preprocessor *p)
{
    const char *const *defines = p->s->options->defines;
    size_t count = 0;
    while (defines && defines[count])
        count++;
    while (count--) {
        const char *text = defines[count];
        int name_length = (int)strcspn(text, "=\r\n");
        const char *value = text[name_length] == '=' ? text + name_length + 1 : "1";
        enter_text(p, "<command line>",
                   format(p->arena, "#define %.*s %.*s", name_length, text,
                          (int)strcspn(value, "\r\n"), value));
    }
}

/* It may be strings, or the text itself. Null if there is no such macro. */
static const char *text_of_macro(struct preprocessor *p, const char *macro)
{
    struct token name = {TOKEN_NAME, .text = macro, .name = name_for(p->s, macro)};
    if (!name.name->macro) {
        caution(p->s, WARN_NO_ROOT_SIGNATURE, NULL, "the root signature's macro %s is not defined",
                quoted(p->arena, macro));
        return NULL;
    }
    Tokens tokens = expand_all(p, (Tokens){&name, 1, 0});
    Text text = {0};
    append_text(p->arena, &text, "");
    EACH (token, tokens) {
        if (token->kind == TOKEN_STRING)
            append_string(p->s, &text, token);
        else
            append(p->arena, &text, "%s%.*s", token->follows_space ? " " : "", (int)token->length,
                   token->text);
    }
    return text.at;
}

struct preprocessed preprocess(struct session *s, const char *root_signature_macro)
{
    struct preprocessor p = {.s = s, .arena = s->arena};
    define_built_ins(&p);
    enter_main_file(&p);
    enter_defines(&p);
    enter_text(&p, "<built-in>", predefined_text(s));
    struct token token;
    do {
        token = next_expanded(&p);
        token.orientation = p.orientation;
        token.warning_state = p.warning_state;
        /* Room that is never written costs nothing, and each copy of a growing list does. */
        if (p.output.count == FEW_TOKENS)
            p.output.at =
                vec_make_room(p.arena, p.output.at, sizeof token, MANY_TOKENS, &p.output.capacity);
        PUSH(p.arena, p.output, token);
    } while (token.kind);
    /* The parser looks a few tokens ahead. */
    for (int i = 0; i < 3; i++)
        PUSH(p.arena, p.output, token);
    struct preprocessed result = {p.output, .paths = p.paths};
    if (root_signature_macro && !s->has_stopped)
        result.root_signature = text_of_macro(&p, root_signature_macro);
    return result;
}
