#include "model/signature.h"
#include "model/operations.h"
#include "model/stage_properties.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ROWS = 32, MAX_VULKAN_ROWS = 1024, MAX_TARGETS = 8, MAX_DISTANCES = 8 };

static const char *identify(struct arena *arena, struct element *e)
{
    enum semantic named = semantic_named(e->name);
    if (interpretation_at(named, point_row(e->point)->beside) >= AS_SHADOW)
        e->point = point_row(e->point)->beside;
    enum interpretation interpretation = interpretation_at(named, e->point);
    if (!named && strncasecmp(e->name, "SV_", 3) == 0)
        return "is not a system value";
    if (!interpretation)
        return format(arena, "cannot be %s%s", point_row(e->point)->title,
                      !named && point_row(e->point)->packing == BY_TARGET
                          ? "; use SV_Target or SV_Depth"
                          : "");
    if (interpretation == AS_USER)
        return NULL;
    e->semantic = named;
    e->name = system_value(named)->name;
    return system_value(named)->traits & IS_THREAD_ID
               ? "cannot be in a signature; read it with its intrinsic"
               : NULL;
}

/* DXIL may keep a system value in 16 bits, unless an operation of its own reads it. */
static bool has_scalar(const struct element *e, bool is_for_vulkan)
{
    const struct system_type *wanted = &system_value(e->semantic)->type;
    bool may_be_narrow = !is_for_vulkan && interpretation_of(e) < AS_SHADOW;
    if (wanted->scalar == REAL_SCALAR)
        return e->component == COMPONENT_F32 || (may_be_narrow && e->component == COMPONENT_F16);
    return e->component == COMPONENT_U32 || e->component == COMPONENT_I32 ||
           (may_be_narrow && e->component == COMPONENT_U16 && interpretation_of(e) == AS_SYSTEM) ||
           (wanted->scalar == TRUTH_SCALAR && e->component == COMPONENT_BOOL);
}

static const char *type_problem(struct arena *arena, const struct element *e, bool is_for_vulkan)
{
    unsigned most = is_for_vulkan ? MAX_VULKAN_ROWS : MAX_ROWS;
    const struct system_type *wanted = &system_value(e->semantic)->type;
    if (!e->component || !e->rows || e->rows > most || !e->lanes || e->lanes > 4)
        return format(arena, "must have 1 to %u rows of up to 4 booleans or numbers", most);
    if ((e->semantic || !is_for_vulkan) && bits_of_element(e) == 64)
        return "must have numbers of at most 32 bits";
    if (e->semantic == SV_DOMAIN_LOCATION && (e->rows > 1 || e->lanes > 3))
        return "must be a float2 or a float3";
    if (interpretation_of(e) == AS_TESS_FACTOR && (e->lanes > 1 || e->rows > 4))
        return "must be an array of up to 4 floats";
    if (interpretation_of(e) == AS_TARGET && (e->index >= MAX_TARGETS || e->rows > 1))
        return "must be one of SV_Target0 to SV_Target7";
    if (wanted->scalar == ANY_SCALAR)
        return NULL;
    if (!wanted->lanes)
        return has_scalar(e, is_for_vulkan) ? NULL : format(arena, "must have %s", wanted->name);
    if (!has_scalar(e, is_for_vulkan) || e->rows > 1 || e->lanes != wanted->lanes)
        return format(arena, "must be a %s", wanted->name);
    return e->index > (e->semantic == SV_BARYCENTRICS) ? "cannot have an index" : NULL;
}

static bool has_word(Words words, const char *wanted)
{
    EACH (word, words)
        if (same_text(*word, wanted))
            return true;
    return false;
}

static const char *choose_interpolation(struct element *e, Words words)
{
    bool is_flat = has_word(words, "nointerpolation");
    bool at_sample = has_word(words, "sample");
    bool at_centroid = has_word(words, "centroid");
    bool is_affine = has_word(words, "noperspective");
    bool is_smooth = at_sample || at_centroid || is_affine || has_word(words, "linear");
    bool is_integer = e->component < COMPONENT_F16 || e->component == COMPONENT_F64;
    if (e->point == MESH_PRIMITIVE_OUTPUT && is_smooth)
        return "belongs to a primitive, so it cannot be interpolated";
    is_flat |= e->point == MESH_PRIMITIVE_OUTPUT;
    if (point_row(e->point)->packing != PER_VERTEX)
        return NULL;
    if (is_smooth && (is_flat || is_integer))
        return is_flat ? "has interpolation modifiers that contradict each other"
                       : "holds integers, which cannot be interpolated";
    if (is_flat && e->semantic == SV_POSITION)
        return "cannot be nointerpolation";
    is_affine |= e->semantic == SV_POSITION;
    if (is_flat || is_integer)
        e->interpolation = FLAT;
    else if (at_sample)
        e->interpolation = is_affine ? NO_PERSPECTIVE_SAMPLE : LINEAR_SAMPLE;
    else if (at_centroid)
        e->interpolation = is_affine ? NO_PERSPECTIVE_CENTROID : LINEAR_CENTROID;
    else
        e->interpolation = is_affine ? NO_PERSPECTIVE : LINEAR;
    return NULL;
}

static bool is_depth(enum semantic semantic)
{
    return system_value(semantic)->traits & IS_DEPTH;
}

static unsigned distances_in(const struct element *e)
{
    return interpretation_of(e) == AS_DISTANCE ? e->rows * e->lanes : 0;
}

unsigned index_of_row(const struct element *e, unsigned row)
{
    size_t counted = e->rows - e->last_indices.count;
    return row < counted ? e->index + row : e->last_indices.at[row - counted];
}

static bool shares_index(const struct element *a, const struct element *b)
{
    for (unsigned i = 0; i < a->rows * b->rows; i++)
        if (index_of_row(a, i / b->rows) == index_of_row(b, i % b->rows))
            return true;
    return false;
}

static bool is_users(const struct element *e)
{
    return !e->semantic && e->built_in == NO_BUILT_IN;
}

static const char *conflict(const Elements *others, const struct element *e, bool is_for_vulkan)
{
    unsigned distances = distances_in(e);
    EACH (other, *others) {
        if (other->stream != e->stream)
            continue;
        distances += distances_in(other);
        if (!strcasecmp(other->name, e->name) &&
            (is_for_vulkan ? other->index == e->index : shares_index(other, e)))
            return "is used twice; give one of them another name or index";
        if (is_depth(other->semantic) && is_depth(e->semantic))
            return "is a second depth";
        if (e->location >= 0 && other->location >= 0 &&
            MAX(e->blend_index, 0) == MAX(other->blend_index, 0) &&
            other->location < e->location + (int)locations_in(e) &&
            e->location < other->location + (int)locations_in(other))
            return "has a location that is taken";
        if (is_users(e) && is_users(other) && (e->location < 0) != (other->location < 0))
            return "differs from an earlier one in having a vk::location; give one to all or to "
                   "none";
    }
    if (distances > MAX_DISTANCES && !is_for_vulkan)
        return "makes more than 8 clip and cull distances";
    return others->count >= (size_t)4 * MAX_ROWS * (e->stream + 1)
               ? "is one too many for a signature"
               : NULL;
}

static enum component_type component_named(const char *name)
{
    for (enum component_type type = COMPONENT_BOOL; type <= COMPONENT_F64; type++)
        if (same_text(component_name(type), name))
            return type;
    return COMPONENT_INVALID;
}

enum { TOO_LARGE = 1 << 30 };

static bool read_number(const char *word, const char *key, unsigned *out)
{
    const char *digits = after_prefix(word, key);
    if (!digits)
        return false;
    char *end;
    *out = (unsigned)MIN(strtoul(digits, &end, 10), TOO_LARGE);
    return end != digits && !*end;
}

static const char *word_problem(struct arena *arena, Words words)
{
    static const char *const plain[] = {"linear",        "centroid",        "sample",
                                        "noperspective", "nointerpolation", "min16"};
    static const char *const keys[] = {
        "location=", "index=", "then=", "array=", "matrix=", "stream=", "builtin=", "decorations="};
    for (size_t i = 1; i < words.count; i++) {
        unsigned number;
        bool is_known = !*words.at[i];
        EACH_ROW (word, plain)
            is_known |= same_text(*word, words.at[i]);
        EACH_ROW (key, keys)
            is_known |= read_number(words.at[i], *key, &number);
        if (!is_known)
            return format(arena, "has the unknown modifier %s", quoted(arena, words.at[i]));
    }
    return NULL;
}

static const char *read_modifiers(struct arena *arena, struct element *e, Words words)
{
    bool has_shape = false;
    uint64_t rows = 1;
    EACH (word, words) {
        unsigned number;
        if (read_number(*word, "location=", &number))
            e->location = (int)number;
        if (read_number(*word, "then=", &number) && e->last_indices.count + 1 < e->rows)
            PUSH(arena, e->last_indices, number);
        if (read_number(*word, "index=", &number))
            e->blend_index = (int)number;
        if (e->blend_index > 1 || (e->blend_index >= 0 && e->semantic != SV_TARGET))
            return "can have a vk::index only if it is a target, and only 0 or 1";
        if (read_number(*word, "stream=", &e->stream) &&
            (e->point != GEOMETRY_OUTPUT || e->stream >= MAX_STREAMS))
            return "can have a stream only as a geometry shader's output, and only 0 to 3";
        if (read_number(*word, "builtin=", &number)) {
            e->built_in = number;
            if (e->semantic || (number != SpvBuiltInPointSize &&
                                number != SpvBuiltInViewportMaskNV && !e->decorations))
                return "can be only the built-in PointSize or ViewportMaskNV, and no system value";
        }
        read_number(*word, "decorations=", &e->decorations);
        if (e->location == TOO_LARGE)
            return "has a location that is negative or too large";
        bool is_array = read_number(*word, "array=", &number);
        if (!is_array && !read_number(*word, "matrix=", &number))
            continue;
        if (e->matrix_rows || (!is_array && number > 4))
            return "can have one matrix of up to 4 rows, after its arrays";
        if (is_array)
            PUSH(arena, e->array_lengths, number);
        else
            e->matrix_rows = number;
        has_shape = true;
        rows = MIN(rows * number, UINT32_MAX);
    }
    /* Such a system value has one row, so an array of one means nothing. */
    if (system_value(e->semantic)->type.lanes)
        e->array_lengths.count = 0;
    e->is_min16 = has_word(words, "min16");
    if (e->is_min16 && (bits_of_element(e) != 32 || e->component == COMPONENT_BOOL))
        return "has minimum precision, so its type must be f32, i32 or u32";
    return has_shape && rows != e->rows ? "has another number of rows than its arrays and matrix"
                                        : NULL;
}

const char *add_element(struct arena *arena, Elements *elements, enum signature_point point,
                        const struct declared_element *declared)
{
    Words words = declared->words;
    struct element e = {.name = declared->name,
                        .index = declared->index,
                        .rows = declared->rows,
                        .lanes = declared->lanes,
                        .component = component_named(words.count ? words.at[0] : ""),
                        .location = -1,
                        .blend_index = -1,
                        .built_in = NO_BUILT_IN,
                        .point = point};
    const char *problem = identify(arena, &e);
    problem = problem ? problem : type_problem(arena, &e, declared->is_for_vulkan);
    problem = problem ? problem : word_problem(arena, words);
    problem = problem ? problem : read_modifiers(arena, &e, words);
    problem = problem ? problem : choose_interpolation(&e, words);
    problem = problem ? problem : conflict(elements, &e, declared->is_for_vulkan);
    if (problem)
        return format(arena, "the semantic %s %s",
                      quoted(arena, e.index ? format(arena, "%s%u", e.name, e.index) : e.name),
                      problem);
    PUSH(arena, *elements, e);
    return NULL;
}

enum interpretation interpretation_of(const struct element *e)
{
    return interpretation_at(e->semantic, e->point);
}

unsigned bits_of_element(const struct element *e)
{
    return e->component == COMPONENT_BOOL
               ? 32
               : (unsigned)strtoul(component_name(e->component) + 1, NULL, 10);
}

bool has_16_bits(const struct element *e)
{
    return bits_of_element(e) == 16;
}

unsigned locations_in(const struct element *e)
{
    return e->lanes * bits_of_element(e) > 128 ? 2 * e->rows : e->rows;
}

bool is_stage_access(Value call)
{
    const struct operation *operation = operation_of(call);
    return operation && operation->dxil.kind == DXIL_STAGE_ACCESS;
}

const Elements *list_at(const struct signature *signature, enum signature_point point)
{
    if (point == PATCH_OUTPUT || point == MESH_PRIMITIVE_OUTPUT || point == DOMAIN_INPUT)
        return &signature->patch_or_primitive;
    return point_row(point)->is_output ? &signature->outputs : &signature->inputs;
}

static const struct access_form {
    const char *name;
    enum { INPUTS, OUTPUTS, PATCH_OR_PRIMITIVE } list;
    unsigned vertex, lane; /* Their positions among the operands, or 0. */
    enum { ANYWHERE, IN_PATCH_FUNCTION, OUTSIDE_PATCH_FUNCTION } phase; /* Of a hull shader. */
} access_forms[] = {
    {"stage.load", INPUTS, 0, 0, ANYWHERE},
    {"stage.store", OUTPUTS, 0, 0, OUTSIDE_PATCH_FUNCTION},
    {"stage.load.vertex", INPUTS, 2, 0, ANYWHERE},
    {"stage.load.output", OUTPUTS, 2, 0, IN_PATCH_FUNCTION},
    {"stage.load.patch", PATCH_OR_PRIMITIVE, 0, 0, ANYWHERE},
    {"stage.store.patch", PATCH_OR_PRIMITIVE, 0, 0, IN_PATCH_FUNCTION},
    {"stage.store.vertex", OUTPUTS, 3, 4, ANYWHERE},
    {"stage.store.primitive", PATCH_OR_PRIMITIVE, 3, 4, ANYWHERE},
};

static const struct access_form *form_of(Value call)
{
    const struct access_form *form = access_forms;
    while (!is_shader_call(call, form->name))
        form++;
    return form;
}

static bool suits_phase(const struct access_form *form, const struct element *e, Value function)
{
    Value entry = entry_point_of(function);
    if (e->semantic == SV_OUTPUT_POINT_ID || form->phase == OUTSIDE_PATCH_FUNCTION)
        return !entry || entry == function;
    return form->phase == ANYWHERE || entry != function;
}

static bool suits_element(const struct access_form *form, const struct stage_access *a,
                          const struct element *e)
{
    /* A hull shader stores to its own control point. */
    bool needs_vertex =
        point_row(e->point)->has_vertices && !(a->stored && e->point == HULL_POINT_OUTPUT);
    unsigned lanes = lane_count(a->type);
    if (needs_vertex != (a->vertex != NULL) ||
        (is_constant_int(a->row) ? constant_u32(a->row) >= e->rows : !a->vertex))
        return false;
    return (form->lane ? lanes <= e->lanes && a->first_lane <= e->lanes - lanes
                       : lanes == e->lanes) &&
           is_float(a->type) == (e->component >= COMPONENT_F16) &&
           scalar_bits(a->type) == bits_of_element(e);
}

Value without_stray_constant(Value call, Value index, unsigned count)
{
    bool is_stray = is_constant_int(index) && constant_u32(index) >= count &&
                    LLVMGetInstructionParent(call) != LLVMGetFirstBasicBlock(function_of(call));
    return is_stray ? LLVMConstNull(LLVMTypeOf(index)) : index;
}

struct stage_access stage_access(const struct signature *signature, Value call)
{
    const struct access_form *form = form_of(call);
    const Elements lists[] = {signature->inputs, signature->outputs, signature->patch_or_primitive};
    struct stage_access a = {.row = operand(call, 1),
                             .vertex = form->vertex ? operand(call, form->vertex) : NULL,
                             .stored = is_void(LLVMTypeOf(call)) ? operand(call, 2) : NULL};
    a.type = LLVMTypeOf(a.stored ? a.stored : call);
    if (!is_constant_int(operand(call, 0)) ||
        constant_u32(operand(call, 0)) >= lists[form->list].count ||
        (form->lane && !is_constant_int(operand(call, form->lane))) ||
        !(operation_of(call)->stages >> signature->stage & 1))
        return a;
    const struct element *e = &lists[form->list].at[constant_u32(operand(call, 0))];
    a.first_lane = form->lane ? constant_u32(operand(call, form->lane)) : 0;
    a.row = a.vertex ? without_stray_constant(call, a.row, e->rows) : a.row;
    if (suits_element(form, &a, e) && suits_phase(form, e, function_of(call)))
        a.element = e;
    return a;
}

const struct element *element_accessed(const struct signature *signature, Value call)
{
    return stage_access(signature, call).element;
}

const char *evaluation_problem(const struct element *e, Value call)
{
    bool is_at_vertex = is_shader_call(call, "stage.evaluate.vertex");
    if (is_at_vertex && e->semantic)
        return "a system value cannot be read at a vertex; pass it on under another semantic";
    if (is_at_vertex)
        return e->interpolation == FLAT
                   ? NULL
                   : "an input can be read at a vertex only if it is 'nointerpolation'";
    if (e->semantic == SV_POSITION)
        return "SV_Position cannot be evaluated elsewhere; pass it on under another semantic";
    bool can_move =
        !e->semantic || e->semantic == SV_BARYCENTRICS || interpretation_of(e) == AS_DISTANCE;
    return e->interpolation == FLAT || !can_move
               ? "only an interpolated input can be evaluated elsewhere"
               : NULL;
}
