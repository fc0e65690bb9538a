#include "model/stage_properties.h"

#include "support/text.h"

#include <stdlib.h>
#include <strings.h>

struct reader {
    struct arena *arena;
    Value function;
    const char **problem;
};

struct choice {
    const char *word;
    unsigned value, stages;
};

static const struct choice primitives[] = {{"point", POINT_PRIMITIVE, ANY_STAGE},
                                           {"line", LINE_PRIMITIVE, ANY_STAGE},
                                           {"triangle", TRIANGLE_PRIMITIVE, ANY_STAGE},
                                           {"lineadj", ADJACENT_LINE_PRIMITIVE, ANY_STAGE},
                                           {"triangleadj", ADJACENT_TRIANGLE_PRIMITIVE, ANY_STAGE},
                                           {"patch", PATCH_PRIMITIVE, ANY_STAGE},
                                           {0}};
static const struct choice topologies[] = {
    {"point", POINT_TOPOLOGY, ANY_STAGE},
    {"line", LINE_TOPOLOGY, ANY_STAGE},
    {"triangle", TRIANGLE_TOPOLOGY, IN_STAGE(GEOMETRY) | IN_STAGE(MESH)},
    {"triangle_cw", CLOCKWISE_TOPOLOGY, IN_STAGE(HULL)},
    {"triangle_ccw", COUNTERCLOCKWISE_TOPOLOGY, IN_STAGE(HULL)},
    {0}};
static const struct choice domains[] = {{"isoline", ISOLINE_DOMAIN, ANY_STAGE},
                                        {"tri", TRIANGLE_DOMAIN, ANY_STAGE},
                                        {"quad", QUAD_DOMAIN, ANY_STAGE},
                                        {0}};
static const struct choice partitionings[] = {{"integer", INTEGER_PARTITIONING, ANY_STAGE},
                                              {"pow2", POWER_OF_2_PARTITIONING, ANY_STAGE},
                                              {"fractional_odd", ODD_PARTITIONING, ANY_STAGE},
                                              {"fractional_even", EVEN_PARTITIONING, ANY_STAGE},
                                              {0}};

static void refuse(const struct reader *r, const char *key, const char *wanted)
{
    if (!*r->problem)
        *r->problem = format(r->arena, "a %s shader needs the attribute '%s' to be %s",
                             stage_name(stage_of(r->function)), key, wanted);
}

static unsigned read_choice(const struct reader *r, const char *key, const struct choice *choices)
{
    const char *given = function_attribute(r->function, key);
    Text words = {0};
    for (const struct choice *each = choices; each->word; each++) {
        if (!(each->stages >> stage_of(r->function) & 1))
            continue;
        if (given && same_text(given, each->word))
            return each->value;
        append(r->arena, &words, "%s'%s'", words.count ? ", " : "one of ", each->word);
    }
    refuse(r, key, words.at);
    return 0;
}

static unsigned read_count(const struct reader *r, const char *key, unsigned least, unsigned most)
{
    const char *given = function_attribute(r->function, key);
    char *end = NULL;
    unsigned long count = given ? strtoul(given, &end, 10) : 0;
    if (given && end != given && !*end && count >= least && count <= most)
        return (unsigned)count;
    refuse(r, key, format(r->arena, "a number from %u to %u", least, most));
    return least;
}

static unsigned read_count_or_1(const struct reader *r, const char *key, unsigned most)
{
    return function_attribute(r->function, key) ? read_count(r, key, 1, most) : 1;
}

enum { MAX_COUNT = 0xffff };

unsigned vertices_of_primitive(enum input_primitive primitive)
{
    static const unsigned vertices[] = {[POINT_PRIMITIVE] = 1,
                                        [LINE_PRIMITIVE] = 2,
                                        [TRIANGLE_PRIMITIVE] = 3,
                                        [ADJACENT_LINE_PRIMITIVE] = 4,
                                        [ADJACENT_TRIANGLE_PRIMITIVE] = 6};
    return primitive < COUNT(vertices) ? vertices[primitive] : 0;
}

static void read_geometry(const struct reader *r, struct stage_properties *out)
{
    if (function_attribute(r->function, INPUT_PRIMITIVE_ATTRIBUTE) ||
        has_spirv_triple(LLVMGetGlobalParent(r->function)))
        out->primitive = read_choice(r, INPUT_PRIMITIVE_ATTRIBUTE, primitives);
    out->input_vertices = out->primitive == PATCH_PRIMITIVE
                              ? read_count(r, INPUT_POINTS_ATTRIBUTE, 1, MAX_CONTROL_POINTS)
                              : vertices_of_primitive(out->primitive);
    out->topology = read_choice(r, TOPOLOGY_ATTRIBUTE, topologies);
    out->most_vertices = read_count(r, MOST_VERTICES_ATTRIBUTE, 0, MAX_COUNT);
    out->instances = read_count_or_1(r, INSTANCES_ATTRIBUTE, MAX_COUNT);
    out->streams = read_count_or_1(r, STREAMS_ATTRIBUTE, MAX_STREAMS);
}

static float read_most_factor(const struct reader *r)
{
    const char *given = function_attribute(r->function, MOST_FACTOR_ATTRIBUTE);
    char *end = NULL;
    float factor = given ? strtof(given, &end) : MAX_TESS_FACTOR;
    if (given && (end == given || *end))
        refuse(r, MOST_FACTOR_ATTRIBUTE, "a number");
    return factor;
}

/* Vulkan lets a hull shader leave these to the domain shader. */
static unsigned read_tessellator(const struct reader *r, const char *key,
                                 const struct choice *choices)
{
    return !function_attribute(r->function, key) && stage_of(r->function) == STAGE_HULL &&
                   has_spirv_triple(LLVMGetGlobalParent(r->function))
               ? 0
               : read_choice(r, key, choices);
}

static void read_patch(const struct reader *r, struct stage_properties *out)
{
    out->domain = read_tessellator(r, DOMAIN_ATTRIBUTE, domains);
    out->input_vertices = read_count(r, INPUT_POINTS_ATTRIBUTE, 0, MAX_CONTROL_POINTS);
}

static void read_hull(const struct reader *r, struct stage_properties *out)
{
    read_patch(r, out);
    out->topology = read_tessellator(r, TOPOLOGY_ATTRIBUTE, topologies);
    out->partitioning = read_tessellator(r, PARTITIONING_ATTRIBUTE, partitionings);
    out->output_points = read_count(r, OUTPUT_POINTS_ATTRIBUTE, 0, MAX_CONTROL_POINTS);
    out->most_factor = read_most_factor(r);
    out->patch_function = patch_function_of(r->function);
    if (!out->patch_function || entry_point_of(out->patch_function) != r->function)
        refuse(r, PATCH_FUNCTION_ATTRIBUTE,
               "the name of a 'void ()' function that the module defines for it alone");
}

static void read_mesh(const struct reader *r, struct stage_properties *out)
{
    out->topology = read_choice(r, TOPOLOGY_ATTRIBUTE, topologies);
    out->most_vertices = read_count(r, MOST_VERTICES_ATTRIBUTE, 0, MAX_COUNT);
    out->most_primitives = read_count(r, MOST_PRIMITIVES_ATTRIBUTE, 0, MAX_COUNT);
}

const char *read_stage_properties(struct arena *arena, Value function, struct stage_properties *out)
{
    static void (*const readers[STAGE_COUNT + 1])(
        const struct reader *, struct stage_properties *) = {[STAGE_GEOMETRY] = read_geometry,
                                                             [STAGE_HULL] = read_hull,
                                                             [STAGE_DOMAIN] = read_patch,
                                                             [STAGE_MESH] = read_mesh};
    const char *problem = NULL;
    const struct reader r = {arena, entry_point_of(function), &problem};
    *out = (struct stage_properties){0};
    if (r.function && readers[stage_of(r.function)])
        readers[stage_of(r.function)](&r, out);
    return problem;
}

struct stage_properties stage_properties(struct faults *faults, Value function)
{
    struct stage_properties properties;
    const char *problem = read_stage_properties(faults->arena, function, &properties);
    if (problem)
        fault(faults, entry_point_of(function), "%s", problem);
    return properties;
}

enum partitioning partitioning_named(const char *name)
{
    const struct choice *each = partitionings;
    while (each->word && strcasecmp(each->word, name) != 0)
        each++;
    return each->value;
}

unsigned vertices_of_topology(enum topology topology)
{
    return MIN(topology, 3);
}

unsigned edge_factors(enum patch_domain domain)
{
    return domain ? domain + 1 : 0;
}

unsigned inside_factors(enum patch_domain domain)
{
    return domain ? domain - 1 : 0;
}

bool names_payload(Value call)
{
    return is_shader_call(call, "mesh.dispatch") || is_shader_call(call, "mesh.payload");
}

Value payload_of(Value function)
{
    EACH_IN_FUNCTION (call, function)
        if (names_payload(call) && operand_count(call))
            return operand(call, operand_count(call) - 1);
    return NULL;
}
