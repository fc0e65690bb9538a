#include "pipelines.h"

static VkPipelineShaderStageCreateInfo make_stage(const Gpu *gpu, const Step *step, uint32_t number,
                                                  VkShaderStageFlagBits kind)
{
    const Shader *shader = &step->shaders[number];
    VkSpecializationInfo *specs = allocate(1, sizeof *specs);
    *specs = (VkSpecializationInfo){step->spec_count, step->specs,
                                    step->spec_count * MAX_SPEC_BYTES, step->spec_data};
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader->code.size,
                                     .pCode = shader->code.bytes};
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = shader->entry,
        .pSpecializationInfo = step->spec_count ? specs : NULL};
    CHECK(vkCreateShaderModule(gpu->device, &code, NULL, &stage.module));
    return stage;
}

VkPipeline create_compute_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout)
{
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage =
                                            make_stage(gpu, step, 0, VK_SHADER_STAGE_COMPUTE_BIT),
                                        .layout = layout};
    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static const VkPipelineViewportStateCreateInfo ONE_VIEWPORT = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};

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

VkPipeline create_graphics_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout)
{
    const Draw *draw = &step->draw;
    VkPipelineShaderStageCreateInfo stages[] = {
        make_stage(gpu, step, 0, VK_SHADER_STAGE_VERTEX_BIT),
        make_stage(gpu, step, 1, VK_SHADER_STAGE_FRAGMENT_BIT)};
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
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = draw->depth->shape.samples};

    VkFormat formats[MAX_TARGETS];
    VkPipelineColorBlendAttachmentState writes[MAX_TARGETS] = {0};
    for (uint32_t i = 0; i < draw->target_count; i++) {
        formats[i] = draw->targets[i]->shape.format;
        writes[i].colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                   VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    }
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = draw->target_count,
        .pAttachments = writes};
    VkPipelineRenderingCreateInfo rendering = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = draw->target_count,
                                               .pColorAttachmentFormats = formats,
                                               .depthAttachmentFormat = draw->depth->shape.format};

    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &rendering,
                                         .stageCount = COUNT(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &ONE_VIEWPORT,
                                         .pRasterizationState = &RASTERIZATION,
                                         .pMultisampleState = &multisample,
                                         .pDepthStencilState = &DEPTH_TEST,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &DYNAMIC,
                                         .layout = layout};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}
