#include "upgrade/syntax.h"

#include "upgrade/spelling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

static const struct float_format {
    const char *name;
    Type (*type)(LLVMContextRef);
    unsigned bits, fraction_bits;
} formats[] = {{"half", LLVMHalfTypeInContext, 16, 10},
               {"float", LLVMFloatTypeInContext, 32, 23},
               {"double", LLVMDoubleTypeInContext, 64, 52},
               {.name = "bfloat"}};

struct translator {
    struct arena *arena;
    LLVMContextRef context;
    Text out;
    const struct float_format *format; /* The last one named, which is that of a literal. */
    bool packs_vectors, is_spirv;
    const char *vector_start; /* Of the vectors that become arrays on this line; else null. */
};

/* Each rule takes the text from the start of a token, and returns how much of it it has replaced.
 */
typedef size_t syntax_rule(struct translator *, const char *text);

static bool is_word(const char *text, const char *word)
{
    return after_prefix(text, word) && token_length(text) == strlen(word);
}

static size_t decimal_length(const char *text)
{
    const char *at = text + (*text == '-' || *text == '+');
    size_t whole = strspn(at, DIGITS);
    if (!whole || at[whole] != '.')
        return 0;
    at += whole + 1 + strspn(at + whole + 1, DIGITS);
    size_t marker = *at == 'e' || *at == 'E' ? 1 + (at[1] == '-' || at[1] == '+') : 0;
    size_t exponent = marker ? strspn(at + marker, DIGITS) : 0;
    at += exponent ? marker + exponent : 0;
    return strchr(" ,)]>}\r\n", *at) ? (size_t)(at - text) : 0;
}

/* +inf, -qnan, +nan(0x1) or +snan(0x1). */
static size_t read_special(const struct float_format *f, const char *text, uint64_t *bits)
{
    if (*text != '+' && *text != '-')
        return 0;
    const uint64_t sign = 1ULL << (f->bits - 1);
    const uint64_t quiet = 1ULL << (f->fraction_bits - 1);
    const char *name = text + 1;
    *bits = (*text == '-' ? sign : 0) | (sign - 2 * quiet);
    *bits |= *name == 'q' || *name == 'n' ? quiet : 0;
    if (is_word(name, "inf") || is_word(name, "qnan"))
        return 1 + token_length(name);
    const char *payload = after_prefix(name + (*name == 's'), "nan(0x");
    size_t digits = payload ? strspn(payload, HEX_DIGITS) : 0;
    if (!digits || payload[digits] != ')')
        return 0;
    *bits |= strtoull(payload, NULL, 16) & (quiet - 1);
    return (size_t)(payload - text) + digits + 1;
}

static size_t read_float(struct translator *t, const char *text, uint64_t *bits)
{
    size_t length = decimal_length(text);
    const char *hex = after_prefix(text, "f0x");
    if (length) {
        *bits =
            constant_bits(LLVMConstRealOfStringAndSize(t->format->type(t->context), text, length));
    } else if (hex && strspn(hex, HEX_DIGITS) == t->format->bits / 4) {
        *bits = strtoull(hex, NULL, 16);
        length = strlen("f0x") + t->format->bits / 4;
    }
    return length ? length : read_special(t->format, text, bits);
}

/* The host spells a `float` as the `double` of its value. Converting would quiet a NaN. */
static uint64_t widened(uint32_t bits)
{
    union {
        uint32_t bits;
        float value;
    } single = {bits};
    union {
        double value;
        uint64_t bits;
    } wide = {single.value};
    bool is_special = (bits >> 23 & 0xFF) == 0xFF;
    return is_special ? (uint64_t)(bits >> 31) << 63 | 0x7FFULL << 52 | (uint64_t)bits << 41 >> 12
                      : wide.bits;
}

/* LLVM 23 prints the shortest decimal that rounds to the value, where the host wants it exact. */
static size_t float_literal(struct translator *t, const char *text)
{
    EACH_ROW (row, formats)
        if (is_word(text, row->name))
            t->format = row->type ? row : NULL;
    uint64_t bits;
    size_t length = t->format ? read_float(t, text, &bits) : 0;
    if (length && t->format->bits == 16)
        append(t->arena, &t->out, "0xH%04" PRIX64, bits);
    else if (length)
        append(t->arena, &t->out, "0x%016" PRIX64, t->format->bits == 32 ? widened(bits) : bits);
    t->format = *text == '\n' ? NULL : t->format;
    return length;
}

static size_t flags_of_conversion(struct translator *t, const char *text)
{
    static const char *const flags[] = {"fast", "reassoc", "nnan",     "ninf",
                                        "nsz",  "arcp",    "contract", "afn"};
    if (!is_word(text, "uitofp") && !is_word(text, "sitofp"))
        return 0;
    size_t length = token_length(text);
    append_bytes(t->arena, &t->out, text, length);
    EACH_ROW (flag, flags)
        if (text[length] == ' ' && is_word(text + length + 1, *flag))
            length += 1 + strlen(*flag);
    return length;
}

/* These only inform the optimizer, and no shader has memory of a target's own. */
static size_t newer_attribute(struct translator *t, const char *text)
{
    (void)t;
    if (after_prefix(text, ", target_mem"))
        return 1 + strcspn(text + 1, ",)\n");
    bool is_unknown = is_word(text, "nocreateundeforpoison") &&
                      !LLVMGetEnumAttributeKindForName(text, token_length(text));
    return is_unknown ? token_length(text) : 0;
}

static size_t data_layout(struct translator *t, const char *text)
{
    const char *layout = after_prefix(text, "target datalayout = \"");
    for (const char *at = layout; at && !strchr("\"\n", *at); at++) {
        if (after_prefix(at, "-ve-") || after_prefix(at, "-ve\"")) {
            t->packs_vectors = true;
            append_bytes(t->arena, &t->out, text, (size_t)(at - text));
            append_bytes(t->arena, &t->out, at + 3, strcspn(at + 3, "\n"));
            return strcspn(text, "\n");
        }
    }
    return 0;
}

/* An array is laid out as such a vector is. In a packed struct only the room for a fourth lane
 * matters, and only SPIR-V's data layout has that. */
static size_t vector_in_struct(struct translator *t, const char *text)
{
    t->is_spirv |= after_prefix(text, "target triple = \"spirv") != NULL;
    if (*text == '\n')
        t->vector_start = NULL;
    else if (after_prefix(text, "type {"))
        t->vector_start = "<";
    else if (t->is_spirv && after_prefix(text, "type <{"))
        t->vector_start = "<3 x ";
    if (!t->packs_vectors || !t->vector_start || !after_prefix(text, t->vector_start) ||
        !strspn(text + 1, DIGITS))
        return 0;
    size_t inside = strcspn(text + 1, ">\n");
    if (text[1 + inside] != '>')
        return 0;
    append(t->arena, &t->out, "[%.*s]", (int)inside, text + 1);
    return inside + 2;
}

Text in_host_syntax(struct arena *arena, LLVMContextRef context, const char *text, size_t size,
                    bool *packs_vectors)
{
    static syntax_rule *const rules[] = {float_literal, flags_of_conversion, newer_attribute,
                                         data_layout, vector_in_struct};
    struct translator t = {.arena = arena, .context = context};
    append_bytes(arena, &t.out, "", 0);
    for (size_t length; size; text += length, size -= length) {
        length = 0;
        for (size_t i = 0; i < COUNT(rules) && !length && *text != ' '; i++)
            length = rules[i](&t, text);
        if (!length)
            append_bytes(arena, &t.out, text, length = MIN(token_length(text), size));
    }
    *packs_vectors = t.packs_vectors;
    return t.out;
}
