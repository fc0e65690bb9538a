#include "model/source.h"

#include "bridge/io.h"

#include <stdlib.h>
#include <string.h>

enum { KIND, NAME, SPACE, SLOT, ORDER_ID, FIXED_WORDS };

static enum fact_kind kind_of(const char *text)
{
    static const char *const names[ANY_FACT] = {
        [FACT_SOURCE] = "source", [FACT_ENTRY] = "entry",     [FACT_SHAPE] = "shape",
        [FACT_BYTES] = "bytes",   [FACT_KEYWORD] = "keyword", [FACT_REGISTER] = "register",
        [FACT_ARRAY] = "array",   [FACT_INPUT] = "input",     [FACT_OUTPUT] = "output",
        [FACT_TEXEL] = "texel",   [FACT_MEMBERS] = "members", [FACT_RESOURCE] = "resource"};
    for (enum fact_kind kind = 0; kind < ANY_FACT; kind++) {
        const char *rest = after_prefix(text, names[kind]);
        if (rest && *rest == ' ')
            return kind;
    }
    return ANY_FACT;
}

bool parse_fact(struct arena *arena, const char *text, struct fact *out)
{
    Words words = split_text(arena, text, ' ');
    if (words.count < FIXED_WORDS || kind_of(text) == ANY_FACT)
        return false;
    *out = (struct fact){
        .kind = kind_of(text),
        .name = words.at[NAME],
        .space = strtoll(words.at[SPACE], NULL, 10),
        .slot = strtoll(words.at[SLOT], NULL, 10),
        .order = strtoll(words.at[ORDER_ID], NULL, 10),
        .words = {words.at + FIXED_WORDS, words.count - FIXED_WORDS, 0},
    };
    return true;
}

Facts read_facts(struct arena *arena, Module module, enum fact_kind kind)
{
    Facts facts = {0};
    Values nodes = named_metadata(arena, module, FACTS_METADATA);
    EACH (node, nodes) {
        Values strings = metadata_operands(arena, *node);
        const char *text =
            after_prefix(metadata_text(arena, strings.count ? strings.at[0] : NULL), "hlsl.");
        struct fact fact;
        if (!text || (kind != ANY_FACT && kind_of(text) != kind) || !parse_fact(arena, text, &fact))
            continue;
        fact.node = *node;
        PUSH(arena, facts, fact);
    }
    return facts;
}

bool is_about(const struct fact *fact, const struct binding *binding)
{
    bool is_there = fact->slot < 0 ? !binding->is_implicit || fact->order == binding->order
                                   : !binding->is_implicit && fact->slot == binding->lower_bound;
    return is_there && fact->space == binding->space && same_text(fact->name, binding->name);
}

const struct fact *fact_about(Facts facts, const struct binding *binding)
{
    EACH (fact, facts)
        if (is_about(fact, binding))
            return fact;
    return NULL;
}

bool is_from_clang(struct arena *arena, Module module, unsigned major)
{
    const char *version = format(arena, "clang version %u.", major);
    Values idents = named_metadata(arena, module, "llvm.ident");
    EACH (ident, idents) {
        Values words = metadata_operands(arena, *ident);
        if (words.count && strstr(metadata_text(arena, words.at[0]), version))
            return true;
    }
    return false;
}

bool is_fresh_hlsl(struct arena *arena, Module module)
{
    return read_facts(arena, module, FACT_SOURCE).count;
}

bool is_precise_hlsl(struct arena *arena, Module module)
{
    Facts sources = read_facts(arena, module, FACT_SOURCE);
    return sources.count && sources.at[0].words.count;
}

/* Clang does not set this mark, and LLVM's optimizer always does. */
bool is_optimized(Value function)
{
    return LLVMGetUnnamedAddress(function) == LLVMLocalUnnamedAddr &&
           !has_attribute(function, "optnone");
}

static bool is_true(Value function, const char *attribute)
{
    const char *value = function_attribute(function, attribute);
    return value && same_text(value, "true");
}

struct entry_attributes entry_attributes(Value function)
{
    struct entry_attributes entry = {
        .stage_name = function_attribute(function, STAGE_ATTRIBUTE),
        .is_precise = is_true(function, PRECISE_ATTRIBUTE),
        .tests_depth_early = is_true(function, EARLY_DEPTH_ATTRIBUTE),
        .reconverges_maximally = is_true(function, "enable-maximal-reconvergence"),
        .has_helpers_in_waves = function_attribute(function, HELPER_WAVES_ATTRIBUTE),
        .modes = function_attribute(function, MODES_ATTRIBUTE),
        .denormals = function_attribute(function, DENORMALS_ATTRIBUTE),
    };
    entry.has_precise_values = !entry.is_precise &&
                               function_attribute(function, PRECISE_ATTRIBUTE) &&
                               same_text(function_attribute(function, PRECISE_ATTRIBUTE), "marked");
    entry.has_threads = read_triple_attribute(function, "hlsl.numthreads", entry.threads);
    entry.has_wave_sizes = read_triple_attribute(function, "hlsl.wavesize", entry.wave_sizes);
    return entry;
}

bool is_exact(Value instruction)
{
    return LLVMCanValueUseFastMathFlags(instruction) &&
           !(LLVMGetFastMathFlags(instruction) & LLVMFastMathAllowReassoc);
}

struct declared_element element_in_fact(const struct fact *fact)
{
    return (struct declared_element){fact->name, (unsigned)fact->space, (unsigned)fact->slot,
                                     (unsigned)fact->order, fact->words};
}

static bool is_number(Value value)
{
    return value && is_constant_int(value) && LLVMConstIntGetZExtValue(value) <= UINT32_MAX;
}

/* The word that a string, or a pair of a string and a number, stands for; else "". */
static const char *word_in(struct arena *arena, Value operand)
{
    Values pair = metadata_operands(arena, operand);
    if (pair.count == 2 && *metadata_text(arena, pair.at[0]) && is_number(pair.at[1]))
        return format(arena, "%s=%u", metadata_text(arena, pair.at[0]), constant_u32(pair.at[1]));
    return metadata_text(arena, operand);
}

static bool read_element_node(struct arena *arena, Value node, struct declared_element *out)
{
    enum { SEMANTIC, INDEX, ROWS, LANES, FIRST_WORD };
    Values fields = metadata_operands(arena, node);
    if (fields.count <= FIRST_WORD || !is_number(fields.at[INDEX]) || !is_number(fields.at[ROWS]) ||
        !is_number(fields.at[LANES]))
        return false;
    *out = (struct declared_element){metadata_text(arena, fields.at[SEMANTIC]),
                                     constant_u32(fields.at[INDEX]), constant_u32(fields.at[ROWS]),
                                     .lanes = constant_u32(fields.at[LANES])};
    bool is_whole = *out->name;
    for (size_t i = FIRST_WORD; i < fields.count; i++) {
        const char *word = word_in(arena, fields.at[i]);
        is_whole &= *word != 0;
        PUSH(arena, out->words, word);
    }
    return is_whole;
}

static void declare(struct faults *faults, Elements *elements, enum signature_point point,
                    struct declared_element declared)
{
    const char *problem = add_element(faults->arena, elements, point, &declared);
    if (problem)
        fault(faults, NULL, "%s", problem);
}

static Elements read_elements(struct faults *faults, Module module, enum signature_point point,
                              enum fact_kind kind, const char *list)
{
    Elements elements = {0};
    if (!point)
        return elements;
    Facts facts = read_facts(faults->arena, module, kind);
    Values nodes = named_metadata(faults->arena, module, list);
    if (facts.count && nodes.count)
        fault(faults, NULL, "a signature is given both in !%s and in !" FACTS_METADATA "; keep one",
              list);
    EACH (fact, facts)
        declare(faults, &elements, point, element_in_fact(fact));
    for (size_t i = 0; !facts.count && i < nodes.count; i++) {
        struct declared_element declared;
        if (read_element_node(faults->arena, nodes.at[i], &declared))
            declare(faults, &elements, point, declared);
        else
            fault(faults, NULL,
                  "element %zu of !%s must be like !{!\"TEXCOORD\", i32 0, i32 1, i32 2, !\"f32\"}",
                  i, list);
    }
    return elements;
}

struct signature read_signature(struct faults *faults, Module module)
{
    struct signature signature = {.stage = module_stage(module)};
    const struct stage_row *stage = stage_row(signature.stage);
    signature.inputs = read_elements(faults, module, stage->inputs, FACT_INPUT, "shader.inputs");
    signature.outputs =
        read_elements(faults, module, stage->outputs, FACT_OUTPUT, "shader.outputs");
    return signature;
}

Words member_names(struct arena *arena, Module module, const struct binding *binding)
{
    Words names = {0};
    Values lists = named_metadata(arena, module, MEMBER_NAMES);
    EACH (list, lists) {
        Values texts = metadata_operands(arena, *list);
        if (names.count || binding->type.kind != KIND_CBUFFER || !*binding->name || !texts.count ||
            !same_text(metadata_text(arena, texts.at[0]), binding->name))
            continue;
        for (size_t i = 1; i < texts.count; i++)
            PUSH(arena, names, io_demangle(arena, metadata_text(arena, texts.at[i])));
    }
    return names;
}

static Words listed_words(struct arena *arena, Module module, const char *name)
{
    Words words = {0};
    Values lists = named_metadata(arena, module, name);
    EACH (list, lists) {
        Values texts = metadata_operands(arena, *list);
        EACH (text, texts)
            PUSH(arena, words, metadata_text(arena, *text));
    }
    return words;
}

const char *module_option(struct arena *arena, Module module, const char *word)
{
    Words options = listed_words(arena, module, OPTIONS_METADATA);
    EACH (option, options)
        if (after_prefix(*option, word))
            return after_prefix(*option, word);
    return NULL;
}

Words allowed_extensions(struct arena *arena, Module module)
{
    return listed_words(arena, module, "shader.extensions");
}

const char *format_printed(struct arena *arena, Value call)
{
    Words formats = listed_words(arena, LLVMGetGlobalParent(function_of(call)), FORMATS_METADATA);
    Value number = operand(call, 0);
    return is_constant_int(number) && constant_u32(number) < formats.count
               ? formats.at[constant_u32(number)]
               : NULL;
}
