/* The C API of shader-passes: from LLVM IR to DXIL and to SPIR-V for Vulkan. See docs/api.md.
 *
 * No function exits or prints. Threads may call them at once, each with an LLVMContextRef of its
 * own. A function that can fail returns null, or an error that the caller gives to `sp_free`. */
#ifndef SHADER_PASSES_H
#define SHADER_PASSES_H

#include "resource.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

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
