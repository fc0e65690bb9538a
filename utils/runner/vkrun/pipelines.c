#include "pipelines.h"

#include "objects.h"

static VkPipelineShaderStageCreateInfo make_stage(const Gpu *gpu, const Step *step,
                                                  const Shader *shader)
{
    VkSpecializationInfo *specs = allocate(1, sizeof *specs);
    *specs = (VkSpecializationInfo){step->spec_count, step->specs,
                                    step->spec_count * MAX_SPEC_BYTES, step->spec_data};
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader->code.size,
                                     .pCode = shader->code.bytes};
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = shader->stage,
        .pName = shader->entry,
        .pSpecializationInfo = step->spec_count ? specs : NULL};
    CHECK(vkCreateShaderModule(gpu->device, &code, NULL, &stage.module));
    return stage;
}

static VkPipelineShaderStageCreateInfo *make_stages(const Gpu *gpu, const Step *step)
{
    VkPipelineShaderStageCreateInfo *stages = allocate(step->shader_count, sizeof *stages);
    for (uint32_t i = 0; i < step->shader_count; i++)
        stages[i] = make_stage(gpu, step, &step->shaders[i]);
    return stages;
}

VkPipeline create_compute_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout)
{
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = *make_stages(gpu, step),
                                        .layout = layout};
    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

VkPipeline create_ray_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout)
{
    VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .flags = step->trace.flags,
        .stageCount = step->shader_count,
        .pStages = make_stages(gpu, step),
        .groupCount = step->trace.group_count,
        .pGroups = step->trace.groups,
        .maxPipelineRayRecursionDepth = step->trace.recursion,
        .layout = layout};
    PFN_vkCreateRayTracingPipelinesKHR vkCreateRayPipelines =
        INSTANCE_FUNCTION(gpu->instance, vkCreateRayTracingPipelinesKHR);
    VkPipeline pipeline;
    CHECK(vkCreateRayPipelines(gpu->device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL,
                               &pipeline));
    return pipeline;
}

static const VkDynamicState DYNAMIC_STATES[] = {VK_DYNAMIC_STATE_VIEWPORT,
                                                VK_DYNAMIC_STATE_SCISSOR};

static const VkPipelineDynamicStateCreateInfo DYNAMIC = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = COUNT(DYNAMIC_STATES),
    .pDynamicStates = DYNAMIC_STATES};

static const VkPipelineRasterizationStateCreateInfo RASTERIZATION = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
    .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
    .lineWidth = 1};

static const VkPipelineDepthStencilStateCreateInfo DEPTH_TEST = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .depthTestEnable = VK_TRUE,
    .depthWriteEnable = VK_TRUE,
    .depthCompareOp = VK_COMPARE_OP_LESS};

#define WRITE_REFERENCE                                                                            \
    {.passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = UINT8_MAX}

static const VkPipelineDepthStencilStateCreateInfo STENCIL_WRITE = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .stencilTestEnable = VK_TRUE,
    .front = WRITE_REFERENCE,
    .back = WRITE_REFERENCE};

/* Null if the draw has no rate. Otherwise the coarser of it and a primitive's own applies. */
static const void *make_shading_rate(const Gpu *gpu, const Draw *draw)
{
    if (!draw->shading_rate.width)
        return NULL;
    require_extension(gpu, SHADING_RATES);
    VkPipelineFragmentShadingRateStateCreateInfoKHR *rate = allocate(1, sizeof *rate);
    rate->sType = VK_STRUCTURE_TYPE_PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR;
    rate->fragmentSize = draw->shading_rate;
    rate->combinerOps[0] = VK_FRAGMENT_SHADING_RATE_COMBINER_OP_MAX_KHR;
    return rate;
}

static const void *make_rendering(const Gpu *gpu, const Draw *draw)
{
    VkFormat *formats = allocate(draw->target_count, sizeof *formats);
    for (uint32_t i = 0; i < draw->target_count; i++)
        formats[i] = draw->targets[i]->shape.format;
    VkPipelineRenderingCreateInfo *info = allocate(1, sizeof *info);
    *info =
        (VkPipelineRenderingCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                        .pNext = make_shading_rate(gpu, draw),
                                        .viewMask = draw->view_mask,
                                        .colorAttachmentCount = draw->target_count,
                                        .pColorAttachmentFormats = formats};
    const Shape *depth = &draw->depth->shape;
    *(is_stencil(depth) ? &info->stencilAttachmentFormat : &info->depthAttachmentFormat) =
        depth->format;
    return info;
}

VkPipeline create_graphics_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout)
{
    const Draw *draw = &step->draw;
    bool has_meshes = step->kind == DRAW_MESHES;
    VkVertexInputBindingDescription vertices = {.stride = draw->stride};
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = draw->vertices != NULL,
        .pVertexBindingDescriptions = &vertices,
        .vertexAttributeDescriptionCount = draw->attribute_count,
        .pVertexAttributeDescriptions = draw->attributes};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = draw->topology};
    VkPipelineTessellationStateCreateInfo tessellation = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = draw->control_points};
    VkPipelineViewportStateCreateInfo viewports = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = draw->viewport_count,
        .scissorCount = draw->viewport_count};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = draw->depth->shape.samples};

    VkPipelineColorBlendAttachmentState writes[MAX_TARGETS] = {0};
    for (uint32_t i = 0; i < draw->target_count; i++)
        writes[i].colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                   VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = draw->target_count,
        .pAttachments = writes};

    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = make_rendering(gpu, draw),
        .stageCount = step->shader_count,
        .pStages = make_stages(gpu, step),
        .pVertexInputState = has_meshes ? NULL : &input,
        .pInputAssemblyState = has_meshes ? NULL : &assembly,
        .pTessellationState = draw->control_points ? &tessellation : NULL,
        .pViewportState = &viewports,
        .pRasterizationState = &RASTERIZATION,
        .pMultisampleState = &multisample,
        .pDepthStencilState = is_stencil(&draw->depth->shape) ? &STENCIL_WRITE : &DEPTH_TEST,
        .pColorBlendState = &blend,
        .pDynamicState = &DYNAMIC,
        .layout = layout};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}
