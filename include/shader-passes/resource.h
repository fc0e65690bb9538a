/* The record of a resource, as reflection (shader-passes.h) and a pass (pass.h) get it. */
#ifndef SHADER_PASSES_RESOURCE_H
#define SHADER_PASSES_RESOURCE_H

#include <stddef.h>
#include <stdint.h>

#define SP_API __attribute__((visibility("default")))

enum sp_class { SP_SRV, SP_UAV, SP_CBUFFER, SP_SAMPLER };

enum sp_usage {
    SP_READ = 1 << 0,
    SP_WRITE = 1 << 1,
    SP_ATOMIC = 1 << 2,
    SP_COUNTER = 1 << 3,
    SP_QUERY = 1 << 4,
    SP_UNKNOWN_USE = 1 << 5,
};

#define SP_UNBOUNDED UINT32_MAX

struct sp_member {
    const char *name;                /* Empty if the IR does not say. */
    uint64_t offset, size;           /* The offset is from the start of the struct that it is in. */
    const struct sp_member *members; /* Of a struct, or of the structs in an array. */
    size_t member_count;
};

struct sp_resource {
    const char *name;
    enum sp_class resource_class;
    const char *kind;    /* Such as "StructuredBuffer" or "Texture2D". */
    const char *element; /* Such as "f32" in a typed buffer or a texture; else empty. */
    unsigned lanes;
    uint32_t space, slot, count; /* On Vulkan, the set and the binding. -1 if left to a linker. */
    uint64_t size;               /* The stride of a structured buffer, or the size of a cbuffer. */
    unsigned usage;              /* Of enum sp_usage. */
    const struct sp_member *members; /* Of a cbuffer, or of a structured buffer's struct. */
    size_t member_count;
};

#endif
