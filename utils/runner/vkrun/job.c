#include "job.h"

#include "ray_commands.h"
#include "words.h"

#include <string.h>

enum { MAX_LEVELS = 16 };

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

static void read_edges(Job *job, Step *step)
{
    (void)step;
    VkSamplerCreateInfo *info = &last_object(job, SAMPLER)->sampling;
    info->addressModeU = next_number();
    info->addressModeV = next_number();
    info->addressModeW = next_number();
    info->borderColor = next_number();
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

static void read_stage(Job *job, Step *step)
{
    VkShaderStageFlags stage = next_positive();
    read_shader(job, step);
    step->shaders[step->shader_count - 1].stage = stage;
}

static Descriptor next_descriptor(Job *job, uint32_t type, VkFormat format)
{
    Descriptor descriptor = {.format = format};
    switch (type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER:
        descriptor.object = descriptor.sampler = next_object(job, SAMPLER, 0);
        break;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        descriptor.object = next_object(job, IMAGE, VK_IMAGE_USAGE_SAMPLED_BIT);
        descriptor.sampler = next_object(job, SAMPLER, 0);
        break;
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
        descriptor.object = next_object(job, IMAGE, VK_IMAGE_USAGE_SAMPLED_BIT);
        break;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
        descriptor.object = next_object(job, IMAGE, VK_IMAGE_USAGE_STORAGE_BIT);
        break;
    case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
        descriptor.object = next_object(job, TOP_LEVEL, 0);
        break;
    default:
        descriptor.object = next_object(job, BUFFER, 0);
    }
    return descriptor;
}

static Binding *new_binding(Step *step)
{
    Binding *b = &step->bindings[claim_slot(&step->binding_count, MAX_ITEMS)];
    b->set = next_number();
    b->binding = next_number();
    b->type = next_number();
    if (b->set >= MAX_SETS)
        die("descriptor set %u is out of range", b->set);
    if (b->type > VK_DESCRIPTOR_TYPE_STORAGE_BUFFER &&
        b->type != VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR)
        die("descriptor type %u is not supported", b->type);
    if (b->set >= step->set_count)
        step->set_count = b->set + 1;
    return b;
}

static void read_binding(Job *job, Step *step)
{
    Binding *b = new_binding(step);
    VkFormat format = next_number();
    b->count = next_positive();
    b->descriptors = allocate(b->count, sizeof *b->descriptors);
    for (uint32_t i = 0; i < b->count; i++)
        b->descriptors[i] = next_descriptor(job, b->type, format);
}

static void read_heap(Job *job, Step *step)
{
    (void)job;
    Binding *b = new_binding(step);
    b->is_heap = true;
    b->count = next_positive();
    b->descriptors = allocate(b->count, sizeof *b->descriptors);
}

static void read_slot(Job *job, Step *step)
{
    uint32_t index = next_number();
    Binding *b = step->binding_count ? &step->bindings[step->binding_count - 1] : NULL;
    if (!b || !b->is_heap || index >= b->count)
        die("there is no heap with a slot %u", index);
    b->descriptors[index] = next_descriptor(job, b->type, next_number());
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
    address.target->special_usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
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
    memcpy(step->shaders, step->previous->shaders, sizeof step->shaders);
}

static void read_capture(Job *job, Step *step)
{
    step->draw.captured = next_object(job, BUFFER, 0);
    step->draw.captured->special_usage |= VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT;
}

/* A `shader` has no stage of its own: the first of a step is in `first`, and the next in pixel. */
static void end_step(Step *step, StepKind kind, VkShaderStageFlags first)
{
    VkShaderStageFlags stages = 0;
    for (uint32_t i = 0; i < step->shader_count; i++) {
        if (!step->shaders[i].stage)
            step->shaders[i].stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : first;
        stages |= step->shaders[i].stage;
    }
    step->kind = kind;
    if (!step->push_range.stageFlags)
        step->push_range.stageFlags = stages;
    if (step->reuses_pipeline && kind != step->previous->kind)
        die("`again` cannot mix a draw and a dispatch");
    if (!(stages & first))
        die("the step lacks a shader of the stage %u", first);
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

static void read_patch(Job *job, Step *step)
{
    (void)job;
    step->draw.control_points = next_positive();
}

static void read_views(Job *job, Step *step)
{
    (void)job;
    step->draw.view_mask = next_positive();
}

static void read_viewport(Job *job, Step *step)
{
    (void)job;
    VkRect2D *area = &step->draw.viewports[claim_slot(&step->draw.viewport_count, MAX_VIEWPORTS)];
    area->offset.x = (int32_t)next_number();
    area->offset.y = (int32_t)next_number();
    area->extent.width = next_positive();
    area->extent.height = next_positive();
}

static void read_rate(Job *job, Step *step)
{
    (void)job;
    step->draw.shading_rate.width = next_positive();
    step->draw.shading_rate.height = next_positive();
}

static void read_groups(Step *step)
{
    for (size_t i = 0; i < COUNT(step->groups); i++)
        step->groups[i] = next_number();
}

static void read_dispatch(Job *job, Step *step)
{
    (void)job;
    read_groups(step);
    if (step->shader_count != 1)
        die("a dispatch needs one shader");
    end_step(step, DISPATCH, VK_SHADER_STAGE_COMPUTE_BIT);
}

static void read_trace(Job *job, Step *step)
{
    (void)job;
    read_groups(step);
    if (step->reuses_pipeline)
        step->trace = step->previous->trace;
    check_trace(step);
    end_step(step, TRACE, VK_SHADER_STAGE_RAYGEN_BIT_KHR);
}

static bool has_size(const Object *image, const Shape *like, uint32_t samples)
{
    const Shape *shape = &image->shape;
    return shape->extent.width == like->extent.width &&
           shape->extent.height == like->extent.height && shape->layers == like->layers &&
           shape->samples == samples;
}

static void complete_draw(Step *step)
{
    Draw *draw = &step->draw;
    if (step->shader_count < 2 || !draw->depth)
        die("a draw needs two shaders and a depth image");
    if (draw->attribute_count && !draw->vertices)
        die("attributes need vertices");
    const Shape *depth = &draw->depth->shape;
    for (uint32_t i = 0; i < draw->target_count; i++)
        if (!has_size(draw->targets[i], depth, depth->samples) ||
            (draw->resolved[i] && !has_size(draw->resolved[i], depth, 1)))
            die("target %u does not match the depth image", i);
    if (!draw->viewport_count)
        draw->viewports[draw->viewport_count++].extent =
            (VkExtent2D){depth->extent.width, depth->extent.height};
}

static void read_draw(Job *job, Step *step)
{
    (void)job;
    Draw *draw = &step->draw;
    draw->topology = next_number();
    draw->vertex_count = next_number();
    draw->instance_count = next_number();
    complete_draw(step);
    end_step(step, DRAW, VK_SHADER_STAGE_VERTEX_BIT);
}

static void read_meshes(Job *job, Step *step)
{
    (void)job;
    read_groups(step);
    complete_draw(step);
    end_step(step, DRAW_MESHES, VK_SHADER_STAGE_MESH_BIT_EXT);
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
        {"edges", read_edges, false},
        {"stage", read_stage, false},
        {"heap", read_heap, false},
        {"slot", read_slot, false},
        {"patch", read_patch, false},
        {"views", read_views, false},
        {"viewport", read_viewport, false},
        {"rate", read_rate, false},
        {"bottom", read_bottom, false},
        {"triangles", read_triangles, false},
        {"indices", read_indices, false},
        {"transform", read_transform, false},
        {"boxes", read_boxes, false},
        {"top", read_top, false},
        {"instance", read_instance, false},
        {"group", read_group, false},
        {"record", read_record, false},
        {"rays", read_rays, false},
        {"meshes", read_meshes, true},
        {"trace", read_trace, true},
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
