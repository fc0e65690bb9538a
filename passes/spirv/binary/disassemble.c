#include "spirv/binary/disassemble.h"

#include <math.h>
#include <string.h>

/* An opname is followed by its number and the kinds of its operands, each perhaps by a quantifier.
 * A category is followed by its kind, then by each enumerant with its number and parameters. */
enum fact_type {
    NUMBER,
    FACT_opname,
    FACT_extname, /* Of GLSL.std.450, followed by its number. */
    FACT_kind,
    FACT_quantifier,
    FACT_category,
    FACT_enumerant,
    END
};

static const struct fact {
    enum fact_type type;
    const char *text;
    uint32_t number;
} grammar[] = {
#include "spirv_grammar.inc"
    {END, "", 0},
};

struct printer {
    struct arena *arena;
    Text text;
    struct map opnames;     /* By opcode. */
    struct map extnames;    /* By number. */
    struct map categories;  /* By the fact that names an operand's kind. */
    struct map float_types; /* By ID. */
    const struct spv_instruction *instruction;
    uint32_t at;
};

#define PUT(p, ...) append((p)->arena, &(p)->text, __VA_ARGS__)

static const struct fact *category_of(struct printer *p, const struct fact *kind)
{
    const struct fact *fact = map_get(&p->categories, kind);
    if (fact)
        return fact;
    for (fact = grammar; fact->type != END; fact++)
        if (fact->type == FACT_category && same_text(fact[1].text, kind->text))
            break;
    map_put(p->arena, &p->categories, kind, fact);
    return fact;
}

static const struct fact *enumerant_of(const struct fact *category, uint32_t number)
{
    for (const struct fact *fact = category + 1; fact->type != FACT_category && fact->type != END;
         fact++)
        if (fact->type == FACT_enumerant && fact[1].number == number)
            return fact;
    return NULL;
}

static void put_operands(struct printer *, const struct fact *kinds);

static void put_enumerants(struct printer *p, const struct fact *category, uint32_t word)
{
    const struct fact *named[32];
    unsigned count = 0;
    bool is_mask = same_text(category->text, "BitEnum") && word;
    for (uint32_t rest = word; !count || (is_mask && rest); rest &= rest - 1) {
        named[count] = enumerant_of(category, is_mask ? rest & -rest : word);
        if (!named[count++]) {
            PUT(p, " !%u", word);
            return;
        }
    }
    for (unsigned i = 0; i < count; i++)
        PUT(p, "%s%s", i ? "|" : " ", named[i]->text);
    for (unsigned i = 0; i < count; i++)
        put_operands(p, named[i] + 2);
}

static void put_string(struct printer *p)
{
    const char *text = spv_text(p->instruction, p->at);
    p->at += (uint32_t)strlen(text) / 4 + 1;
    PUT(p, " \"");
    for (; *text; text++)
        PUT(p, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    PUT(p, "\"");
}

static void put_number(struct printer *p)
{
    const uint32_t *words = p->instruction->operands;
    uint64_t bits = words[p->at++];
    if (p->at < p->instruction->count)
        bits |= (uint64_t)words[p->at++] << 32;
    size_t width;
    const union {
        uint64_t bits;
        float single;
        double wide;
    } number = {bits};
    bool is_float = map_get_number(&p->float_types, number_key(words[0]), &width);
    double value = width == 32 ? number.single : number.wide;
    if (!is_float)
        PUT(p, " %llu", (unsigned long long)bits);
    else if (width > 16 && isfinite(value))
        PUT(p, " %.*g", width == 32 ? 9 : 17, value);
    else /* No decimal says a NaN's bits, and C has no half to print. */
        PUT(p, width == 64 ? " !%#x !%#x" : " !%#x", (uint32_t)bits, (uint32_t)(bits >> 32));
}

/* A module for Vulkan imports no other set of instructions. */
static void put_extended_name(struct printer *p)
{
    uint32_t number = p->instruction->operands[p->at++];
    const struct fact *name = map_get(&p->extnames, number_key(number));
    if (name)
        PUT(p, " %s", name->text);
    else
        PUT(p, " !%u", number);
}

static void put_operand(struct printer *p, const struct fact *kind)
{
    const struct fact *category = category_of(p, kind);
    uint32_t word = p->instruction->operands[p->at];
    if (same_text(kind->text, "LiteralString")) {
        put_string(p);
    } else if (same_text(kind->text, "LiteralContextDependentNumber")) {
        put_number(p);
    } else if (same_text(kind->text, "LiteralExtInstInteger")) {
        put_extended_name(p);
    } else if (p->at++, strstr(category->text, "Enum")) {
        put_enumerants(p, category, word);
    } else if (!same_text(kind->text, "IdResult")) {
        bool is_id = same_text(category->text, "Id") || same_text(kind->text, "PairIdRefIdRef");
        PUT(p, is_id ? " %%%u" : " %u", word);
    }
}

static void put_operands(struct printer *p, const struct fact *kinds)
{
    for (; kinds->type == FACT_kind; kinds += 1 + (kinds[1].type == FACT_quantifier))
        for (bool more = true; more && p->at < p->instruction->count;
             more = same_text(kinds[1].text, "*"))
            put_operand(p, kinds);
}

static void put_instruction(struct printer *p, const struct spv_instruction *instruction)
{
    const struct fact *opname = map_get(&p->opnames, number_key(instruction->opcode));
    p->instruction = instruction;
    p->at = 0;
    for (uint32_t i = 0;
         opname && i < MIN(instruction->count, 2) && opname[2 + i].type == FACT_kind; i++)
        if (same_text(opname[2 + i].text, "IdResult"))
            PUT(p, "%%%u = ", instruction->operands[i]);
    if (opname) {
        PUT(p, "%s", opname->text);
        put_operands(p, opname + 2);
    } else {
        PUT(p, "!%#x", (instruction->count + 1) << SpvWordCountShift | instruction->opcode);
    }
    while (p->at < instruction->count)
        PUT(p, " !%u", instruction->operands[p->at++]);
    PUT(p, "\n");
    if (instruction->opcode == SpvOpTypeFloat && instruction->count >= 2)
        map_put_number(p->arena, &p->float_types, number_key(instruction->operands[0]),
                       instruction->operands[1]);
}

Text spv_disassemble(const struct spv_module *m)
{
    struct printer p = {.arena = m->arena};
    EACH_ROW (fact, grammar) {
        struct map *names = fact->type == FACT_opname    ? &p.opnames
                            : fact->type == FACT_extname ? &p.extnames
                                                         : NULL;
        if (names && !map_get(names, number_key(fact[1].number)))
            map_put(m->arena, names, number_key(fact[1].number), fact);
    }
    PUT(&p, "; SPIR-V\n; Version: %u.%u\n", m->version >> 16, m->version >> 8 & 0xFF);
    EACH_ROW (section, m->sections)
        EACH (instruction, *section)
            if (instruction->opcode != SpvOpNop)
                put_instruction(&p, instruction);
    return p.text;
}
