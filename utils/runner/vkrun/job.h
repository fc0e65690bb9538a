/* What standard input asks for. docs/vkrun.md lists the commands. */
#pragma once

#include "support.h"

#include <stdbool.h>
#include <vulkan/vulkan.h>

enum { MAX_OBJECTS = 8192 };
enum { MAX_ITEMS = 1024, MAX_SETS = 8, MAX_SPEC_BYTES = 8, MAX_TARGETS = 8, MAX_STAGES = 2 };

typedef enum { BUFFER, IMAGE, SAMPLER } ObjectKind;

typedef struct {
    VkImageViewType view;
    VkFormat format;
    VkExtent3D extent;
    uint32_t texel_bytes, layers, levels, samples;
    VkImageUsageFlags usage;
} Shape;

typedef struct {
    ObjectKind kind;
    const char *path;
    Shape shape;
    bool is_captured, is_addressed;
    VkSamplerCreateInfo sampling;

    /* Set by create_object. An image's texels travel through `buffer`. */
    Blob mapped;
    VkBuffer buffer;
    VkImage image;
    VkSampler sampler;
} Object;

typedef struct {
    uint32_t set, binding, type, format, count;
    Object **objects;
} Binding;

typedef struct {
    Blob code;
    const char *entry;
} Shader;

typedef struct {
    Object *vertices, *captured, *depth, *targets[MAX_TARGETS], *resolved[MAX_TARGETS];
    VkVertexInputAttributeDescription attributes[MAX_ITEMS];
    uint32_t stride, attribute_count, target_count, topology, vertex_count, instance_count;
} Draw;

/* One dispatch or one draw. */
typedef struct Step {
    Shader shaders[MAX_STAGES];
    Blob push;
    VkPushConstantRange push_range;
    Binding bindings[MAX_ITEMS];
    VkSpecializationMapEntry specs[MAX_ITEMS];
    unsigned char spec_data[MAX_ITEMS * MAX_SPEC_BYTES];
    uint32_t shader_count, binding_count, spec_count, set_count;
    bool is_draw;
    uint32_t groups[3];
    Draw draw;
    bool reuses_pipeline;
    struct Step *previous, *next;

    /* Set by record_step. */
    VkPipeline pipeline;
} Step;

/* A number of 64 bits that is a device address while the job runs, and otherwise an offset. */
typedef struct {
    Object *holder, *target;
    Step *pushing; /* In place of a holder. */
    uint32_t at;
} Address;

typedef struct {
    Object objects[MAX_OBJECTS];
    Address addresses[MAX_ITEMS];
    uint32_t object_count, address_count;
    Step *steps;
} Job;

Job *read_job(void);
