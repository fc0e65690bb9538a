/* For passes of your own, in C, in a plugin for a stock LLVM. See docs/own-passes.md.
 *
 * A pass works on IR with LLVM-C. This header adds what LLVM-C does not know: resources, the
 * accesses to them, and a way into `opt`. All memory that a function here returns lives until the
 * pass does, and no function needs its result checked for lack of memory. */
#ifndef SHADER_PASSES_PASS_H
#define SHADER_PASSES_PASS_H

#include "resource.h"

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>

#define SP_PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

#ifdef __cplusplus
extern "C" {
#endif

/* Passes and plugins. */

enum sp_target { SP_OTHER_TARGET, SP_DXIL, SP_SPIRV };

/* What a running pass is given. */
struct sp_pass {
    LLVMModuleRef module;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    enum sp_target target; /* By the module's triple. */
};

enum sp_pass_flags {
    /* The pass changes nothing. */
    SP_READS_ONLY = 1 << 0,
    /* The target's own passes run first, so its plugin must be loaded too. They inline every call,
     * and leave each use of a resource an instruction that reaches only that resource: no handle or
     * pointer lies in memory, a `phi` or a `select`, and there is no `memcpy`. A pass that only
     * reads gets a copy of the module in that form. */
    SP_TRACED = 1 << 1,
    /* On a shader it also runs at the end of the host's own `-O` pipelines, such as clang's. */
    SP_AUTOMATIC = 1 << 2,
};

struct sp_pass_info {
    const char *name; /* For `-passes=` and `-print-after=`. */
    void (*run)(struct sp_pass *);
    unsigned flags;         /* Of enum sp_pass_flags. */
    const char *parameters; /* Those that it takes, as in "quiet;limit="; or null. */
};

/* Makes the file a plugin. Write it once, after the passes, with a `struct sp_pass_info` for each:
 *     SP_PLUGIN({"my-pass", my_pass}, {"my-printer", my_printer, SP_READS_ONLY}); */
/* clang-format off */
#define SP_PLUGIN(...)                                                                             \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    static const struct sp_pass_info sp_passes_[] = {__VA_ARGS__};                                 \
    _Pragma("GCC diagnostic pop")                                                                  \
    static void sp_register_(void *builder)                                                        \
    {                                                                                              \
        sp_register_passes(builder, sp_passes_, sizeof sp_passes_ / sizeof *sp_passes_);           \
    }                                                                                              \
    struct sp_plugin_info llvmGetPassPluginInfo(void)                                              \
    {                                                                                              \
        return sp_describe_plugin(sp_register_);                                                   \
    }                                                                                              \
    struct sp_pass
/* clang-format on */

/* In `my-pass<quiet;limit=4>`, "" for "quiet" and "4" for "limit". Null if it is not given. */
SP_API const char *sp_parameter(struct sp_pass *, const char *name);

/* Zeroed memory. */
SP_API void *sp_allocate(struct sp_pass *, size_t size);

/* Messages. `place` is the instruction, function or global that is meant, or null. */

/* The pass goes on. When it returns, the host shows all its errors, fails, and writes no code. */
SP_API SP_PRINTF_LIKE(3) void sp_report_error(struct sp_pass *, LLVMValueRef place,
                                              const char *pattern, ...);
SP_API SP_PRINTF_LIKE(3) void sp_report_warning(struct sp_pass *, LLVMValueRef place,
                                                const char *pattern, ...);

/* Writes where LLVM's printer passes do, which is standard error. */
SP_API SP_PRINTF_LIKE(2) void sp_print(struct sp_pass *, const char *pattern, ...);

/* Walkers. A list is in the module's order, and stays as it is when the module changes. */

struct sp_values {
    const LLVMValueRef *at;
    size_t count;
};

/* As in `SP_EACH (call, sp_calls(pass, "wave."))`. It takes `break` and `continue`. */
#define SP_EACH(value, list)                                                                       \
    for (struct sp_values value##_left = (list), *value##_once = &value##_left; value##_once;      \
         value##_once = NULL)                                                                      \
        for (LLVMValueRef value; value##_left.count-- && (value = *value##_left.at++);)

SP_API struct sp_values sp_entry_points(struct sp_pass *);
SP_API struct sp_values sp_instructions(struct sp_pass *);

/* What a value calls, without type suffixes, "llvm.dx." or "llvm.spv.": "thread.id" on both
 * targets, "llvm.fma", or a function's name. Empty if it is no direct call. */
SP_API const char *sp_operation_name(LLVMValueRef);

/* The calls whose `sp_operation_name` starts with `prefix`. */
SP_API struct sp_values sp_calls(struct sp_pass *, const char *prefix);

/* Offers each instruction to `rule`, with the builder before it, but not those that the rule
 * builds. The rule returns a replacement, which must not use the instruction, or null to keep it.
 * For an instruction without a result, any other value erases it. */
typedef LLVMValueRef sp_rule(struct sp_pass *, LLVMValueRef instruction, void *state);
SP_API void sp_rewrite(struct sp_pass *, sp_rule *rule, void *state);

/* Resources. The records are made when the pass first asks for one, so a resource that it binds
 * after that has none. A malformed binding is reported as an error, and has none either. */

struct sp_resources {
    const struct sp_resource *at; /* By class, then space, then slot. */
    size_t count;
};

SP_API struct sp_resources sp_resources(struct sp_pass *);

/* The record behind a handle, a pointer into a resource, a call that takes a handle, or a load,
 * store or atomic. Null if there is none, or more than one. */
SP_API const struct sp_resource *sp_resource_of(struct sp_pass *, LLVMValueRef);

/* The calls that make the resource's handles. */
SP_API struct sp_values sp_bindings_of(struct sp_pass *, const struct sp_resource *);

/* The instructions that use those handles or a pointer from them, other than to make a further
 * handle or pointer. */
SP_API struct sp_values sp_uses_of(struct sp_pass *, const struct sp_resource *);

/* A read or a write of a resource, whether through a pointer or by an intrinsic. */
struct sp_access {
    LLVMValueRef instruction, handle;
    const struct sp_resource *resource; /* Null where `sp_resource_of` gives that. */
    enum sp_usage usage;                /* SP_READ, SP_WRITE or SP_ATOMIC. */
    LLVMTypeRef type;                   /* Of the value that is moved. */
    bool is_buffer;                     /* Else it is a texture. A cbuffer counts as one. */
};

/* False if the value is no access, or, without SP_TRACED, if its pointer hides the handle. */
SP_API bool sp_read_access(struct sp_pass *, LLVMValueRef, struct sp_access *out);

/* Builders. Those named `sp_build_` work where `pass->builder` stands. After an error they give
 * poison, so that the pass can go on. */

/* New instructions take the source location of `instruction`. Among phis, they follow the last. */
SP_API void sp_position_before(struct sp_pass *, LLVMValueRef instruction);
SP_API void sp_position_after(struct sp_pass *, LLVMValueRef instruction);

/* Calls an intrinsic that is named as by `sp_operation_name`, with the overload for these types. */
SP_API LLVMValueRef sp_build_operation(struct sp_pass *, const char *name, LLVMTypeRef result,
                                       const LLVMValueRef *arguments, size_t count);

/* A buffer's length as an i32: in bytes for a "RawBuffer", in rows of 16 bytes for a "CBuffer", and
 * otherwise in elements. It is an error where the shader cannot know it. */
SP_API LLVMValueRef sp_build_length(struct sp_pass *, LLVMValueRef handle);

/* The first and the last of those units that an access to a buffer touches. They wrap at 32 bits,
 * as addresses do, and are the same value where it is sure to touch only one. */
struct sp_span {
    LLVMValueRef first, last;
};

SP_API struct sp_span sp_build_span(struct sp_pass *, const struct sp_access *);

/* Puts an instruction under a branch on `condition`, an i1 from before it. Where it does not run,
 * its users get `otherwise`, or 0 if that is null. Leaves the builder after the branch. */
SP_API void sp_run_only_if(struct sp_pass *, LLVMValueRef instruction, LLVMValueRef condition,
                           LLVMValueRef otherwise);

/* Only for SP_PLUGIN. */

struct sp_plugin_info { /* LLVM's PassPluginLibraryInfo. */
    uint32_t api_version;
    const char *name, *version;
    void (*register_passes)(void *builder);
#if LLVM_VERSION_MAJOR >= 22
    void *write_code;
#endif
};

SP_API struct sp_plugin_info llvmGetPassPluginInfo(void);
SP_API struct sp_plugin_info sp_describe_plugin(void (*register_passes)(void *builder));
SP_API void sp_register_passes(void *builder, const struct sp_pass_info *, size_t count);

#ifdef __cplusplus
}
#endif

#endif
