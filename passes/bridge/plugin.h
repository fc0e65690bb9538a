/* How a table of C passes becomes an LLVM plugin, and what a running pass may ask of its host. */
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/ExternC.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

struct host; /* The pass manager that a pass runs under. */
struct pass;

enum pass_flags {
    READS_ONLY = 1 << 0, /* Leaves the IR as it is, so cached analyses survive. */
    LOWERING = 1 << 1,   /* A step of the plugin's whole pipeline. */
    EARLY = 1 << 2,      /* Also runs before the host's optimizer. */
    TRACING = 1 << 3,    /* Helps to bring each binding and its uses into one function. */
    FOR_HLSL = 1 << 4,   /* For IR that was made from HLSL. */
    FINISHING = 1 << 5,  /* Follows the LOWERING steps, if asked for. */
    REPEATED = 1 << 6,   /* Runs even on a legal module, which an optimizer may have seen since. */
    OPTIMIZING = 1 << 7, /* Follows the EARLY steps, if asked for. */
    RESHAPING = 1 << 8,  /* Runs on a legal module that our own emitter is to write. */
    IN_FUNCTIONS = 1 << 9, /* May stand in `function(...)`: adds and deletes no function's body. */
};

struct pass_row {
    const char *name;
    void (*run)(struct pass *);
    unsigned flags;
    const char *parameters; /* Separated by ';'. One that takes a value ends in '='. */
};

struct pass_request {
    const struct plugin *plugin;
    const struct pass_row *row;
    const char *parameters;
    struct pass *outer; /* The pipeline that this pass is a step of, if any. */
};

struct code_request {
    bool as_text;
    bool has_back_end;   /* The host would go on with its own if the plugin stepped aside. */
    bool starts_late;    /* The first steps are skipped, so the module may look further on. */
    bool is_unoptimized; /* By `llc -O0`. */
    void *stream;
    void *machine; /* The host's TargetMachine. */
};

struct plugin {
    const char *name;
    const char *dialect; /* What follows "llvm." in the names of the target's intrinsics. */
    const struct target *target;
    const struct pass_row *passes;
    size_t pass_count;
    /* Joins the host's own pipelines at their start, with `optimize` unless the level is 0. */
    const char *early_pass;
    const char *lowering_pass; /* With its parameters. It runs the steps of `write_code` alone. */
    const char *analysis_name;
    const char *emitter_option; /* That chooses between its emitter and LLVM's; or null. */
    void (*load)(void);         /* Called when the host loads the plugin. May be null. */
    bool (*owns_triple)(const char *triple);
    void (*run)(const struct pass_request *, struct host *, LLVMModuleRef);
    void *(*analyze)(const struct plugin *, struct host *, LLVMModuleRef);
    void (*release_analysis)(void *);
    /* Takes the place of the host's code generation on the plugin's triples. */
    struct pass_row write_code;
};

/* The result of `plugin.analyze`, computed at most once between changes to the IR. */
void *host_analysis(struct host *);

/* Runs a pass under the host's instrumentation, so that -print-after and the like see it. */
void host_run_pass(struct host *, const struct pass_request *);

/* Runs passes of stock LLVM, named as in -passes, on the module or on one function of it. */
void host_run_stock(struct host *, LLVMModuleRef, const char *pipeline);
void host_run_stock_on(struct host *, LLVMValueRef function, const char *pipeline);

/* What `plugin.write_code` is asked to write, and the way to write it. The request is null in
 * a pass that is no step of it. */
const struct code_request *host_code_request(struct host *);
void host_write_code(struct host *, const void *bytes, size_t size);
void host_step_aside(struct host *);

/* Reports an error to the host. `opt` does not return from this. */
void host_raise(LLVMContextRef, const char *message);
void host_warn(LLVMContextRef, const char *message);
bool host_has_errors(LLVMContextRef);

/* Writes a printer pass's report where LLVM's own printers write. */
void host_print(const char *text);

LLVM_C_EXTERN_C_END
