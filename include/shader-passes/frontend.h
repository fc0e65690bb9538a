/* From HLSL to the IR that shader-passes.h takes. Link libshader-passes-hlsl, which holds clang. */
#ifndef SHADER_PASSES_FRONTEND_H
#define SHADER_PASSES_FRONTEND_H

#include <shader-passes/shader-passes.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zero is the default of every member but the first two. Lists end in null. */
struct sp_hlsl_options {
    const char *path;
    const char *profile;        /* Such as "cs_6_0". */
    const char *entry;          /* "main". */
    const char *vulkan;         /* Such as "vulkan1.3". Null asks for DXIL. */
    const char *version;        /* Of the language: "2021". */
    const char *validator;      /* The version that DXIL is written for: "1.8". */
    const char *const *defines; /* "NAME" or "NAME=VALUE". */
    const char *const *include_folders;
    const char *const *warning_flags; /* Clang's, such as "-Werror". */
    bool has_16_bit_types;
    bool is_row_major;
    bool is_precise;
    bool has_source_lines; /* Later errors then name the line. */
    bool has_colors;       /* In messages. */
    bool only_preprocesses;
};

struct sp_hlsl_result {
    LLVMModuleRef module; /* The caller's to dispose of. Null if it only preprocessed. */
    const char *preprocessed;
    const char *warnings;
    const char *const *files; /* The source and what it includes, then null. */
};

SP_API struct sp_error *sp_compile_hlsl(LLVMContextRef, const struct sp_hlsl_options *,
                                        struct sp_hlsl_result **out);
SP_API void sp_dispose_hlsl_result(struct sp_hlsl_result *);

#ifdef __cplusplus
}
#endif

#endif
