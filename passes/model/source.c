#include "model/source.h"

#include "support/names.h"

#include <stdlib.h>
#include <string.h>

Words listed_words(struct arena *arena, Module module, const char *name)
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

/* Only a CPU's code names its processor, and in HLSL every function starts out convergent. */
bool is_from_c(Value function)
{
    return function_attribute(function, "target-cpu") ||
           (function_attribute(function, "no-trapping-math") &&
            has_attribute(function, "optnone") && !has_attribute(function, "convergent"));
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
    Value owner = entry_point_of(function) ? entry_point_of(function) : function;
    struct entry_attributes entry = {
        .stage_name = function_attribute(function, STAGE_ATTRIBUTE),
        .is_precise = is_true(owner, PRECISE_ATTRIBUTE),
        .keeps_special_floats = is_true(function, SPECIAL_FLOATS_ATTRIBUTE),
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

typedef VEC(struct declared_element) DeclaredElements;

static DeclaredElements elements_in_facts(struct arena *arena, Module module, const char *kind)
{
    enum { KIND, SEMANTIC, INDEX, ROWS, LANES, FIRST_WORD };
    DeclaredElements elements = {0};
    Words facts = listed_words(arena, module, FACTS_METADATA);
    EACH (fact, facts) {
        Words w = split_text(arena, *fact, ' ');
        if (w.count >= FIRST_WORD && same_text(w.at[KIND], kind))
            PUSH(arena, elements,
                 (struct declared_element){w.at[SEMANTIC], (unsigned)strtoll(w.at[INDEX], NULL, 10),
                                           (unsigned)strtoll(w.at[ROWS], NULL, 10),
                                           (unsigned)strtoll(w.at[LANES], NULL, 10),
                                           .words = {w.at + FIRST_WORD, w.count - FIRST_WORD, 0}});
    }
    return elements;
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

static void declare(struct faults *faults, Module module, Elements *elements,
                    enum signature_point point, struct declared_element declared)
{
    declared.is_for_vulkan = has_spirv_triple(module);
    const char *problem = add_element(faults->arena, elements, point, &declared);
    if (problem)
        fault(faults, NULL, "%s", problem);
}

static Elements read_elements(struct faults *faults, Module module, Value entry,
                              enum signature_point point, const char *kind, const char *list)
{
    Elements elements = {0};
    if (!point)
        return elements;
    Value own = entry ? global_metadata(entry, list) : NULL;
    DeclaredElements facts =
        own ? (DeclaredElements){0} : elements_in_facts(faults->arena, module, kind);
    Values nodes =
        own ? metadata_operands(faults->arena, own) : named_metadata(faults->arena, module, list);
    if (facts.count && nodes.count)
        fault(faults, NULL, "a signature is given both in !%s and in !" FACTS_METADATA "; keep one",
              list);
    EACH (fact, facts)
        declare(faults, module, &elements, point, *fact);
    for (size_t i = 0; !facts.count && i < nodes.count; i++) {
        struct declared_element declared;
        if (read_element_node(faults->arena, nodes.at[i], &declared))
            declare(faults, module, &elements, point, declared);
        else
            fault(faults, NULL,
                  "element %zu of !%s must be like !{!\"TEXCOORD\", i32 0, i32 1, i32 2, !\"f32\"}",
                  i, list);
    }
    return elements;
}

static struct signature read_lists(struct faults *faults, Module module, Value entry)
{
    struct signature signature = {.stage = entry ? stage_of(entry) : module_stage(module)};
    const struct stage_row *stage = stage_row(signature.stage);
    bool is_mesh = signature.stage == STAGE_MESH;
    signature.inputs =
        read_elements(faults, module, entry, stage->inputs, "hlsl.input", INPUTS_METADATA);
    signature.outputs =
        read_elements(faults, module, entry, stage->outputs, "hlsl.output", OUTPUTS_METADATA);
    signature.patch_or_primitive = read_elements(
        faults, module, entry, stage->patches_or_primitives,
        is_mesh ? "hlsl.primitive" : "hlsl.patch", is_mesh ? PRIMITIVES_METADATA : PATCH_METADATA);
    return signature;
}

struct signature read_signature(struct faults *faults, Module module)
{
    return read_lists(faults, module, NULL);
}

struct signature signature_of(struct faults *faults, Value function)
{
    return read_lists(faults, LLVMGetGlobalParent(function), entry_point_of(function));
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
            PUSH(arena, names, source_name(arena, metadata_text(arena, texts.at[i])));
    }
    return names;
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
