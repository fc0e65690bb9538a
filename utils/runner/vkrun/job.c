#include "job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORD = 4096, MAX_LEVELS = 16 };

/* Null at the end of the job. */
static char *optional_word(void)
{
    char word[MAX_WORD];
    if (scanf("%4095s", word) != 1)
        return NULL;
    size_t size = strlen(word) + 1;
    return memcpy(allocate(size, 1), word, size);
}

static char *next_word(void)
{
    char *word = optional_word();
    if (!word)
        die("the job ends early");
    return word;
}

static uint32_t next_number(void)
{
    char *word = next_word(), *end;
    unsigned long long number = strtoull(word, &end, 10);
    if (*end || number > UINT32_MAX)
        die("expected a number in the job, not %s", word);
    return number;
}

static uint32_t next_positive(void)
{
    uint32_t number = next_number();
    if (!number)
        die("a size or a count in the job is 0");
    return number;
}

static float next_float(void)
{
    char *word = next_word(), *end;
    float number = strtof(word, &end);
    if (*end)
        die("expected a number in the job, not %s", word);
    return number;
}

static uint32_t claim_slot(uint32_t *count, uint32_t limit)
{
    if (*count == limit)
        die("the job is too large");
    return (*count)++;
}

static Object *new_object(Job *job, ObjectKind kind)
{
    Object *object = &job->objects[claim_slot(&job->object_count, MAX_OBJECTS)];
    object->kind = kind;
    return object;
}

static Object *next_object(Job *job, ObjectKind kind, VkImageUsageFlags usage)
{
    static const char *const NAMES[] = {"buffer", "image", "sampler"};
    uint32_t number = next_number();
    if (number >= job->object_count || job->objects[number].kind != kind)
        die("there is no %s %u", NAMES[kind], number);
    job->objects[number].shape.usage |= usage;
    return &job->objects[number];
}

static void read_buffer(Job *job, Step *step)
{
    (void)step;
    new_object(job, BUFFER)->path = next_word();
}

static void read_image(Job *job, Step *step)
{
    (void)step;
    Object *image = new_object(job, IMAGE);
    Shape *shape = &image->shape;
    image->path = next_word();
    shape->view = next_number();
    shape->format = next_number();
    shape->texel_bytes = next_positive();
    shape->extent.width = next_positive();
    shape->extent.height = next_positive();
    shape->extent.depth = next_positive();
    shape->layers = next_positive();
    shape->levels = next_positive();
    shape->samples = next_positive();
    if (shape->view > VK_IMAGE_VIEW_TYPE_CUBE_ARRAY || shape->levels > MAX_LEVELS)
        die("%s has an impossible shape", image->path);
}

static void read_sampler(Job *job, Step *step)
{
    (void)step;
    VkSamplerCreateInfo *info = &new_object(job, SAMPLER)->sampling;
    info->sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO;
    info->minFilter = next_number();
    info->magFilter = next_number();
    info->mipmapMode = next_number();
    info->addressModeU = info->addressModeV = info->addressModeW = next_number();
    info->compareEnable = next_number();
    info->compareOp = next_number();
    info->minLod = next_float();
    info->maxLod = next_float();
    info->mipLodBias = next_float();
}

static void read_shader(Job *job, Step *step)
{
    (void)job;
    Shader *shader = &step->shaders[claim_slot(&step->shader_count, MAX_STAGES)];
    const char *path = next_word();
    shader->code = read_file(path);
    shader->entry = next_word();
    if (!shader->code.size || shader->code.size % sizeof(uint32_t))
        die("%s is not SPIR-V", path);
}

static void read_binding(Job *job, Step *step)
{
    static const struct {
        ObjectKind kind;
        VkImageUsageFlags usage;
    } NEEDS[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1] = {
        [VK_DESCRIPTOR_TYPE_SAMPLER] = {SAMPLER, 0},
        [VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] = {IMAGE, VK_IMAGE_USAGE_SAMPLED_BIT},
        [VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] = {IMAGE, VK_IMAGE_USAGE_STORAGE_BIT},
    };
    Binding *b = &step->bindings[claim_slot(&step->binding_count, MAX_ITEMS)];
    b->set = next_number();
    b->binding = next_number();
    b->type = next_number();
    b->format = next_number();
    b->count = next_positive();
    if (b->set >= MAX_SETS)
        die("descriptor set %u is out of range", b->set);
    if (b->type >= COUNT(NEEDS) || b->type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
        die("descriptor type %u is not supported", b->type);
    b->objects = allocate(b->count, sizeof *b->objects);
    for (uint32_t i = 0; i < b->count; i++)
        b->objects[i] = next_object(job, NEEDS[b->type].kind, NEEDS[b->type].usage);
    if (b->set >= step->set_count)
        step->set_count = b->set + 1;
}

static void read_push(Job *job, Step *step)
{
    (void)job;
    const char *path = next_word();
    step->push = read_file(path);
    step->push_range.size = step->push.size;
    if (step->push.size % sizeof(uint32_t))
        die("the push constants in %s are not whole words", path);
}

static void read_push_range(Job *job, Step *step)
{
    (void)job;
    step->push_range.stageFlags = next_positive();
    step->push_range.offset = next_number();
}

static void read_address(Job *job, Address address)
{
    address.at = next_number();
    address.target = next_object(job, BUFFER, 0);
    address.target->is_addressed = true;
    job->addresses[claim_slot(&job->address_count, MAX_ITEMS)] = address;
}

static void read_buffer_address(Job *job, Step *step)
{
    (void)step;
    read_address(job, (Address){.holder = next_object(job, BUFFER, 0)});
}

static void read_push_address(Job *job, Step *step)
{
    read_address(job, (Address){.pushing = step});
}

static void read_again(Job *job, Step *step)
{
    (void)job;
    if (!step->previous || step->shader_count)
        die("`again` needs an earlier step, and stands in place of the shaders");
    step->reuses_pipeline = true;
    step->shader_count = step->previous->shader_count;
}

static void read_capture(Job *job, Step *step)
{
    step->draw.captured = next_object(job, BUFFER, 0);
    step->draw.captured->is_captured = true;
}

static void end_step(Step *step, VkShaderStageFlags stages)
{
    if (!step->push_range.stageFlags)
        step->push_range.stageFlags = stages;
    if (step->reuses_pipeline && step->is_draw != step->previous->is_draw)
        die("`again` cannot mix a draw and a dispatch");
}

static void read_spec(Job *job, Step *step)
{
    (void)job;
    uint32_t slot = claim_slot(&step->spec_count, MAX_ITEMS), id = next_number();
    Blob value = read_file(next_word());
    if (value.size > MAX_SPEC_BYTES)
        die("specialization constant %u is too large", id);
    step->specs[slot] = (VkSpecializationMapEntry){id, slot * MAX_SPEC_BYTES, value.size};
    memcpy(step->spec_data + step->specs[slot].offset, value.bytes, value.size);
}

static void read_vertices(Job *job, Step *step)
{
    step->draw.vertices = next_object(job, BUFFER, 0);
    step->draw.stride = next_number();
}

static void read_attribute(Job *job, Step *step)
{
    (void)job;
    Draw *draw = &step->draw;
    VkVertexInputAttributeDescription *attribute =
        &draw->attributes[claim_slot(&draw->attribute_count, MAX_ITEMS)];
    attribute->location = next_number();
    attribute->format = next_number();
    attribute->offset = next_number();
}

static void read_target(Job *job, Step *step)
{
    step->draw.targets[claim_slot(&step->draw.target_count, MAX_TARGETS)] =
        next_object(job, IMAGE, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

static void read_resolve(Job *job, Step *step)
{
    Draw *draw = &step->draw;
    if (!draw->target_count)
        die("there is no target to resolve");
    draw->resolved[draw->target_count - 1] =
        next_object(job, IMAGE, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

static void read_depth(Job *job, Step *step)
{
    step->draw.depth = next_object(job, IMAGE, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
}

static void read_dispatch(Job *job, Step *step)
{
    (void)job;
    for (size_t i = 0; i < COUNT(step->groups); i++)
        step->groups[i] = next_number();
    if (step->shader_count != 1)
        die("a dispatch needs one shader");
    end_step(step, VK_SHADER_STAGE_COMPUTE_BIT);
}

static bool has_size(const Object *image, VkExtent3D extent, uint32_t samples)
{
    const Shape *shape = &image->shape;
    return shape->extent.width == extent.width && shape->extent.height == extent.height &&
           shape->samples == samples;
}

static void read_draw(Job *job, Step *step)
{
    (void)job;
    Draw *draw = &step->draw;
    step->is_draw = true;
    draw->topology = next_number();
    draw->vertex_count = next_number();
    draw->instance_count = next_number();
    if (step->shader_count != 2 || !draw->depth)
        die("a draw needs two shaders and a depth image");
    if (draw->attribute_count && !draw->vertices)
        die("attributes need vertices");
    const Shape *depth = &draw->depth->shape;
    for (uint32_t i = 0; i < draw->target_count; i++)
        if (!has_size(draw->targets[i], depth->extent, depth->samples) ||
            (draw->resolved[i] && !has_size(draw->resolved[i], depth->extent, 1)))
            die("target %u does not match the depth image", i);
    end_step(step, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
}

typedef struct {
    const char *name;
    void (*read)(Job *, Step *);
    bool ends_step;
} Command;

static const Command *find_command(const char *name)
{
    static const Command COMMANDS[] = {
        {"buffer", read_buffer, false},
        {"image", read_image, false},
        {"sampler", read_sampler, false},
        {"shader", read_shader, false},
        {"bind", read_binding, false},
        {"push", read_push, false},
        {"spec", read_spec, false},
        {"vertices", read_vertices, false},
        {"attribute", read_attribute, false},
        {"target", read_target, false},
        {"resolve", read_resolve, false},
        {"depth", read_depth, false},
        {"push-range", read_push_range, false},
        {"address", read_buffer_address, false},
        {"push-address", read_push_address, false},
        {"again", read_again, false},
        {"capture", read_capture, false},
        {"dispatch", read_dispatch, true},
        {"draw", read_draw, true},
    };
    for (size_t i = 0; i < COUNT(COMMANDS); i++)
        if (!strcmp(COMMANDS[i].name, name))
            return &COMMANDS[i];
    die("unknown command %s", name);
}

Job *read_job(void)
{
    Job *job = allocate(1, sizeof *job);
    Step **last = &job->steps, *previous = NULL;
    for (char *word = next_word(); word; word = optional_word()) {
        Step *step = *last = allocate(1, sizeof *step);
        step->previous = previous;
        const Command *command = find_command(word);
        for (; !command->ends_step; command = find_command(next_word()))
            command->read(job, step);
        command->read(job, step);
        last = &step->next;
        previous = step;
    }
    return job;
}
