#include "ray_commands.h"

#include "words.h"

#include <string.h>

static Object *next_input(Job *job)
{
    Object *buffer = next_object(job, BUFFER, 0);
    buffer->special_usage |= GEOMETRY_USAGE;
    return buffer;
}

static uint32_t next_field(unsigned bits)
{
    uint32_t number = next_number();
    if (number >> bits)
        die("%u does not fit in an instance's field of %u bits", number, bits);
    return number;
}

static void next_transform(VkTransformMatrixKHR *transform)
{
    for (size_t row = 0; row < COUNT(transform->matrix); row++)
        for (size_t column = 0; column < COUNT(transform->matrix[row]); column++)
            transform->matrix[row][column] = next_float();
}

void read_bottom(Job *job, Step *step)
{
    (void)step;
    new_object(job, BOTTOM_LEVEL)->geometries = allocate(MAX_GEOMETRIES, sizeof(Geometry));
}

static Geometry *next_geometry(Job *job, VkGeometryTypeKHR type)
{
    Object *bottom = last_object(job, BOTTOM_LEVEL);
    Geometry *geometry = &bottom->geometries[claim_slot(&bottom->part_count, MAX_GEOMETRIES)];
    geometry->type = type;
    geometry->data = next_input(job);
    geometry->stride = next_positive();
    geometry->count = next_positive();
    geometry->flags = next_number();
    if (type != bottom->geometries[0].type)
        die("a bottom level cannot have both triangles and boxes");
    return geometry;
}

void read_triangles(Job *job, Step *step)
{
    (void)step;
    Geometry *triangles = next_geometry(job, VK_GEOMETRY_TYPE_TRIANGLES_KHR);
    triangles->format = next_number();
}

void read_boxes(Job *job, Step *step)
{
    (void)step;
    next_geometry(job, VK_GEOMETRY_TYPE_AABBS_KHR);
}

static Geometry *last_triangles(Job *job)
{
    Object *bottom = last_object(job, BOTTOM_LEVEL);
    if (!bottom->part_count || bottom->geometries[0].type != VK_GEOMETRY_TYPE_TRIANGLES_KHR)
        die("`indices` and `transform` follow `triangles`");
    return &bottom->geometries[bottom->part_count - 1];
}

void read_indices(Job *job, Step *step)
{
    (void)step;
    Geometry *triangles = last_triangles(job);
    triangles->indices = next_input(job);
    triangles->index_type = next_number();
    triangles->index_count = next_positive();
}

void read_transform(Job *job, Step *step)
{
    (void)step;
    VkTransformMatrixKHR *transform = allocate(1, sizeof *transform);
    last_triangles(job)->transform = transform;
    next_transform(transform);
}

void read_top(Job *job, Step *step)
{
    (void)step;
    new_object(job, TOP_LEVEL)->instances = allocate(MAX_ITEMS, sizeof(Instance));
}

void read_instance(Job *job, Step *step)
{
    (void)step;
    Object *top = last_object(job, TOP_LEVEL);
    Instance *instance = &top->instances[claim_slot(&top->part_count, MAX_ITEMS)];
    instance->bottom = next_object(job, BOTTOM_LEVEL, 0);
    instance->placing.instanceCustomIndex = next_field(24);
    instance->placing.mask = next_field(8);
    instance->placing.instanceShaderBindingTableRecordOffset = next_field(24);
    instance->placing.flags = next_field(8);
    next_transform(&instance->placing.transform);
}

static uint32_t next_shader(const Step *step)
{
    uint32_t number = next_number_or(VK_SHADER_UNUSED_KHR);
    if (number != VK_SHADER_UNUSED_KHR && number >= step->shader_count)
        die("there is no shader %u", number);
    return number;
}

void read_group(Job *job, Step *step)
{
    (void)job;
    VkRayTracingShaderGroupCreateInfoKHR *group =
        &step->trace.groups[claim_slot(&step->trace.group_count, MAX_STAGES)];
    group->sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    group->type = next_number();
    group->generalShader = next_shader(step);
    group->closestHitShader = next_shader(step);
    group->anyHitShader = next_shader(step);
    group->intersectionShader = next_shader(step);
}

void read_record(Job *job, Step *step)
{
    (void)job;
    Record *record = &step->trace.records[claim_slot(&step->trace.record_count, MAX_ITEMS)];
    uint32_t table = next_number();
    if (table >= TABLE_COUNT)
        die("there is no table %u", table);
    record->table = table;
    record->group = next_number();
    const char *path = next_word();
    if (strcmp(path, "-") != 0)
        record->data = read_file(path);
}

void read_rays(Job *job, Step *step)
{
    (void)job;
    step->trace.recursion = next_number();
    step->trace.flags = next_number();
}

void check_trace(const Step *step)
{
    uint32_t generators = 0;
    for (uint32_t i = 0; i < step->trace.record_count; i++) {
        const Record *record = &step->trace.records[i];
        if (record->group >= step->trace.group_count)
            die("there is no group %u", record->group);
        generators += record->table == GENERATION_TABLE;
    }
    if (generators != 1)
        die("a launch needs one record of a ray generation shader");
}
