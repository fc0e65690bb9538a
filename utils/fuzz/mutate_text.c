#include "mutate.h"

#include <ctype.h>

/* Each row has words that can stand for one another. */
static const char *const kin[] = {
    ("i1|i8|i16|i32|i64|i128|i24|i7|half|float|double|bfloat|fp128|ptr|{}|<2 x i32>|<4 x float>|"
     "<3 x half>|<1 x i64>|<5 x i1>|<2 x ptr>|[2 x float]|[0 x i32]|{ i32, float }|<{ i8, i64 }>"),
    "i16|i32|i64|i8",
    "half|float|double",
    "add|sub|mul|udiv|sdiv|urem|srem|shl|lshr|ashr|and|or|xor",
    "fadd|fsub|fmul|fdiv|frem",
    "add|sub|xchg|nand|max|min|umax|umin|fadd|fmax|uinc_wrap|usub_sat",
    "eq|ne|ugt|uge|ult|ule|sgt|sge|slt|sle",
    "oeq|ogt|oge|olt|ole|one|ord|ueq|une|uno|true|false",
    "zext|sext|trunc|bitcast|fptoui|fptosi|uitofp|sitofp|fpext|fptrunc|ptrtoint|inttoptr",
    "unordered|monotonic|acquire|release|acq_rel|seq_cst",
    "load|load volatile|load atomic",
    "store|store volatile|store atomic",
    "poison|undef|zeroinitializer|null",
    "true|false",
    "global|constant|thread_local global",
    "private|internal|external|weak|linkonce_odr|hidden|available_externally|appending",
    "alwaysinline|noinline|noinline optnone|convergent|nounwind|noreturn|naked|memory(none)",
    "noundef|inreg|byval(i32)|sret(<4 x float>)|nonnull|signext|returned",
    "nsw|nuw|inbounds|exact|nnan|fast|reassoc|disjoint",
    "compute|pixel|vertex|library|mesh|geometry|hull|raygeneration",
    "shadermodel6.0|shadermodel6.2|shadermodel6.5|shadermodel6.6|shadermodel6.8|shadermodel6.9",
    "vulkan|vulkan1.0|vulkan1.1|vulkan1.2|vulkan1.3",
    "spirv|spirv1.5|spirv1.6|spirv32|spirv64",
    ("dx.RawBuffer|dx.TypedBuffer|dx.CBuffer|dx.Texture|dx.MSTexture|dx.FeedbackTexture|dx.Sampler|"
     "dx.Layout|dx.Padding"),
    "spirv.VulkanBuffer|spirv.Image|spirv.SignedImage|spirv.Sampler|spirv.Layout|spirv.Padding",
    "hlsl.shader|hlsl.numthreads|hlsl.wavesize|hlsl.export|hlsl.precise|hlsl.earlydepthstencil",
};

struct span {
    const char *at;
    size_t size;
};

typedef VEC(struct span) Spans;

int64_t mutate_number(struct mutator *m, int64_t old)
{
    static const int64_t edges[] = {
        -1,        -4,        16,         31,        32,        33,        63,
        64,        255,       256,        4096,      65535,     65536,     1 << 24,
        INT32_MAX, INT32_MIN, UINT32_MAX, 1LL << 32, 1LL << 61, INT64_MAX, INT64_MIN};
    const int64_t choices[] = {(int64_t)((uint64_t)old + 1), (int64_t)((uint64_t)old - 1),
                               (int64_t)BELOW(m, 5), (int64_t)BELOW(m, 14), ANY_OF(m, edges)};
    return ANY_OF(m, choices);
}

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || (c && strchr("._$%@!#", c));
}

static Spans words_of(struct mutator *m, const char *text)
{
    Spans words = {0};
    for (const char *end; *text; text = end + (end == text)) {
        for (end = text; is_in_word(*end);)
            end++;
        if (end > text)
            PUSH(m->arena, words, (struct span){text, (size_t)(end - text)});
    }
    return words;
}

static const char *text_of(struct mutator *m, struct span span)
{
    return arena_copy_text(m->arena, span.at, span.size);
}

static const char *spliced(struct mutator *m, const char *text, struct span old, const char *new)
{
    return format(m->arena, "%.*s%s%s", (int)(old.at - text), text, new, old.at + old.size);
}

static struct span line_around(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return (struct span){at, strcspn(at, "\n")};
}

/* Where `old` is not part of a longer word. */
static const char *replaced_throughout(struct mutator *m, const char *text, const char *old,
                                       const char *new)
{
    Text out = {0};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        bool is_whole =
            (found == text || !is_in_word(found[-1])) && !is_in_word(found[strlen(old)]);
        append(m->arena, &out, "%.*s%s", (int)(found - text), text, is_whole ? new : old);
    }
    append(m->arena, &out, "%s", text);
    return out.at;
}

/* Null if the word has no kin. A name's kin are the text's other names of its sort. */
static const char *other_word(struct mutator *m, Spans words, const char *word)
{
    if (isdigit((unsigned char)*word))
        return format(m->arena, "%lld", (long long)mutate_number(m, strtoll(word, NULL, 10)));
    Words others = {0};
    EACH (other, words)
        if (strchr("%@!#", *word) && *other->at == *word)
            PUSH(m->arena, others, text_of(m, *other));
    const char *wanted = format(m->arena, "|%s|", word);
    EACH_ROW (row, kin)
        if (strstr(format(m->arena, "|%s|", *row), wanted) && (!others.count || BELOW(m, 2)))
            others = split_text(m->arena, *row, '|');
    return others.count ? others.at[BELOW(m, others.count)] : NULL;
}

/* In one place, in its line, or everywhere. */
static const char *change_word(struct mutator *m, const char *text)
{
    Spans words = words_of(m, text);
    for (int tries = 0; words.count && tries < 20; tries++) {
        struct span word = words.at[BELOW(m, words.count)];
        struct span line = line_around(text, word.at);
        const char *old = text_of(m, word);
        const char *new = other_word(m, words, old);
        if (!new)
            continue;
        if (!BELOW(m, 3))
            return replaced_throughout(m, text, old, new);
        return BELOW(m, 2)
                   ? spliced(m, text, word, new)
                   : spliced(m, text, line, replaced_throughout(m, text_of(m, line), old, new));
    }
    return text;
}

/* From a random one of the places where `start` is, to the bracket that closes it. */
static struct span any_group(struct mutator *m, const char *text, const char *start)
{
    struct span group = {text, 0};
    uint64_t seen = 0;
    for (const char *at = text; (at = strstr(at, start)); at++)
        group = BELOW(m, ++seen) ? group : (struct span){at, strlen(start)};
    for (int depth = seen > 0; depth && group.at[group.size]; group.size++)
        depth += !!strchr("([{<", group.at[group.size]) - !!strchr(")]}>", group.at[group.size]);
    return group;
}

/* A type must change wherever it is spelled, or the module will not parse. */
static const char *change_group(struct mutator *m, const char *text)
{
    static const char *const starts[] = {"target(", "target(",    "target(", "type {", "type <",
                                         " [",      "addrspace(", " <",      "!{",     "= {"};
    const char *group = text_of(m, any_group(m, text, ANY_OF(m, starts)));
    group += *group == ' ';
    return *group ? replaced_throughout(m, text, group, change_word(m, group)) : text;
}

/* Drops or repeats one of a list's items. */
static const char *change_list(struct mutator *m, const char *text)
{
    static const char *const starts[] = {"target(", "!{", "{ ", "("};
    const char *group = text_of(m, any_group(m, text, ANY_OF(m, starts)));
    Spans items = {0};
    for (const char *comma = group; (comma = strchr(comma, ',')); comma++)
        PUSH(m->arena, items, (struct span){comma, 1 + strcspn(comma + 1, ",)}")});
    if (!items.count)
        return text;
    struct span item = items.at[BELOW(m, items.count)];
    const char *twice = format(m->arena, "%s%s", text_of(m, item), text_of(m, item));
    return replaced_throughout(m, text, group, spliced(m, group, item, BELOW(m, 2) ? "" : twice));
}

/* Deletes a line, or copies it over or before another. */
static const char *change_line(struct mutator *m, const char *text)
{
    struct span line = line_around(text, text + BELOW(m, strlen(text) + 1));
    struct span other = line_around(text, text + BELOW(m, strlen(text) + 1));
    other.size *= BELOW(m, 2);
    return BELOW(m, 2) ? spliced(m, text, line, "")
                       : spliced(m, text, other, format(m->arena, "%s\n", text_of(m, line)));
}

static const char *change_triple(struct mutator *m, const char *text)
{
    const char *triple = strstr(text, "target triple");
    struct span line = line_around(text, triple ? triple : text);
    return spliced(m, text, line, change_word(m, text_of(m, line)));
}

const char *mutate_text(struct mutator *m, const char *text)
{
    static const char *(*const changes[])(struct mutator *, const char *) = {
        change_word,  change_word, change_word, change_group, change_group,
        change_group, change_list, change_line, change_triple};
    return ANY_OF(m, changes)(m, text);
}
