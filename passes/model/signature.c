#include "model/signature.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ROWS = 32, MAX_TARGETS = 8, MAX_DISTANCES = 8 };

/* For each side: '+' if it is a system value there, 'u' if it is like a user's, '-' if neither. */
static const struct system_value {
    const char *name, *sides;
    const char *type; /* Null: any. */
} system_values[SEMANTIC_COUNT] = {
    [SV_VERTEX_ID] = {"SV_VertexID", "+---", "uint"},
    [SV_INSTANCE_ID] = {"SV_InstanceID", "+uu-", "uint"},
    [SV_POSITION] = {"SV_Position", "u++-", "float4"},
    [SV_LAYER] = {"SV_RenderTargetArrayIndex", "u++-", "uint"},
    [SV_VIEWPORT] = {"SV_ViewportArrayIndex", "u++-", "uint"},
    [SV_CLIP_DISTANCE] = {"SV_ClipDistance", "u++-", "floats"},
    [SV_CULL_DISTANCE] = {"SV_CullDistance", "u++-", "floats"},
    [SV_PRIMITIVE_ID] = {"SV_PrimitiveID", "--+-", "uint"},
    [SV_SAMPLE_INDEX] = {"SV_SampleIndex", "--+-", "uint"},
    [SV_IS_FRONT_FACE] = {"SV_IsFrontFace", "--+-", "bool"},
    [SV_COVERAGE] = {"SV_Coverage", "--++", "uint"},
    [SV_TARGET] = {"SV_Target", "---+", NULL},
    [SV_DEPTH] = {"SV_Depth", "---+", "float"},
    [SV_DEPTH_LESS_EQUAL] = {"SV_DepthLessEqual", "---+", "float"},
    [SV_DEPTH_GREATER_EQUAL] = {"SV_DepthGreaterEqual", "---+", "float"},
};

static const char *identify(struct arena *arena, struct element *e, enum side side)
{
    static const char *const sides[] = {"a vertex shader's input", "a vertex shader's output",
                                        "a pixel shader's input", "a pixel shader's output"};
    if (strncasecmp(e->name, "SV_", 3) != 0)
        return side == PIXEL_OUTPUT ? "cannot be a pixel shader's output; use SV_Target or SV_Depth"
                                    : NULL;
    EACH_ROW (value, system_values) {
        if (!value->name || strcasecmp(value->name, e->name) != 0)
            continue;
        e->semantic = value->sides[side] == '+' ? value - system_values : USER_SEMANTIC;
        e->name = e->semantic ? value->name : e->name;
        return value->sides[side] == '-' ? format(arena, "cannot be %s", sides[side]) : NULL;
    }
    return "is not a system value that vertex and pixel shaders support";
}

static const char *type_problem(struct arena *arena, const struct element *e)
{
    const char *wanted = system_values[e->semantic].type;
    bool is_real = e->component == COMPONENT_F32;
    bool is_word = e->component == COMPONENT_U32 || e->component == COMPONENT_I32;
    if (!e->component || !e->rows || e->rows > MAX_ROWS || !e->lanes || e->lanes > 4)
        return "must have 1 to 32 rows of booleans or of numbers of at most 32 bits";
    if (e->semantic == SV_TARGET && (e->index >= MAX_TARGETS || e->rows > 1))
        return "must be one of SV_Target0 to SV_Target7";
    if (!wanted)
        return NULL;
    if (same_text(wanted, "floats"))
        return is_real ? NULL : "must have floats";
    bool fits =
        *wanted == 'f' ? is_real : is_word || (*wanted == 'b' && e->component == COMPONENT_BOOL);
    if (!fits || e->rows > 1 || e->lanes != (strchr(wanted, '4') ? 4 : 1))
        return format(arena, "must be a %s", wanted);
    return e->index ? "cannot have an index" : NULL;
}

static bool has_word(Words words, const char *wanted)
{
    EACH (word, words)
        if (same_text(*word, wanted))
            return true;
    return false;
}

static const char *choose_interpolation(struct element *e, enum side side, Words words)
{
    bool is_flat = has_word(words, "nointerpolation");
    bool at_sample = has_word(words, "sample");
    bool at_centroid = has_word(words, "centroid");
    bool is_affine = has_word(words, "noperspective");
    bool is_smooth = at_sample || at_centroid || is_affine || has_word(words, "linear");
    bool is_integer = e->component < COMPONENT_F16;
    if (side == VERTEX_INPUT || side == PIXEL_OUTPUT)
        return NULL;
    if (is_smooth && (is_flat || is_integer))
        return is_flat ? "has interpolation modifiers that contradict each other"
                       : "holds integers, which cannot be interpolated";
    if (is_flat && e->semantic == SV_POSITION)
        return "cannot be nointerpolation";
    is_affine |= e->semantic == SV_POSITION;
    e->interpolation = is_flat || is_integer ? FLAT
                       : at_sample           ? LINEAR_SAMPLE + is_affine
                                             : LINEAR + at_centroid + 2 * is_affine;
    return NULL;
}

static bool is_depth(enum semantic semantic)
{
    return semantic >= SV_DEPTH;
}

static unsigned distances_in(const struct element *e)
{
    return e->semantic == SV_CLIP_DISTANCE || e->semantic == SV_CULL_DISTANCE ? e->rows * e->lanes
                                                                              : 0;
}

static const char *conflict(const Elements *others, const struct element *e)
{
    unsigned distances = distances_in(e);
    EACH (other, *others) {
        distances += distances_in(other);
        if (!strcasecmp(other->name, e->name) &&
            (uint64_t)other->index < (uint64_t)e->index + e->rows &&
            (uint64_t)e->index < (uint64_t)other->index + other->rows)
            return "is used twice; give one of them another name or index";
        if (is_depth(other->semantic) && is_depth(e->semantic))
            return "is a second depth";
        if (e->location >= 0 && other->location >= 0 &&
            other->location < e->location + (int)e->rows &&
            e->location < other->location + (int)other->rows)
            return "has a location that is taken";
        if (!e->semantic && !other->semantic && (e->location < 0) != (other->location < 0))
            return "differs from an earlier one in having a vk::location; give one to all or to "
                   "none";
    }
    return distances > MAX_DISTANCES               ? "makes more than 8 clip and cull distances"
           : others->count >= (size_t)4 * MAX_ROWS ? "is one too many for a signature"
                                                   : NULL;
}

static enum component_type component_named(const char *name)
{
    static const enum component_type allowed[] = {COMPONENT_BOOL, COMPONENT_I16, COMPONENT_U16,
                                                  COMPONENT_I32,  COMPONENT_U32, COMPONENT_F16,
                                                  COMPONENT_F32};
    EACH_ROW (type, allowed)
        if (same_text(component_name(*type), name))
            return *type;
    return COMPONENT_INVALID;
}

const char *add_element(struct arena *arena, Elements *elements, enum side side,
                        const struct fact *fact)
{
    struct element e = {fact->name,
                        USER_SEMANTIC,
                        (unsigned)fact->index,
                        (unsigned)fact->rows,
                        (unsigned)fact->lanes,
                        component_named(fact->words.count ? fact->words.at[0] : ""),
                        .location = -1};
    EACH (word, fact->words)
        if (after_prefix(*word, "location="))
            e.location = (int)MIN(strtoul(after_prefix(*word, "location="), NULL, 10), UINT16_MAX);
    const char *problem = identify(arena, &e, side);
    problem = problem ? problem : type_problem(arena, &e);
    problem = problem ? problem : choose_interpolation(&e, side, fact->words);
    problem = problem ? problem : conflict(elements, &e);
    if (problem)
        return format(arena, "the semantic %s %s",
                      quoted(arena, e.index ? format(arena, "%s%u", e.name, e.index) : e.name),
                      problem);
    PUSH(arena, *elements, e);
    return NULL;
}

bool has_16_bits(const struct element *e)
{
    return strstr(component_name(e->component), "16");
}

struct signature read_signature(struct faults *faults, Module module)
{
    struct signature signature = {.is_pixel = strstr(LLVMGetTarget(module), "-pixel")};
    Facts facts = read_facts(faults->arena, module, NULL);
    if (!signature.is_pixel && !strstr(LLVMGetTarget(module), "-vertex"))
        return signature;
    EACH (fact, facts) {
        bool is_output = same_text(fact->kind, "output");
        const char *problem =
            is_output || same_text(fact->kind, "input")
                ? add_element(faults->arena, is_output ? &signature.outputs : &signature.inputs,
                              2 * signature.is_pixel + is_output, fact)
                : NULL;
        if (problem)
            fault(faults, NULL, "%s", problem);
    }
    return signature;
}

bool is_stage_access(Value call)
{
    bool stores = is_shader_call(call, "stage.store");
    return (stores || is_shader_call(call, "stage.load")) && operand_count(call) == 2U + stores &&
           stores == is_void(LLVMTypeOf(call)) &&
           scalar_bits(LLVMTypeOf(stores ? operand(call, 2) : call));
}

const struct element *element_accessed(const struct signature *signature, Value call)
{
    bool stores = is_void(LLVMTypeOf(call));
    const Elements *elements = stores ? &signature->outputs : &signature->inputs;
    if (!is_constant_int(operand(call, 0)) || !is_constant_int(operand(call, 1)) ||
        constant_u32(operand(call, 0)) >= elements->count)
        return NULL;
    const struct element *e = &elements->at[constant_u32(operand(call, 0))];
    Type type = LLVMTypeOf(stores ? operand(call, 2) : call);
    const char *name = component_name(e->component);
    bool fits = lane_count(type) == e->lanes && is_float(type) == (*name == 'f') &&
                scalar_bits(type) == (has_16_bits(e) ? 16 : 32);
    return fits && constant_u32(operand(call, 1)) < e->rows ? e : NULL;
}
