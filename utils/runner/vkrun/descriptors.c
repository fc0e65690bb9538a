#include "descriptors.h"

#include "objects.h"

static VkDescriptorSetLayout make_set_layout(const Gpu *gpu, const Step *step, uint32_t set)
{
    VkDescriptorSetLayoutBinding *slots = allocate(step->binding_count, sizeof *slots);
    VkDescriptorBindingFlags *flags = allocate(step->binding_count, sizeof *flags);
    uint32_t count = 0;
    for (uint32_t i = 0; i < step->binding_count; i++) {
        const Binding *b = &step->bindings[i];
        if (b->set != set)
            continue;
        flags[count] = b->is_heap ? VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT : 0;
        slots[count++] = (VkDescriptorSetLayoutBinding){b->binding, b->type, b->count,
                                                        VK_SHADER_STAGE_ALL, NULL};
    }
    VkDescriptorSetLayoutBindingFlagsCreateInfo more = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = count,
        .pBindingFlags = flags};
    VkDescriptorSetLayoutCreateInfo info = {.sType =
                                                VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .pNext = &more,
                                            .bindingCount = count,
                                            .pBindings = slots};
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &layout));
    return layout;
}

static VkBufferView create_texel_view(const Gpu *gpu, VkBuffer buffer, VkFormat format)
{
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = buffer,
                                   .format = format,
                                   .range = VK_WHOLE_SIZE};
    VkBufferView view;
    CHECK(vkCreateBufferView(gpu->device, &info, NULL, &view));
    return view;
}

static void write_descriptor(const Gpu *gpu, VkDescriptorSet set, const Binding *b,
                             uint32_t element)
{
    const Descriptor *descriptor = &b->descriptors[element];
    const Object *object = descriptor->object;
    VkDescriptorBufferInfo range = {object->buffer, 0, VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {descriptor->sampler ? descriptor->sampler->sampler
                                                       : VK_NULL_HANDLE,
                                   VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL};
    VkBufferView view = VK_NULL_HANDLE;
    if (object->kind == IMAGE)
        image.imageView = create_view(
            gpu, object, b->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ? 1 : object->shape.levels);
    else if (object->kind == BUFFER && descriptor->format != VK_FORMAT_UNDEFINED)
        view = create_texel_view(gpu, object->buffer, descriptor->format);
    VkWriteDescriptorSetAccelerationStructureKHR scene = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        .accelerationStructureCount = 1,
        .pAccelerationStructures = &object->structure};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .pNext = object->kind == TOP_LEVEL ? &scene : NULL,
                                  .dstSet = set,
                                  .dstBinding = b->binding,
                                  .dstArrayElement = element,
                                  .descriptorCount = 1,
                                  .descriptorType = b->type,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &range,
                                  .pTexelBufferView = &view};
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static void make_sets(const Gpu *gpu, const Step *step, const VkDescriptorSetLayout *layouts,
                      VkDescriptorSet *sets)
{
    VkDescriptorPoolSize *sizes = allocate(step->binding_count, sizeof *sizes);
    for (uint32_t i = 0; i < step->binding_count; i++)
        sizes[i] = (VkDescriptorPoolSize){step->bindings[i].type, step->bindings[i].count};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = step->set_count,
                                       .poolSizeCount = step->binding_count,
                                       .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = step->set_count,
                                        .pSetLayouts = layouts};
    CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &info.descriptorPool));
    CHECK(vkAllocateDescriptorSets(gpu->device, &info, sets));
    for (uint32_t i = 0; i < step->binding_count; i++) {
        const Binding *b = &step->bindings[i];
        for (uint32_t element = 0; element < b->count; element++)
            if (b->descriptors[element].object)
                write_descriptor(gpu, sets[b->set], b, element);
    }
}

static VkPipelineLayout make_layout(const Gpu *gpu, const Step *step,
                                    const VkDescriptorSetLayout *set_layouts)
{
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = step->set_count,
                                       .pSetLayouts = set_layouts,
                                       .pushConstantRangeCount = step->push.size != 0,
                                       .pPushConstantRanges = &step->push_range};
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(gpu->device, &info, NULL, &layout));
    return layout;
}

VkPipelineLayout record_bindings(const Gpu *gpu, VkCommandBuffer commands, const Step *step,
                                 VkPipelineBindPoint point)
{
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    for (uint32_t set = 0; set < step->set_count; set++)
        set_layouts[set] = make_set_layout(gpu, step, set);
    VkPipelineLayout layout = make_layout(gpu, step, set_layouts);
    if (step->set_count) {
        VkDescriptorSet sets[MAX_SETS];
        make_sets(gpu, step, set_layouts, sets);
        vkCmdBindDescriptorSets(commands, point, layout, 0, step->set_count, sets, 0, NULL);
    }
    if (step->push.size)
        vkCmdPushConstants(commands, layout, step->push_range.stageFlags, step->push_range.offset,
                           step->push_range.size, step->push.bytes);
    return layout;
}
