#include "objects.h"

#include "buffers.h"
#include "structures.h"

static void load_buffer(const Gpu *gpu, Object *object)
{
    Blob contents = read_file(object->path);
    if (!contents.size)
        die("%s is empty", object->path);
    if (object->special_usage & VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT)
        require_extension(gpu, TRANSFORM_FEEDBACK);
    if (object->special_usage & GEOMETRY_USAGE & ~VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT)
        require_extension(gpu, ACCELERATION_STRUCTURES);
    VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
        VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    Buffer made = create_buffer(gpu, contents.size, usage | object->special_usage, true);
    object->buffer = made.handle;
    object->address = made.address;
    object->mapped = (Blob){memcpy(made.bytes, contents.bytes, contents.size), contents.size};
}

bool is_stencil(const Shape *shape)
{
    return shape->format == VK_FORMAT_S8_UINT;
}

static VkImageAspectFlags aspect(const Shape *shape)
{
    if (is_stencil(shape))
        return VK_IMAGE_ASPECT_STENCIL_BIT;
    return shape->format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                 : VK_IMAGE_ASPECT_COLOR_BIT;
}

static uint32_t at_level(uint32_t size, uint32_t level)
{
    return size >> level ? size >> level : 1;
}

/* As in Direct3D, each layer holds all of its levels before the next layer starts. */
static VkBufferImageCopy *list_regions(const Object *object)
{
    const Shape *shape = &object->shape;
    VkBufferImageCopy *regions = allocate((size_t)shape->layers * shape->levels, sizeof *regions);
    VkDeviceSize offset = 0;
    for (uint32_t i = 0; i < shape->layers * shape->levels; i++) {
        uint32_t level = i % shape->levels;
        VkExtent3D size = {at_level(shape->extent.width, level),
                           at_level(shape->extent.height, level),
                           at_level(shape->extent.depth, level)};
        regions[i] =
            (VkBufferImageCopy){.bufferOffset = offset,
                                .imageSubresource = {aspect(shape), level, i / shape->levels, 1},
                                .imageExtent = size};
        offset += (VkDeviceSize)size.width * size.height * size.depth * shape->texel_bytes;
    }
    if (offset != object->mapped.size)
        die("%s has %zu bytes, and its shape needs %zu", object->path, object->mapped.size,
            (size_t)offset);
    return regions;
}

static void check_support(const Gpu *gpu, const VkImageCreateInfo *info, const char *path)
{
    VkImageFormatProperties most;
    if (vkGetPhysicalDeviceImageFormatProperties(gpu->physical, info->format, info->imageType,
                                                 info->tiling, info->usage, info->flags,
                                                 &most) != VK_SUCCESS ||
        !(most.sampleCounts & info->samples) || info->arrayLayers > most.maxArrayLayers ||
        info->extent.width > most.maxExtent.width || info->extent.height > most.maxExtent.height ||
        info->extent.depth > most.maxExtent.depth)
        die("the device has no image of the format and shape of %s", path);
}

static void create_image(const Gpu *gpu, Object *object)
{
    static const struct {
        VkImageType type;
        VkImageCreateFlags flags;
    } BY_VIEW[] = {
        [VK_IMAGE_VIEW_TYPE_1D] = {VK_IMAGE_TYPE_1D, 0},
        [VK_IMAGE_VIEW_TYPE_2D] = {VK_IMAGE_TYPE_2D, 0},
        [VK_IMAGE_VIEW_TYPE_3D] = {VK_IMAGE_TYPE_3D, 0},
        [VK_IMAGE_VIEW_TYPE_CUBE] = {VK_IMAGE_TYPE_2D, VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT},
        [VK_IMAGE_VIEW_TYPE_1D_ARRAY] = {VK_IMAGE_TYPE_1D, 0},
        [VK_IMAGE_VIEW_TYPE_2D_ARRAY] = {VK_IMAGE_TYPE_2D, 0},
        [VK_IMAGE_VIEW_TYPE_CUBE_ARRAY] = {VK_IMAGE_TYPE_2D, VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT},
    };
    const Shape *shape = &object->shape;
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = BY_VIEW[shape->view].flags,
                              .imageType = BY_VIEW[shape->view].type,
                              .format = shape->format,
                              .extent = shape->extent,
                              .mipLevels = shape->levels,
                              .arrayLayers = shape->layers,
                              .samples = shape->samples,
                              .usage = shape->usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    check_support(gpu, &info, object->path);
    CHECK(vkCreateImage(gpu->device, &info, NULL, &object->image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, object->image, &needs);
    CHECK(vkBindImageMemory(gpu->device, object->image, allocate_memory(gpu, needs, 0, 0), 0));
}

static void record_upload(VkCommandBuffer commands, const Object *object)
{
    const Shape *shape = &object->shape;
    VkImageMemoryBarrier layout = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .image = object->image,
        .subresourceRange = {aspect(shape), 0, shape->levels, 0, shape->layers}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &layout);
    /* Vulkan cannot copy to or from a multisampled image: only a step can fill one. */
    if (shape->samples == 1)
        vkCmdCopyBufferToImage(commands, object->buffer, object->image, VK_IMAGE_LAYOUT_GENERAL,
                               shape->layers * shape->levels, list_regions(object));
}

void create_object(const Gpu *gpu, VkCommandBuffer commands, Object *object)
{
    if (object->kind == SAMPLER)
        CHECK(vkCreateSampler(gpu->device, &object->sampling, NULL, &object->sampler));
    else if (object->kind == BOTTOM_LEVEL || object->kind == TOP_LEVEL)
        build_structure(gpu, commands, object);
    else
        load_buffer(gpu, object);
    if (object->kind == IMAGE) {
        create_image(gpu, object);
        record_upload(commands, object);
    }
}

void relocate(const Address *address, int sign)
{
    Blob bytes = address->holder ? address->holder->mapped : address->pushing->push;
    uint64_t number;
    if (address->at + sizeof number > bytes.size)
        die("there is no room for an address at offset %u", address->at);
    memcpy(&number, (char *)bytes.bytes + address->at, sizeof number);
    number += sign * address->target->address;
    memcpy((char *)bytes.bytes + address->at, &number, sizeof number);
}

void record_download(VkCommandBuffer commands, const Object *object)
{
    const Shape *shape = &object->shape;
    if (object->kind == IMAGE && shape->samples == 1 && shape->usage != VK_IMAGE_USAGE_SAMPLED_BIT)
        vkCmdCopyImageToBuffer(commands, object->image, VK_IMAGE_LAYOUT_GENERAL, object->buffer,
                               shape->layers * shape->levels, list_regions(object));
}

VkImageView create_view(const Gpu *gpu, const Object *image, uint32_t levels)
{
    const Shape *shape = &image->shape;
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image->image,
                                  .viewType = shape->view,
                                  .format = shape->format,
                                  .subresourceRange = {aspect(shape), 0, levels, 0, shape->layers}};
    VkImageView view;
    CHECK(vkCreateImageView(gpu->device, &info, NULL, &view));
    return view;
}
