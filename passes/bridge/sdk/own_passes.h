/* Between LLVM's pass manager and the passes of a user's plugin. */
#pragma once

#include <llvm-c/ExternC.h>
#include <shader-passes/pass.h>

LLVM_C_EXTERN_C_BEGIN

struct own_request {
    const struct sp_pass_info *info;
    const char *parameters;
    bool is_automatic; /* Nobody named it: it has joined one of the host's pipelines. */
    void *pass_builder, *analyses;
};

typedef void own_runner(const struct own_request *, LLVMModuleRef);

/* Whether the host, or a plugin that it has loaded so far, has a pass of that name. */
bool own_name_is_taken(void *pass_builder, const char *name);

/* Whether it has this very pass, as when a plugin is loaded twice. */
bool own_is_registered(void *pass_builder, const struct sp_pass_info *);

void own_register(void *pass_builder, const struct sp_pass_info *, own_runner *);

/* Makes the host fail before its first pass; until then there is no context to report through. */
void own_refuse(void *pass_builder, const char *message);

/* Runs passes of the host and of its other plugins. False if it does not know them all. */
bool own_run_passes(const struct own_request *, LLVMModuleRef, const char *pipeline);

/* A number that changes with the module's globals, instructions and operands. */
uint64_t own_fingerprint(LLVMModuleRef);

LLVM_C_EXTERN_C_END
