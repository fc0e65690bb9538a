#include "steps.h"

#include "descriptors.h"
#include "objects.h"
#include "pipelines.h"
#include "tables.h"

static VkRenderingAttachmentInfo attach(const Gpu *gpu, const Object *image, VkClearValue clear)
{
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = create_view(gpu, image, 1),
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue = clear};
}

static void begin_capture(const Gpu *gpu, VkCommandBuffer commands, const Object *buffer)
{
    INSTANCE_FUNCTION(gpu->instance, vkCmdBindTransformFeedbackBuffersEXT)(
        commands, 0, 1, &buffer->buffer, &(VkDeviceSize){0}, NULL);
    INSTANCE_FUNCTION(gpu->instance, vkCmdBeginTransformFeedbackEXT)(commands, 0, 0, NULL, NULL);
}

static void end_capture(const Gpu *gpu, VkCommandBuffer commands)
{
    INSTANCE_FUNCTION(gpu->instance, vkCmdEndTransformFeedbackEXT)(commands, 0, 0, NULL, NULL);
}

static void begin_rendering(const Gpu *gpu, VkCommandBuffer commands, const Draw *draw)
{
    VkRenderingAttachmentInfo targets[MAX_TARGETS];
    for (uint32_t i = 0; i < draw->target_count; i++) {
        targets[i] = attach(gpu, draw->targets[i], (VkClearValue){0});
        if (draw->resolved[i]) {
            targets[i].resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
            targets[i].resolveImageView = create_view(gpu, draw->resolved[i], 1);
            targets[i].resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL;
        }
    }
    VkRenderingAttachmentInfo depth =
        attach(gpu, draw->depth, (VkClearValue){.depthStencil = {.depth = 1}});
    const Shape *shape = &draw->depth->shape;
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea.extent = {shape->extent.width, shape->extent.height},
                            .layerCount = shape->layers,
                            .viewMask = draw->view_mask,
                            .colorAttachmentCount = draw->target_count,
                            .pColorAttachments = targets,
                            .pDepthAttachment = is_stencil(shape) ? NULL : &depth,
                            .pStencilAttachment = is_stencil(shape) ? &depth : NULL};
    vkCmdBeginRendering(commands, &info);
    for (uint32_t i = 0; i < draw->viewport_count; i++) {
        VkRect2D area = draw->viewports[i];
        /* A negative height turns y upwards, as in Direct3D. */
        VkViewport viewport = {.x = area.offset.x,
                               .y = area.offset.y + area.extent.height,
                               .width = area.extent.width,
                               .height = -(float)area.extent.height,
                               .maxDepth = 1};
        vkCmdSetViewport(commands, i, 1, &viewport);
        vkCmdSetScissor(commands, i, 1, &area);
    }
}

static void record_draw(const Gpu *gpu, VkCommandBuffer commands, const Step *step)
{
    const Draw *draw = &step->draw;
    begin_rendering(gpu, commands, draw);
    if (draw->vertices)
        vkCmdBindVertexBuffers(commands, 0, 1, &draw->vertices->buffer, &(VkDeviceSize){0});
    if (draw->captured)
        begin_capture(gpu, commands, draw->captured);
    vkCmdDraw(commands, draw->vertex_count, draw->instance_count, 0, 0);
    if (draw->captured)
        end_capture(gpu, commands);
    vkCmdEndRendering(commands);
}

static void record_meshes(const Gpu *gpu, VkCommandBuffer commands, const Step *step)
{
    begin_rendering(gpu, commands, &step->draw);
    INSTANCE_FUNCTION(gpu->instance, vkCmdDrawMeshTasksEXT)(commands, step->groups[0],
                                                            step->groups[1], step->groups[2]);
    vkCmdEndRendering(commands);
}

static void record_dispatch(const Gpu *gpu, VkCommandBuffer commands, const Step *step)
{
    (void)gpu;
    vkCmdDispatch(commands, step->groups[0], step->groups[1], step->groups[2]);
}

static void record_trace(const Gpu *gpu, VkCommandBuffer commands, const Step *step)
{
    VkStridedDeviceAddressRegionKHR tables[TABLE_COUNT];
    for (Table table = 0; table < TABLE_COUNT; table++)
        tables[table] = create_table(gpu, step, table);
    INSTANCE_FUNCTION(gpu->instance, vkCmdTraceRaysKHR)(
        commands, &tables[GENERATION_TABLE], &tables[MISS_TABLE], &tables[HIT_TABLE],
        &tables[CALLABLE_TABLE], step->groups[0], step->groups[1], step->groups[2]);
}

static const struct {
    VkPipelineBindPoint point;
    VkPipeline (*create_pipeline)(const Gpu *, const Step *, VkPipelineLayout);
    void (*record)(const Gpu *, VkCommandBuffer, const Step *);
} KINDS[] = {
    [DISPATCH] = {VK_PIPELINE_BIND_POINT_COMPUTE, create_compute_pipeline, record_dispatch},
    [DRAW] = {VK_PIPELINE_BIND_POINT_GRAPHICS, create_graphics_pipeline, record_draw},
    [DRAW_MESHES] = {VK_PIPELINE_BIND_POINT_GRAPHICS, create_graphics_pipeline, record_meshes},
    [TRACE] = {VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, create_ray_pipeline, record_trace},
};

void record_step(const Gpu *gpu, VkCommandBuffer commands, Step *step)
{
    VkPipelineBindPoint point = KINDS[step->kind].point;
    if (step->kind == TRACE)
        require_extension(gpu, RAY_PIPELINES);
    if (step->kind == DRAW_MESHES)
        require_extension(gpu, MESH_SHADERS);
    record_barrier(commands);
    VkPipelineLayout layout = record_bindings(gpu, commands, step, point);
    step->pipeline = step->reuses_pipeline ? step->previous->pipeline
                                           : KINDS[step->kind].create_pipeline(gpu, step, layout);
    vkCmdBindPipeline(commands, point, step->pipeline);
    KINDS[step->kind].record(gpu, commands, step);
}
