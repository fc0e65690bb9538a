#include "options.h"

#include <ctype.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum kind { SETS_TEXT, SETS_VALUE, ADDS_TEXT, ADDS_VALUE, ADDS_WARNING, ADDS_WORDS, DOES_NOTHING };

static const struct flag {
    enum kind kind;
    const char *name;
    size_t member;
    const char *text; /* What it sets or adds, or the name of its value. */
    const char *help;
} flags[] = {
#define ROW(kind, name, member, text, help)                                                        \
    {kind, name, offsetof(struct options, member), text, help},
#define FLAG(...) ROW(SETS_TEXT, __VA_ARGS__)
#define VALUE(...) ROW(SETS_VALUE, __VA_ARGS__)
#define ITEM(...) ROW(ADDS_TEXT, __VA_ARGS__)
#define LIST(...) ROW(ADDS_VALUE, __VA_ARGS__)
#define WARNING(name, help) ROW(ADDS_WARNING, name, warnings, "NAME", help)
#define SEVERAL(...) ROW(ADDS_WORDS, __VA_ARGS__)
#define IGNORED(name) ROW(DOES_NOTHING, name, action, "", NULL)
#include "options.def"
};

#define EACH_FLAG(flag)                                                                            \
    for (const struct flag *flag = flags; flag < flags + sizeof flags / sizeof *flags; flag++)

__attribute__((format(printf, 2, 3))) static bool refuse(struct options *o, const char *pattern,
                                                         ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(o->problem, sizeof o->problem, pattern, arguments);
    va_end(arguments);
    return false;
}

static bool takes_value(const struct flag *flag)
{
    return flag->kind == SETS_VALUE || flag->kind == ADDS_VALUE || flag->kind == ADDS_WARNING;
}

static bool ends_in_equals(const struct flag *flag)
{
    return flag->name[strlen(flag->name) - 1] == '=';
}

/* The longest that fits. Only a short name takes its value without a space or an equals sign. */
static const struct flag *flag_named(const char *word)
{
    const struct flag *found = NULL;
    EACH_FLAG (flag) {
        size_t length = strlen(flag->name);
        if (strncmp(word, flag->name, length) != 0 || (found && strlen(found->name) > length))
            continue;
        if (!word[length] || ends_in_equals(flag) ||
            (takes_value(flag) && (length <= 2 || word[length] == '=')))
            found = flag;
    }
    return found;
}

static void add(struct list *list, const char *item)
{
    list->at[list->count++] = item;
}

static bool is_number(const char *text)
{
    return *text && strlen(text) <= 9 && !text[strspn(text, "0123456789")];
}

static bool fits_operand(const char *name, const char *word)
{
    if (!strncmp(name, "REGISTER", strlen("REGISTER")))
        return *word && strchr("btsu", tolower((unsigned char)*word)) && is_number(word + 1);
    return is_number(word) || (!strcmp(name, "SPACE") && !strcmp(word, "all"));
}

/* Adds the flag's name, then an operand for each word of its text. */
static bool read_operands(struct options *o, const struct flag *flag, size_t *at)
{
    struct list *list = (struct list *)((char *)o + flag->member);
    const char *given = o->words[*at];
    add(list, flag->name);
    for (const char *name = flag->text; name;
         name = strchr(name, ' ') ? strchr(name, ' ') + 1 : NULL) {
        ++*at;
        if (*at == o->word_count || !fits_operand(name, o->words[*at]))
            return refuse(o, "%s needs %s", given, flag->text);
        add(list, o->words[*at]);
    }
    return true;
}

static bool read_flag(struct options *o, const struct flag *flag, size_t *at)
{
    const char *word = o->words[*at];
    const char *value = word + 1 + strlen(flag->name);
    void *member = (char *)o + flag->member;
    if (flag->kind == ADDS_WORDS)
        return read_operands(o, flag, at);
    if (flag->kind == ADDS_WARNING && (*word != '-' || !islower((unsigned char)*value)))
        return refuse(o, "the flag '%s' is not supported", word);
    value += *value == '=';
    if (takes_value(flag) && !*value && !ends_in_equals(flag) && *at + 1 < o->word_count)
        value = o->words[++*at];
    if (takes_value(flag) && !*value)
        return refuse(o, "%s needs a value: %s", word, flag->text);
    if (flag->kind == ADDS_WARNING)
        value = word;
    else if (!takes_value(flag))
        value = flag->text;
    if (flag->kind == SETS_TEXT || flag->kind == SETS_VALUE)
        *(const char **)member = value;
    else if (flag->kind != DOES_NOTHING)
        add(member, value);
    return true;
}

/* A word that starts with a slash is a path if it is there, or if it is not a flag. */
static bool read_word(struct options *o, size_t *at)
{
    const char *word = o->words[*at];
    bool may_be_flag = (*word == '-' && word[1]) || (*word == '/' && access(word, F_OK) != 0);
    const struct flag *flag = may_be_flag ? flag_named(word + 1) : NULL;
    if (flag)
        return read_flag(o, flag, at);
    if (may_be_flag && (*word == '-' || !strpbrk(word + 1, "/.")))
        return refuse(o, "the flag '%s' is not supported; --help lists those that are", word);
    add(&o->inputs, word);
    return true;
}

bool parse_options(const char *const *words, size_t count, struct options *out)
{
    *out = (struct options){words, .word_count = count};
    struct list *lists[] = {&out->inputs,   &out->defines,         &out->include_folders,
                            &out->warnings, &out->shifts,          &out->extensions,
                            &out->bindings, &out->globals_binding, &out->heaps,
                            &out->exports,  &out->precise_outputs};
    const char **room =
        (const char **)calloc(sizeof lists / sizeof *lists * (count + 1), sizeof *room);
    if (!room)
        return refuse(out, "out of memory");
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        lists[i]->at = room + i * (count + 1);
    for (size_t at = 0; at < count; at++)
        if (!read_word(out, &at))
            return false;
    if (out->jobs && (!is_number(out->jobs) || !strtoul(out->jobs, NULL, 10)))
        return refuse(out, "-j needs a number above 0, not '%s'", out->jobs);
    return true;
}

void dispose_options(struct options *o)
{
    free((void *)o->inputs.at);
}

static bool is_identifier(const char *text)
{
    const char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return !*end && !isdigit((unsigned char)*text);
}

/* Older versions of DXC take the output's name after -P. One that may be a source's is an input. */
static void take_preprocessed_name(struct options *o)
{
    for (size_t at = 1; o->inputs.count == 2 && !o->preprocessed && at < o->word_count; at++) {
        const char *before = o->words[at - 1];
        bool is_first = o->words[at] == o->inputs.at[0];
        const char *extension = strrchr(o->words[at], '.');
        bool is_source =
            !extension || (strcmp(extension, ".i") != 0 && strcmp(extension, ".pp") != 0);
        if ((strcmp(before, "-P") != 0 && strcmp(before, "/P") != 0) || is_source ||
            (!is_first && o->words[at] != o->inputs.at[1]))
            continue;
        o->preprocessed = o->words[at];
        o->inputs.at[0] = o->inputs.at[is_first];
        o->inputs.at[--o->inputs.count] = NULL;
    }
}

bool is_root_signature_profile(const struct options *o)
{
    return o->profile && !strncmp(o->profile, "rootsig_", strlen("rootsig_"));
}

bool check_options(struct options *o)
{
    take_preprocessed_name(o);
    if (!o->inputs.count)
        return refuse(o, "no input file; --help explains the command line");
    if (!o->profile && !o->preprocesses && !(o->dependencies && !strcmp(o->dependencies, "print")))
        return refuse(o, "no profile; give one, such as -T cs_6_0");
    if (!o->spirv && (o->environment || o->layout || o->entry_name || o->reconverges ||
                      o->shifts.count || o->bindings.count || o->globals_binding.count))
        return refuse(o, "the -fspv and -fvk flags need -spirv");
    if (o->shifts.count && o->bindings.count)
        return refuse(o, "-fvk-bind-register cannot be combined with a shift");
    if (o->default_space && !is_number(o->default_space))
        return refuse(o, "-auto-binding-space needs a number, not '%s'", o->default_space);
    if (o->location_order && strcmp(o->location_order, "alpha") != 0 &&
        strcmp(o->location_order, "decl") != 0)
        return refuse(o, "-fvk-stage-io-order= takes alpha or decl");
    if (is_root_signature_profile(o) && !o->preprocesses &&
        (o->listing || o->reflection || !(o->object || o->header || o->root_signature)))
        return refuse(o,
                      "a root signature has no listing and no resources; write it with -Fo or -Fh");
    if (o->spirv && o->root_signature)
        return refuse(o, "-Frs is only for DXIL");
    for (const char **name = o->extensions.at; *name; name++)
        if (!is_extension_name(*name))
            return refuse(
                o, "-fspv-extension= takes KHR or a known name like SPV_KHR_multiview, not '%s'",
                *name);
    if (o->validator && (o->spirv || strlen(o->validator) != 3 ||
                         strncmp(o->validator, "1.", 2) != 0 || !strchr("678", o->validator[2])))
        return refuse(o, "-validator-version takes 1.6, 1.7 or 1.8, and only for DXIL");
    if (o->variable && !is_identifier(o->variable))
        return refuse(o, "-Vn needs a name that C allows, not '%s'", o->variable);
    if (o->preprocesses &&
        (o->object || o->listing || o->header || o->reflection || o->root_signature))
        return refuse(o, "-P writes no other output; name its own with -Fi");
    return true;
}

void print_help(FILE *out)
{
    fputs("usage: hlslc -T PROFILE [FLAGS] INPUT... [@RESPONSE_FILE]\n"
          "Compiles HLSL to DXIL or SPIR-V. Flags may start with / instead of -.\n"
          "An output that is a folder gets a file named after each input.\n\n",
          out);
    EACH_FLAG (flag) {
        if (!flag->help)
            continue;
        bool has_value = takes_value(flag) || flag->kind == ADDS_WORDS;
        bool is_joined = ends_in_equals(flag) || flag->kind == ADDS_WARNING;
        int width = fprintf(out, "  -%s%s%s", flag->name, has_value && !is_joined ? " " : "",
                            has_value ? flag->text : "");
        fprintf(out, "%*s %s\n", width < 29 ? 29 - width : 0, "", flag->help);
    }
    fputs("\nAccepted, since they cannot change the result:\n ", out);
    int width = 0;
    EACH_FLAG (flag) {
        if (flag->kind == DOES_NOTHING)
            width = width > 60 ? fprintf(out, "\n  -%s", flag->name)
                               : width + fprintf(out, " -%s", flag->name);
    }
    fputs("\n", out);
}
