/* From HLSL to the IR that shader-passes.h takes. Link libshader-passes-hlsl. */
#ifndef SHADER_PASSES_FRONTEND_H
#define SHADER_PASSES_FRONTEND_H

#include <shader-passes/shader-passes.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_ALL_SPACES UINT32_MAX

/* Adds to the binding of each register with that letter in a space. */
struct sp_shift {
    char letter;
    uint32_t space, amount;
};

/* Gives a register a set and a binding. The letter '$' stands for $Globals. */
struct sp_register_binding {
    char letter;
    uint32_t number, space, binding, set;
};

/* Where a descriptor heap is bound on Vulkan, if that is given. */
struct sp_heap_binding {
    bool is_given;
    uint32_t binding, set;
};

/* Each member is one of DXC's -fvk and -fspv flags; see docs/hlslc.md. */
struct sp_vulkan_options {
    const char *layout; /* "vulkan" as in DXC, "gl", "scalar", or by default "dx". */
    const struct sp_shift *shifts;
    size_t shift_count;
    const struct sp_register_binding *bindings;
    size_t binding_count;
    const char *const *extensions; /* Those that are allowed. */
    bool shifts_implicit_bindings, flattens_resource_arrays;
    bool preserves_bindings, preserves_interface, reflects;
    bool inverts_y, has_dx_position_w, counts_from_base_vertex, counts_from_base_instance;
    bool orders_locations_by_name, has_row_major_bytes, has_unknown_image_formats;
    bool reconverges_maximally;
};

/* Zero is the default of every member but the first two. Lists end in null. */
struct sp_hlsl_options {
    const char *path;
    const char *profile;        /* Such as "cs_6_0" or "rootsig_1_1". */
    const char *entry;          /* "main". */
    const char *vulkan;         /* Such as "vulkan1.3". Null asks for DXIL. */
    const char *version;        /* Of the language: "2021". */
    const char *validator;      /* The version that DXIL is written for: "1.8". */
    const char *const *defines; /* "NAME" or "NAME=VALUE". */
    const char *const *include_folders;
    const char *const *warning_flags; /* Such as "-Werror" and "-Wno-conversion". */
    bool has_16_bit_types;
    bool is_row_major;
    bool is_precise;
    bool has_source_lines; /* Later errors then name the line. */
    bool has_colors;       /* In messages. */
    bool only_preprocesses;
    bool has_legacy_macros;  /* The operands of ## are expanded first. */
    bool has_legacy_globals; /* A shader may write to its constants, as with -Gec. */
    bool packs_signatures_tightly;
    uint32_t default_space;             /* Of resources that name none. */
    const char *denormals;              /* Of 32-bit floats: "any", "preserve" or "ftz". */
    const char *root_signature_macro;   /* It takes the place of the attribute. */
    const char *root_signature_version; /* "rootsig_1_1". */

    /* Gives the source and its includes in place of the file system; false if it has no such file.
     * The bytes are copied before it is called again. */
    bool (*read_file)(void *reader, const char *path, struct sp_buffer *out);
    void *reader;

    struct sp_vulkan_options for_vulkan;                              /* Ignored for DXIL. */
    struct sp_heap_binding resource_heap, sampler_heap, counter_heap; /* The same. */

    const char *const *precise_outputs; /* Semantics. */
    bool resources_may_alias;

    /* For libraries; see docs/libraries.md. */
    const char *default_linkage; /* "internal" or "external". */
    const char *const *exports;  /* Each like "NAME;NEW,OTHER=NAME". */
    bool exports_only_shaders;
    bool leaves_resources_unbound; /* Those without a register, for the linker. */
    bool enables_payload_qualifiers, disables_payload_qualifiers;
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
