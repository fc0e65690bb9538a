/* The C API of shader-passes: from LLVM IR to DXIL and to SPIR-V for Vulkan. See docs/api.md.
 *
 * No function exits or prints. Threads may call them at once, each with an LLVMContextRef of its
 * own. A function that can fail returns null, or an error that the caller gives to `sp_free`. */
#ifndef SHADER_PASSES_H
#define SHADER_PASSES_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SP_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

struct sp_error {
    const char *message; /* A line for each fault, without a final newline. */
};

struct sp_buffer {
    const char
        *data; /* Aligned for any type, and followed by a zero byte that `size` leaves out. */
    size_t size;
};

/* Frees an error, a buffer or a list of arguments. Null is allowed. */
SP_API void sp_free(void *);

/* Such as "0.1.0 (LLVM 22.1.8)". */
SP_API const char *sp_version(void);

/* Parses text or bitcode whose `dx` and `spv` intrinsics may be spelled as in other versions of
 * LLVM. `name` becomes the module's name. */
SP_API struct sp_error *sp_read_ir(LLVMContextRef, const char *bytes, size_t size, const char *name,
                                   LLVMModuleRef *out);

/* The next four change the module, whose triple must name its target. After an error it can only
 * be disposed of. */

/* Runs passes, ours and LLVM's, named as in `opt -passes`. Only a printer pass prints. */
SP_API struct sp_error *sp_run_pipeline(LLVMModuleRef, const char *pipeline);

/* Runs an optimization pipeline that is made for shaders. */
SP_API struct sp_error *sp_optimize(LLVMModuleRef);

enum sp_format { SP_BINARY, SP_TEXT };

/* Lowers the module unless that is done, and gives a signed container or a listing. */
SP_API struct sp_error *sp_emit_dxil(LLVMModuleRef, enum sp_format, struct sp_buffer **out);

/* The same for SPIR-V. The module cannot be emitted a second time. */
SP_API struct sp_error *sp_emit_spirv(LLVMModuleRef, enum sp_format, struct sp_buffer **out);

/* Gives a signed container that holds only the module's root signature. */
SP_API struct sp_error *sp_emit_root_signature(LLVMModuleRef, struct sp_buffer **out);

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
    uint32_t space, slot, count; /* On Vulkan, the set and the binding. */
    uint64_t size;               /* The stride of a structured buffer, or the size of a cbuffer. */
    unsigned usage;              /* Of enum sp_usage. */
    const struct sp_member *members; /* Of a cbuffer, or of a structured buffer's struct. */
    size_t member_count;
};

struct sp_reflection {
    const struct sp_resource *resources; /* By class, then space, then slot. */
    size_t resource_count;
    const char *json; /* The same and more, in the schema of docs/reflection.md. */
};

/* Describes the resources of a module that is not lowered yet, and leaves it as it is. */
SP_API struct sp_error *sp_reflect(LLVMModuleRef, struct sp_reflection **out);
SP_API void sp_dispose_reflection(struct sp_reflection *);

/* Replaces a file whole or not at all. "-" is standard output. */
SP_API struct sp_error *sp_write_file(const char *path, const void *bytes, size_t size);

struct sp_arguments {
    const char *const *words;
    size_t count;
};

/* Replaces each "@FILE" by the words in that file, quoted as on Windows. With `marks_lines`, a
 * null word ends each of its lines. */
SP_API struct sp_error *sp_expand_arguments(const char *const *words, size_t count,
                                            bool marks_lines, struct sp_arguments **out);

#ifdef __cplusplus
}
#endif

#endif
