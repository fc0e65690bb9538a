#include "dxil/program/stage_state.h"

#include "support/build.h"

enum field {
    END,
    PRIMITIVE,
    TOPOLOGY,
    PATCH_DOMAIN,
    PARTITIONING,
    INPUT_VERTICES,
    OUTPUT_POINTS,
    MOST_VERTICES,
    MOST_PRIMITIVES,
    INSTANCES,
    STREAM_MASK,
    PAYLOAD_BYTES,
    /* These are no integers. */
    MOST_FACTOR,
    PATCH_FUNCTION,
    THREADS,
    FIELD_COUNT,
};

enum { MAX_FIELDS = 7 };

static const struct state_form {
    unsigned tag;
    enum field fields[MAX_FIELDS + 1];
    unsigned topologies[TRIANGLE_TOPOLOGY + 1];
} forms[STAGE_COUNT + 1] = {
    [STAGE_GEOMETRY] = {1,
                        {PRIMITIVE, MOST_VERTICES, STREAM_MASK, TOPOLOGY, INSTANCES},
                        {[POINT_TOPOLOGY] = 1, [LINE_TOPOLOGY] = 3, [TRIANGLE_TOPOLOGY] = 5}},
    [STAGE_DOMAIN] = {2, {PATCH_DOMAIN, INPUT_VERTICES}, {0}},
    [STAGE_HULL] = {3,
                    {PATCH_FUNCTION, INPUT_VERTICES, OUTPUT_POINTS, PATCH_DOMAIN, PARTITIONING,
                     TOPOLOGY, MOST_FACTOR},
                    {0, 1, 2, 3, 4}},
    [STAGE_MESH] = {9,
                    {THREADS, MOST_VERTICES, MOST_PRIMITIVES, TOPOLOGY, PAYLOAD_BYTES},
                    {[LINE_TOPOLOGY] = 1, [TRIANGLE_TOPOLOGY] = 2}},
    [STAGE_AMPLIFICATION] = {10, {THREADS, PAYLOAD_BYTES}, {0}},
};

static const struct state_form *form_of(enum stage stage)
{
    return &forms[MIN(stage, UNKNOWN_STAGE)];
}

unsigned state_tag(enum stage stage)
{
    return form_of(stage)->tag;
}

unsigned primitive_number(const struct stage_properties *s)
{
    return s->primitive + (s->primitive == PATCH_PRIMITIVE ? s->input_vertices - 1 : 0);
}

unsigned topology_number(const struct entry_point *entry)
{
    return form_of(entry->stage)->topologies[entry->properties.topology];
}

Value state_node(struct pass *p, const struct entry_point *entry)
{
    const struct stage_properties *s = &entry->properties;
    const unsigned *threads = entry->threads;
    const Value values[FIELD_COUNT] = {
        [PRIMITIVE] = u32(p, primitive_number(s)),
        [TOPOLOGY] = u32(p, topology_number(entry)),
        [PATCH_DOMAIN] = u32(p, s->domain),
        [PARTITIONING] = u32(p, s->partitioning),
        [INPUT_VERTICES] = u32(p, s->input_vertices),
        [OUTPUT_POINTS] = u32(p, s->output_points),
        [MOST_VERTICES] = u32(p, s->most_vertices),
        [MOST_PRIMITIVES] = u32(p, s->most_primitives),
        [INSTANCES] = u32(p, s->instances),
        [STREAM_MASK] = u32(p, entry->stream_mask),
        [PAYLOAD_BYTES] = u32(p, entry->payload_bytes),
        [MOST_FACTOR] = real(p->f32, s->most_factor),
        [PATCH_FUNCTION] = s->patch_function,
        [THREADS] = node_of(p, LIST(u32(p, threads[0]), u32(p, threads[1]), u32(p, threads[2]))),
    };
    Values operands = {0};
    for (const enum field *field = form_of(entry->stage)->fields; *field; field++)
        PUSH(p->arena, operands, values[*field]);
    return node_of(p, operands.at, operands.count);
}

static enum topology topology_numbered(enum stage stage, unsigned number)
{
    enum topology topology = TRIANGLE_TOPOLOGY;
    while (topology && (!number || form_of(stage)->topologies[topology] != number))
        topology--;
    return topology;
}

static void read_numbers(const unsigned *numbers, struct entry_point *entry)
{
    struct stage_properties *s = &entry->properties;
    *s = (struct stage_properties){
        .primitive = MIN(numbers[PRIMITIVE], PATCH_PRIMITIVE),
        .topology = topology_numbered(entry->stage, numbers[TOPOLOGY]),
        .domain = numbers[PATCH_DOMAIN] <= QUAD_DOMAIN ? numbers[PATCH_DOMAIN] : NO_DOMAIN,
        .partitioning = numbers[PARTITIONING],
        .input_vertices = numbers[INPUT_VERTICES],
        .output_points = numbers[OUTPUT_POINTS],
        .most_vertices = numbers[MOST_VERTICES],
        .most_primitives = numbers[MOST_PRIMITIVES],
        .instances = numbers[INSTANCES],
    };
    if (s->primitive == PATCH_PRIMITIVE)
        s->input_vertices = numbers[PRIMITIVE] - PATCH_PRIMITIVE + 1;
    else if (s->primitive)
        s->input_vertices = vertices_of_primitive(s->primitive);
    entry->stream_mask = numbers[STREAM_MASK];
    entry->payload_bytes = numbers[PAYLOAD_BYTES];
}

void read_state(struct arena *arena, Value node, struct entry_point *entry)
{
    Values operands = metadata_operands(arena, node);
    const enum field *fields = form_of(entry->stage)->fields;
    Value values[FIELD_COUNT] = {0};
    unsigned numbers[FIELD_COUNT] = {0};
    for (size_t i = 0; i < operands.count && fields[i]; i++) {
        values[fields[i]] = operands.at[i];
        numbers[fields[i]] = (unsigned)metadata_number(operands, i);
    }
    entry->has_state = operands.count > 0;
    read_numbers(numbers, entry);
    entry->properties.patch_function = LLVMIsAFunction(values[PATCH_FUNCTION]);
    if (LLVMIsAConstantFP(values[MOST_FACTOR]))
        entry->properties.most_factor =
            (float)LLVMConstRealGetDouble(values[MOST_FACTOR], &(LLVMBool){0});
    Values threads = metadata_operands(arena, values[THREADS]);
    entry->has_threads |= threads.count > 0;
    for (size_t i = 0; i < MIN(threads.count, 3); i++)
        entry->threads[i] = metadata_number(threads, i);
}
