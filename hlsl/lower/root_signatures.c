/* From the text of a root signature to `!dx.rootsignatures`. Its words have any case. */
#include "bridge/io.h"
#include "hlsl/lower/libraries.h"
#include "model/root_signature.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <strings.h>

struct named_value {
    const char *name;
    uint32_t value;
};

// clang-format off
static const struct named_value
    root_flags[] = {{"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 1}, {"DENY_VERTEX_SHADER_ROOT_ACCESS", 2},
        {"DENY_HULL_SHADER_ROOT_ACCESS", 4}, {"DENY_DOMAIN_SHADER_ROOT_ACCESS", 8},
        {"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10}, {"DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20},
        {"ALLOW_STREAM_OUTPUT", 0x40}, {"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", 0x100},
        {"DENY_MESH_SHADER_ROOT_ACCESS", 0x200}, {"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", 0x400},
        {"SAMPLER_HEAP_DIRECTLY_INDEXED", 0x800}, {"AllowLowTierReservedHwCbLimit", 0x80000000}, {0}},
    local_flags[] = {{"LOCAL_ROOT_SIGNATURE", 0}, {0}}, /* A subobject's kind says that. */
    data_flags[] = {{"DESCRIPTORS_VOLATILE", 1}, {"DATA_VOLATILE", 2}, {"DATA_STATIC_WHILE_SET_AT_EXECUTE", 4},
        {"DATA_STATIC", 8}, {"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", 0x10000}, {0}},
    visibilities[] = {{"SHADER_VISIBILITY_ALL", 0}, {"SHADER_VISIBILITY_VERTEX", 1}, {"SHADER_VISIBILITY_HULL", 2},
        {"SHADER_VISIBILITY_DOMAIN", 3}, {"SHADER_VISIBILITY_GEOMETRY", 4}, {"SHADER_VISIBILITY_PIXEL", 5},
        {"SHADER_VISIBILITY_AMPLIFICATION", 6}, {"SHADER_VISIBILITY_MESH", 7}, {0}},
    addresses[] = {{"TEXTURE_ADDRESS_WRAP", 1}, {"TEXTURE_ADDRESS_MIRROR", 2}, {"TEXTURE_ADDRESS_CLAMP", 3},
        {"TEXTURE_ADDRESS_BORDER", 4}, {"TEXTURE_ADDRESS_MIRROR_ONCE", 5}, {"TEXTURE_ADDRESS_MIRRORONCE", 5}, {0}},
    comparisons[] = {{"COMPARISON_NEVER", 1}, {"COMPARISON_LESS", 2}, {"COMPARISON_EQUAL", 3},
        {"COMPARISON_LESS_EQUAL", 4}, {"COMPARISON_GREATER", 5}, {"COMPARISON_NOT_EQUAL", 6},
        {"COMPARISON_GREATER_EQUAL", 7}, {"COMPARISON_ALWAYS", 8}, {0}},
    borders[] = {{"STATIC_BORDER_COLOR_TRANSPARENT_BLACK", 0}, {"STATIC_BORDER_COLOR_OPAQUE_BLACK", 1},
        {"STATIC_BORDER_COLOR_OPAQUE_WHITE", 2}, {"STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT", 3},
        {"STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT", 4}, {0}},
    reductions[] = {{"FILTER_COMPARISON_", 0x80}, {"FILTER_MINIMUM_", 0x100}, {"FILTER_MAXIMUM_", 0x180}, {"FILTER_", 0}, {0}},
    filters[] = {{"MIN_MAG_MIP_POINT", 0}, {"MIN_MAG_POINT_MIP_LINEAR", 1}, {"MIN_POINT_MAG_LINEAR_MIP_POINT", 4},
        {"MIN_POINT_MAG_MIP_LINEAR", 5}, {"MIN_LINEAR_MAG_MIP_POINT", 0x10}, {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11},
        {"MIN_MAG_LINEAR_MIP_POINT", 0x14}, {"MIN_MAG_MIP_LINEAR", 0x15}, {"MIN_MAG_ANISOTROPIC_MIP_POINT", 0x54},
        {"ANISOTROPIC", 0x55}, {0}},
    counts[] = {{"unbounded", UINT32_MAX}, {0}},
    offsets[] = {{"DESCRIPTOR_RANGE_OFFSET_APPEND", UINT32_MAX}, {0}};
// clang-format on

enum syntax { A_REGISTER, A_NUMBER, A_REAL, A_WORD, A_FILTER, SOME_FLAGS };

/* The arguments of an element, in the order of its metadata. */
struct argument {
    const char *key;
    enum syntax syntax;
    const struct named_value *words;
    double initial; /* Negative if it must be given. */
};

#define VISIBILITY {"visibility", A_WORD, visibilities, 0}
#define REGISTER {"a register", A_REGISTER, NULL, -1}, {"space", A_NUMBER, NULL, 0}
static const struct argument constants_arguments[] = {
    VISIBILITY, REGISTER, {"num32BitConstants", A_NUMBER, NULL, -1}, {0}};
static const struct argument descriptor_arguments[] = {
    VISIBILITY, REGISTER, {"flags", SOME_FLAGS, data_flags, 0}, {0}};
static const struct argument range_arguments[] = {{"numDescriptors", A_NUMBER, counts, 1},
                                                  REGISTER,
                                                  {"offset", A_NUMBER, offsets, UINT32_MAX},
                                                  {"flags", SOME_FLAGS, data_flags, 0},
                                                  {0}};
static const struct argument sampler_arguments[] = {{"filter", A_FILTER, filters, 0x55},
                                                    {"addressU", A_WORD, addresses, 1},
                                                    {"addressV", A_WORD, addresses, 1},
                                                    {"addressW", A_WORD, addresses, 1},
                                                    {"mipLODBias", A_REAL, NULL, 0},
                                                    {"maxAnisotropy", A_NUMBER, NULL, 16},
                                                    {"comparisonFunc", A_WORD, comparisons, 4},
                                                    {"borderColor", A_WORD, borders, 2},
                                                    {"minLOD", A_REAL, NULL, 0},
                                                    {"maxLOD", A_REAL, NULL, FLT_MAX},
                                                    REGISTER,
                                                    VISIBILITY,
                                                    {0}};

struct reader {
    struct lowering *l;
    const char *rest;
    char *word; /* The current one; empty at the end. */
    const char *problem;
    unsigned version;
    bool is_local;
};

static void next_word(struct reader *r)
{
    const char *start = r->rest + strspn(r->rest, " \t\r\n");
    size_t length = *start && strchr("(),=|", *start) ? 1 : strcspn(start, "(),=| \t\r\n");
    r->word = arena_copy_text(r->l->arena, start, r->problem ? 0 : length);
    r->rest = start + length;
}

static void refuse_word(struct reader *r, const char *wanted)
{
    if (!r->problem)
        r->problem = format(r->l->arena, "expected %s, not %s", wanted,
                            *r->word ? quoted(r->l->arena, r->word) : "its end");
    *r->word = 0;
}

static bool take_word(struct reader *r, const char *word)
{
    bool is_there = !strcasecmp(r->word, word);
    if (is_there)
        next_word(r);
    return is_there;
}

static void expect_word(struct reader *r, const char *word)
{
    if (!take_word(r, word))
        refuse_word(r, quoted(r->l->arena, word));
}

static bool find_word(const struct named_value *words, const char *text, uint32_t *out)
{
    for (; words && words->name; words++) {
        *out = words->value;
        if (!strcasecmp(words->name, text))
            return true;
    }
    return false;
}

static bool read_whole_number(const char *text, uint32_t *out)
{
    char *end;
    unsigned long long number = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
    *out = (uint32_t)number;
    return isdigit((uint8_t)text[*text == '+']) && !*end && number <= UINT32_MAX;
}

static bool read_filter(const char *text, uint32_t *out)
{
    const struct named_value *reduction = reductions;
    while (reduction->name && strncasecmp(reduction->name, text, strlen(reduction->name)) != 0)
        reduction++;
    bool is_known = reduction->name && find_word(filters, text + strlen(reduction->name), out);
    *out |= reduction->value;
    return is_known;
}

static Value read_real(struct reader *r)
{
    double number = 0;
    size_t length = strlen(r->word);
    bool has_suffix = length > 1 && tolower((uint8_t)r->word[length - 1]) == 'f';
    char *text = arena_copy_text(r->l->arena, r->word, length - has_suffix);
    if (!isdigit((uint8_t)text[strspn(text, "+-.")]) || !io_read_real(text, false, &number) ||
        number > FLT_MAX * (1 + 1e-8) || number < -FLT_MAX * (1 + 1e-8))
        refuse_word(r, "a number that a float can hold");
    next_word(r);
    return real(r->l->p->f32, (float)number);
}

static Value read_value(struct reader *r, const struct argument *a)
{
    uint32_t all = 0;
    if (a->syntax == A_REAL)
        return read_real(r);
    do {
        uint32_t one = 0;
        bool is_read =
            a->syntax == A_FILTER ? read_filter(r->word, &one) : find_word(a->words, r->word, &one);
        if (!is_read && a->syntax != A_WORD && a->syntax != A_FILTER)
            is_read = read_whole_number(r->word, &one) && (a->syntax == A_NUMBER || !one);
        if (!is_read)
            refuse_word(r, format(r->l->arena, "a value for '%s'", a->key));
        all |= one;
        next_word(r);
    } while (a->syntax == SOME_FLAGS && take_word(r, "|"));
    return u32(r->l->p, all);
}

static void read_argument(struct reader *r, const struct argument *arguments, char letter,
                          Value *values)
{
    uint32_t number;
    bool is_register =
        tolower((uint8_t)*r->word) == letter && read_whole_number(r->word + 1, &number);
    const struct argument *a = arguments;
    while (a->key && (is_register ? a->syntax != A_REGISTER : strcasecmp(a->key, r->word) != 0))
        a++;
    if (!a->key || values[a - arguments] || (a->syntax == SOME_FLAGS && r->version == 1)) {
        refuse_word(r,
                    format(r->l->arena,
                           "a '%c' register or another argument of this element and version, once",
                           letter));
        return;
    }
    next_word(r);
    if (!is_register)
        expect_word(r, "=");
    values[a - arguments] = is_register ? u32(r->l->p, number) : read_value(r, a);
}

/* '(' argument % ',' ')' */
static Value read_element(struct reader *r, const char *name, const struct argument *arguments,
                          char letter)
{
    struct pass *p = r->l->p;
    Value fields[COUNT(sampler_arguments) + 1] = {string_node(p, name)};
    size_t count = 1;
    expect_word(r, "(");
    do
        read_argument(r, arguments, letter, fields + 1);
    while (take_word(r, ","));
    for (const struct argument *a = arguments; a->key; a++, count++) {
        if (!fields[count] && a->initial < 0)
            refuse_word(r, a->key);
        if (!fields[count])
            fields[count] = a->syntax == A_REAL ? real(p->f32, a->initial)
                                                : u32(p, (uint32_t)MAX(a->initial, 0));
    }
    expect_word(r, ")");
    /* A static sampler ends with flags that only a later version has. */
    if (arguments == sampler_arguments)
        fields[count++] = u32(p, 0);
    return node_of(p, fields, count);
}

/* Null unless the word names a class of registers. */
static Value read_by_class(struct reader *r, bool is_range)
{
    for (enum resource_class class = 0; class < (is_range ? CLASS_COUNT : CLASS_SAMPLER); class++)
        if (take_word(r, range_name(class)))
            return read_element(
                r, format(r->l->arena, "%s%s", is_range ? "" : "Root", range_name(class)),
                is_range ? range_arguments : descriptor_arguments, register_letter(class));
    return NULL;
}

static Value read_table(struct reader *r)
{
    Values fields = {0};
    PUSH(r->l->arena, fields, string_node(r->l->p, "DescriptorTable"));
    PUSH(r->l->arena, fields, NULL);
    expect_word(r, "(");
    do {
        Value range = read_by_class(r, true);
        if (range) {
            PUSH(r->l->arena, fields, range);
        } else if (!fields.at[1] && take_word(r, "visibility")) {
            expect_word(r, "=");
            fields.at[1] = read_value(r, constants_arguments);
        } else {
            refuse_word(r, "CBV, SRV, UAV, Sampler or one visibility");
        }
    } while (take_word(r, ","));
    expect_word(r, ")");
    fields.at[1] = fields.at[1] ? fields.at[1] : u32(r->l->p, 0);
    return node_of(r->l->p, fields.at, fields.count);
}

static Value read_root_element(struct reader *r)
{
    if (take_word(r, "RootFlags")) {
        expect_word(r, "(");
        Value flags = read_value(r, &(struct argument){"RootFlags", SOME_FLAGS,
                                                       r->is_local ? local_flags : root_flags, 0});
        expect_word(r, ")");
        return node_of(r->l->p, LIST(string_node(r->l->p, "RootFlags"), flags));
    }
    if (take_word(r, "RootConstants"))
        return read_element(r, "RootConstants", constants_arguments, 'b');
    if (take_word(r, "StaticSampler"))
        return read_element(r, "StaticSampler", sampler_arguments, 's');
    Value element = take_word(r, "DescriptorTable") ? read_table(r) : read_by_class(r, false);
    if (!element)
        refuse_word(r, "RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler");
    return element;
}

Value root_signature_in(struct lowering *l, Value entry, const char *text, bool is_local, Token at)
{
    const struct sp_hlsl_options *o = l->s->options;
    const char *version = l->program ? o->root_signature_version : o->profile;
    struct reader r = {l, text, .version = version && same_text(version, "rootsig_1_0") ? 1 : 2,
                       .is_local = is_local};
    Values elements = {0};
    for (next_word(&r); *r.word;) {
        Value element = read_root_element(&r);
        PUSH(l->arena, elements, element);
        if (*r.word)
            expect_word(&r, ",");
    }
    struct root_signature signature;
    Value node = r.problem ? NULL
                           : node_of(l->p, LIST(entry, node_of(l->p, elements.at, elements.count),
                                                u32(l->p, r.version)));
    const char *problem = node ? read_root_signature(l->arena, node, &signature) : r.problem;
    if (problem)
        cannot(l, at, "in the root signature: %s", problem);
    return problem ? NULL : node;
}

void lower_root_signature(struct lowering *l, Value entry, const char *text, Token at)
{
    Value node = root_signature_in(l, entry, text, false, at);
    if (node)
        LLVMAddNamedMetadataOperand(l->p->module, ROOT_SIGNATURES, node);
}
