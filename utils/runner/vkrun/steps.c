#include "steps.h"

#include "descriptors.h"
#include "objects.h"
#include "pipelines.h"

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

static void record_draw(const Gpu *gpu, VkCommandBuffer commands, const Draw *draw)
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
    VkExtent3D size = draw->depth->shape.extent;
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea.extent = {size.width, size.height},
                            .layerCount = 1,
                            .colorAttachmentCount = draw->target_count,
                            .pColorAttachments = targets,
                            .pDepthAttachment = &depth};
    /* A negative height turns y upwards, as in Direct3D. */
    VkViewport viewport = {
        .y = size.height, .width = size.width, .height = -(float)size.height, .maxDepth = 1};

    vkCmdBeginRendering(commands, &info);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
    if (draw->vertices)
        vkCmdBindVertexBuffers(commands, 0, 1, &draw->vertices->buffer, &(VkDeviceSize){0});
    if (draw->captured)
        begin_capture(gpu, commands, draw->captured);
    vkCmdDraw(commands, draw->vertex_count, draw->instance_count, 0, 0);
    if (draw->captured)
        end_capture(gpu, commands);
    vkCmdEndRendering(commands);
}

static VkPipeline pipeline_of(const Gpu *gpu, const Step *step, VkPipelineLayout layout)
{
    if (step->reuses_pipeline)
        return step->previous->pipeline;
    return (step->is_draw ? create_graphics_pipeline : create_compute_pipeline)(gpu, step, layout);
}

void record_step(const Gpu *gpu, VkCommandBuffer commands, Step *step)
{
    record_barrier(commands);
    step->pipeline = pipeline_of(gpu, step, record_bindings(gpu, commands, step));
    if (step->is_draw) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, step->pipeline);
        record_draw(gpu, commands, &step->draw);
    } else {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, step->pipeline);
        vkCmdDispatch(commands, step->groups[0], step->groups[1], step->groups[2]);
    }
}
