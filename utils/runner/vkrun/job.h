/* What standard input asks for. docs/vkrun.md lists the commands. */
#pragma once

#include "support.h"

#include <stdbool.h>
#include <vulkan/vulkan.h>

enum { MAX_OBJECTS = 8192 };
enum { MAX_ITEMS = 1024, MAX_SETS = 8, MAX_SPEC_BYTES = 8, MAX_TARGETS = 8, MAX_VIEWPORTS = 16 };
enum { MAX_STAGES = 64, MAX_GEOMETRIES = 64 };

enum {
    GEOMETRY_USAGE = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                     VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR
};

typedef enum { BUFFER, IMAGE, SAMPLER, BOTTOM_LEVEL, TOP_LEVEL } ObjectKind;
typedef struct Object Object;

typedef struct {
    VkImageViewType view;
    VkFormat format;
    VkExtent3D extent;
    uint32_t texel_bytes, layers, levels, samples;
    VkImageUsageFlags usage;
} Shape;

/* Triangles or boxes. */
typedef struct {
    VkGeometryTypeKHR type;
    VkGeometryFlagsKHR flags;
    Object *data, *indices;
    VkFormat format;
    VkIndexType index_type;
    uint32_t stride, count, index_count;
    const VkTransformMatrixKHR *transform;
} Geometry;

typedef struct {
    const Object *bottom;
    VkAccelerationStructureInstanceKHR placing;
} Instance;

struct Object {
    ObjectKind kind;
    const char *path;
    Shape shape;
    VkBufferUsageFlags special_usage;
    VkSamplerCreateInfo sampling;
    Geometry *geometries;
    Instance *instances;
    uint32_t part_count; /* Of geometries or of instances. */

    /* Set by create_object. An image's texels travel through `buffer`. */
    Blob mapped;
    VkBuffer buffer;
    VkDeviceAddress address;
    VkImage image;
    VkSampler sampler;
    VkAccelerationStructureKHR structure;
};

typedef struct {
    const Object *object; /* Null in a heap's empty slot. */
    const Object *sampler;
    VkFormat format;
} Descriptor;

typedef struct {
    uint32_t set, binding, type, count;
    bool is_heap;
    Descriptor *descriptors;
} Binding;

typedef struct {
    VkShaderStageFlags stage;
    Blob code;
    const char *entry;
} Shader;

typedef struct {
    Object *vertices, *captured, *depth, *targets[MAX_TARGETS], *resolved[MAX_TARGETS];
    VkVertexInputAttributeDescription attributes[MAX_ITEMS];
    VkRect2D viewports[MAX_VIEWPORTS];
    VkExtent2D shading_rate;
    uint32_t stride, attribute_count, target_count, topology, vertex_count, instance_count;
    uint32_t control_points, view_mask, viewport_count;
} Draw;

typedef enum { GENERATION_TABLE, MISS_TABLE, HIT_TABLE, CALLABLE_TABLE, TABLE_COUNT } Table;

typedef struct {
    Table table;
    uint32_t group;
    Blob data;
} Record;

typedef struct {
    VkRayTracingShaderGroupCreateInfoKHR groups[MAX_STAGES];
    Record records[MAX_ITEMS];
    uint32_t group_count, record_count, recursion;
    VkPipelineCreateFlags flags;
} Trace;

typedef enum { DISPATCH, DRAW, DRAW_MESHES, TRACE } StepKind;

typedef struct Step {
    StepKind kind;
    Shader shaders[MAX_STAGES];
    Blob push;
    VkPushConstantRange push_range;
    Binding bindings[MAX_ITEMS];
    VkSpecializationMapEntry specs[MAX_ITEMS];
    unsigned char spec_data[MAX_ITEMS * MAX_SPEC_BYTES];
    uint32_t shader_count, binding_count, spec_count, set_count;
    uint32_t groups[3]; /* Or the size of a launch of rays. */
    Draw draw;
    Trace trace;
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
