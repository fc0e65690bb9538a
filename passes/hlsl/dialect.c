/* Respells what DXC accepts and clang does not. Keywords that say something about a declaration
 * become `swift_attr` attributes, which generate no code and which the clang plugin reads. */
#include "hlsl/rewriter.h"

#include <ctype.h>
#include <strings.h>

static const char *attribute(struct rewriter *r, const char *word)
{
    return format(r->arena, "__attribute__((swift_attr(\"%s\")))", word);
}

bool is_one_of(const char *text, const char *const *words)
{
    while (*words && !(**words == *text && same_text(*words, text)))
        words++;
    return *words;
}

/* These are names too, unless a type and a declarator follow. */
static size_t rewrite_modifier(struct rewriter *r, size_t at)
{
    static const char *const modifiers[] = {"precise",       "uniform",         "globallycoherent",
                                            "linear",        "centroid",        "sample",
                                            "noperspective", "nointerpolation", NULL};
    const char *word = r->tokens[at].text;
    if (!token_at(r, at + 1).is_word || !is_one_of(word, modifiers) ||
        !(token_at(r, at + 2).is_word || is_at(r, at + 2, "<") || is_at(r, at + 2, "::") ||
          is_at(r, at + 1, "__attribute__")))
        return 0;
    r->is_precise |= same_text(word, "precise");
    emit(r, at, attribute(r, word));
    return 1;
}

static bool is_normalized(const struct rewriter *r, size_t at)
{
    return (is_at(r, at, "unorm") || is_at(r, at, "snorm")) && token_at(r, at + 1).is_word;
}

/* `RWBuffer<unorm float>`: the word moves to the declaration. Anywhere else it means nothing. */
static size_t rewrite_normalized(struct rewriter *r, size_t at)
{
    if (!is_at(r, at + 1, "<") || !is_normalized(r, at + 2))
        return is_normalized(r, at);
    emit(r, at, attribute(r, r->tokens[at + 2].text));
    emit(r, at, NULL);
    return 1;
}

/* `StructuredBuffer<row_major float3x4>`: clang would drop the attribute that the word is. */
static size_t lift_orientation(struct rewriter *r, size_t at)
{
    static const char *const buffers[] = {"StructuredBuffer",
                                          "RWStructuredBuffer",
                                          "AppendStructuredBuffer",
                                          "ConsumeStructuredBuffer",
                                          "RasterizerOrderedStructuredBuffer",
                                          NULL};
    size_t start = at + 2 + is_at(r, at + 2, "const");
    size_t end = start + 9; /* Of `__attribute__((swift_attr("row_major")))`. */
    if (!is_at(r, at + 1, "<") || !is_at(r, start + 3, "swift_attr") || !is_at(r, end - 1, ")") ||
        !is_one_of(r->tokens[at].text, buffers))
        return 0;
    for (size_t i = start; i < end; i++)
        emit(r, i, NULL);
    for (size_t i = at; i < start; i++)
        emit(r, i, NULL);
    return end - at;
}

static size_t add_default_arguments(struct rewriter *r, size_t at)
{
    static const char *const resources[] = {"Buffer",      "Texture1D",        "Texture1DArray",
                                            "Texture2D",   "Texture2DArray",   "Texture3D",
                                            "TextureCube", "TextureCubeArray", NULL};
    const char *word = r->tokens[at].text;
    if (!token_at(r, at + 1).is_word)
        return 0;
    const char *arguments = NULL;
    if (same_text(word, "matrix"))
        arguments = "<float, 4, 4>";
    else if (same_text(word, "vector"))
        arguments = "<float, 4>";
    else if (is_one_of(word, resources))
        arguments = "<vector<float, 4> >";
    if (!arguments)
        return 0;
    emit(r, at, NULL);
    emit(r, at, arguments);
    return 1;
}

static size_t join_unsigned(struct rewriter *r, size_t at)
{
    const char *shape =
        is_at(r, at, "unsigned") ? after_prefix(token_at(r, at + 1).text, "int") : NULL;
    if (!shape || !isdigit(*shape))
        return 0;
    emit(r, at, format(r->arena, "uint%s", shape));
    return 2;
}

/* In a ByteAddressBuffer the value says whether these are signed, and to DXC a literal is not. */
static size_t unsign_atomic_literal(struct rewriter *r, size_t at)
{
    if (!is_at(r, at - 1, ".") ||
        !(is_at(r, at, "InterlockedMin") || is_at(r, at, "InterlockedMax")))
        return 0;
    size_t comma = end_of_value(r, at + 2);
    if (!is_at(r, comma, ",") || !is_at(r, comma + 1, "0") ||
        end_of_value(r, comma + 1) != comma + 2)
        return 0;
    emit(r, at, NULL);
    rewrite_range(r, at + 1, comma + 1);
    emit(r, comma + 1, "(unsigned)");
    return comma + 1 - at;
}

/* Every use is renamed, so a variable may share its semantic's name. Clang takes those of
 * a compute shader only as `uint`s. */
static size_t rename_system_value(struct rewriter *r, size_t at)
{
    static const char *const known_to_clang[] = {"SV_DispatchThreadID", "SV_GroupID",
                                                 "SV_GroupThreadID", "SV_GroupIndex"};
    const char *word = r->tokens[at].text;
    if (toupper(*word) != 'S' || strncasecmp(word, "SV_", 3) != 0 || r->is_library_profile)
        return 0;
    const char *type = is_at(r, at - 1, ":") ? token_at(r, at - 3).text : "";
    bool is_other_integer =
        after_prefix(type, "int") || after_prefix(type, "min16") || after_prefix(type, "uint16");
    EACH_ROW (known, known_to_clang)
        if (!strcasecmp(word, *known) && !is_other_integer)
            return 0;
    emit(r, at, format(r->arena, SEMANTIC_PREFIX "%s", word));
    return 1;
}

/* Clang has no samplers, so the library's pose as SRVs. A capital T stands for their `s`. */
static size_t rewrite_register(struct rewriter *r, size_t at)
{
    const char *word = r->tokens[at].text;
    bool is_sampler = toupper(*word) == 'S';
    if ((!is_sampler && *word != 'T') || !isdigit(word[1]) || !is_at(r, at - 1, "(") ||
        !is_at(r, at - 2, "register"))
        return 0;
    emit(r, at, format(r->arena, "%c%s", is_sampler ? 'T' : 't', word + 1));
    return 1;
}

static size_t rewrite_attribute(struct rewriter *r, size_t at)
{
    bool starts_statement = !token_at(r, at - 1).is_word || is_at(r, at - 1, "else");
    if (!starts_statement || is_at(r, at - 1, "[") || !token_at(r, at + 1).is_word)
        return 0;
    /* As in DXC, only the profile and the entry's name say what is compiled. */
    if (is_at(r, at + 1, "shader") && is_at(r, at + 2, "(") && is_at(r, at + 4, ")") &&
        is_at(r, at + 5, "]"))
        return r->is_library_profile ? 0 : 6;
    /* Vulkan leaves that to the pipeline. */
    if (r->is_vulkan && is_at(r, at + 1, "WaveSize") && is_at(r, at + 2, "("))
        return end_of_group(r, at) - at;
    if (!is_at(r, at + 1, "earlydepthstencil") || !is_at(r, at + 2, "]") ||
        !(token_at(r, at + 3).is_word || is_at(r, at + 3, "[")))
        return 0;
    emit(r, at, attribute(r, "earlydepthstencil"));
    return 3;
}

/* `texture.mips[level]` and `texture.sample[index]` need a copy of the texture's handle. */
static size_t rewrite_slice(struct rewriter *r, size_t at)
{
    bool is_slice =
        (is_at(r, at + 1, "mips") || is_at(r, at + 1, "sample")) && is_at(r, at + 2, "[");
    size_t end = is_slice ? end_of_group(r, at + 2) - 1 : at;
    if (!is_slice || !is_at(r, end + 1, "[") || map_get(&r->declared, r->tokens[at + 1].text))
        return 0;
    emit(r, at + 1, ".__slice(");
    rewrite_range(r, at + 3, end);
    emit(r, end, ")");
    return end + 1 - at;
}

/* Clang would only warn of one that it does not know, and go on to a wrong result. */
static size_t rewrite_vulkan_attribute(struct rewriter *r, size_t at)
{
    static const char *const known[] = {"binding",  "constant_id",       "push_constant",
                                        "location", "ext_builtin_input", NULL};
    const char *name = token_at(r, at + 4).text;
    if (!r->is_vulkan || !is_at(r, at + 1, "[") || !is_at(r, at + 2, "vk"))
        return 0;
    size_t end = end_of_group(r, at);
    if (same_text(name, "offset") && token_at(r, at + 6).number >= 0 && end == at + 10) {
        emit(r, at, attribute(r, format(r->arena, "offset %d", r->tokens[at + 6].number)));
        return end - at;
    }
    for (size_t next = at + 2; next < end; next++) {
        name = token_at(r, next + 2).text;
        if (is_at(r, next, "vk") && same_text(name, "offset"))
            refuse(r, next, "'vk::offset' needs a literal, and brackets of its own");
        else if (is_at(r, next, "vk") && !is_one_of(name, known))
            refuse(r, next, format(r->arena, "the attribute 'vk::%s' is not supported", name));
    }
    return 0;
}

/* `(Stack<int>)0` crashes clang unless something has needed that struct before. */
static size_t complete_cast_type(struct rewriter *r, size_t at)
{
    if (!is_at(r, at + 1, "<") || !is_at(r, at - 1, "("))
        return 0;
    size_t end = end_of_arguments(r, at + 1);
    if (!is_at(r, end, ")") || !is_at(r, end + 1, "0"))
        return 0;
    emit(r, at, format(r->arena, "%s<", library_name(r, "completed")));
    emit(r, at, NULL);
    rewrite_range(r, at + 1, end);
    emit(r, at, ">");
    return end - at;
}

/* To DXC it is the handle that is constant, and not the buffer. */
static size_t drop_const_of_buffer(struct rewriter *r, size_t at)
{
    static const char *const writable[] = {"RWBuffer",
                                           "RWStructuredBuffer",
                                           "RasterizerOrderedBuffer",
                                           "RasterizerOrderedStructuredBuffer",
                                           "AppendStructuredBuffer",
                                           "ConsumeStructuredBuffer",
                                           NULL};
    return is_at(r, at, "const") &&
           is_one_of(token_at(r, at + 1 + is_at(r, at + 1, "in")).text, writable);
}

static size_t rename_sampler(struct rewriter *r, size_t at)
{
    if (!is_at(r, at, "sampler") || !token_at(r, at + 1).is_word)
        return 0;
    emit(r, at, library_name(r, "old_sampler"));
    return 1;
}

/* DXC ignores what was meant for the effects framework: `<string name = "x";>` after a variable, */
static size_t drop_annotations(struct rewriter *r, size_t at)
{
    if (!token_at(r, at + 1).is_word || !token_at(r, at + 2).is_word || !is_at(r, at + 3, "=") ||
        is_at(r, at - 1, "template"))
        return 0;
    size_t end = at;
    while (*token_at(r, end).text && !(is_at(r, end, ">") && is_at(r, end - 1, ";")))
        end = end_of_group(r, end);
    return is_at(r, end, ">") ? end + 1 - at : 0;
}

/* and `{ Filter = ...; }` after a sampler. */
static size_t drop_sampler_state(struct rewriter *r, size_t at)
{
    static const char *const types[] = {"sampler", "SamplerState", "SamplerComparisonState", NULL};
    size_t name = is_at(r, at - 4, "register") ? at - 6 : at - 1;
    return is_one_of(token_at(r, name - 1).text, types) && token_at(r, name).is_word &&
                   is_at(r, at + 2, "=")
               ? end_of_group(r, at) - at
               : 0;
}

size_t apply_first(struct rewriter *r, size_t at, token_rule *const *rules)
{
    size_t taken = 0;
    while (*rules && !(taken = (*rules)(r, at)))
        rules++;
    return taken;
}

static size_t apply_rules(struct rewriter *r, size_t at)
{
    static token_rule *const at_word[] = {rewrite_modifier,
                                          rewrite_normalized,
                                          lift_orientation,
                                          add_default_arguments,
                                          rename_system_value,
                                          rewrite_register,
                                          complete_cast_type,
                                          join_unsigned,
                                          unsign_atomic_literal,
                                          add_loop_step,
                                          rename_sampler,
                                          drop_const_of_buffer,
                                          NULL};
    static token_rule *const at_bracket[] = {rewrite_vulkan_attribute, rewrite_flow_hints,
                                             rewrite_attribute, rewrite_subscript, NULL};
    static token_rule *const at_dot[] = {rewrite_constant_object, rewrite_slice,
                                         rewrite_matrix_swizzle, NULL};
    static token_rule *const at_angle[] = {drop_annotations, NULL};
    static token_rule *const at_brace[] = {drop_sampler_state, NULL};
    size_t taken = 0;
    if (r->tokens[at].mark)
        taken = rewrite_marked(r, at);
    else if (r->is_global[at])
        taken = rewrite_global(r, at);
    static const struct {
        const char *text;
        token_rule *const *rules;
    } punctuation[] = {{"[", at_bracket}, {".", at_dot}, {"<", at_angle}, {"{", at_brace}};
    token_rule *const *rules = r->tokens[at].is_word ? at_word : NULL;
    EACH_ROW (row, punctuation)
        if (!rules && is_at(r, at, row->text))
            rules = row->rules;
    return taken || !rules ? taken : apply_first(r, at, rules);
}

void rewrite_range(struct rewriter *r, size_t first, size_t end)
{
    for (size_t at = first; at < end;) {
        size_t taken = r->tokens[at].is_library ? 0 : apply_rules(r, at);
        if (!taken)
            emit(r, at, NULL);
        at += MAX(taken, 1);
    }
}

struct rewritten rewrite_tokens(struct arena *arena, const struct token_source *source)
{
    const struct token *tokens = source->tokens;
    size_t count = source->count;
    struct rewriter r = {arena, tokens, count, .is_library_profile = source->is_library_profile,
                         .is_vulkan = source->is_vulkan};
    for (size_t at = 0; at < count; at++)
        if (tokens[at].is_word && !tokens[at].is_library && !is_at(&r, at - 1, "."))
            map_add(arena, &r.declared, tokens[at].text);
    find_resource_structs(&r);
    r.passes_constant_buffers = passes_constant_buffers(&r);
    rewrite_range(&r, 0, count - 1);

    const bool *is_unused = find_unused_library(&r, source);
    size_t kept = 0;
    EACH (piece, r.out)
        if (!is_unused[piece->origin])
            r.out.at[kept++] = *piece;
    return (struct rewritten){r.out.at, kept, r.errors.at, r.errors.count, r.is_precise};
}
