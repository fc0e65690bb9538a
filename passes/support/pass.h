/* What every pass is given, and how it reports errors and runs other passes. */
#pragma once

#include "bridge/plugin.h"
#include "support/fault.h"
#include "support/map.h"

struct pass {
    const struct plugin *plugin;
    struct host *host;
    Module module;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    struct arena *arena; /* Lives until the pass returns. */
    const char *parameters;
    struct faults *faults; /* Shared by the steps of a pipeline. */
    bool is_step;          /* Of a pipeline. A pass that runs alone may be given a fragment. */
    bool stopped;          /* Later steps could make no sense of the IR. */

    struct map row_caches; /* For each table, the row of each function. */
    struct map reported;   /* By `report_once`. */
    uint64_t copies;       /* Counted by `may_copy`. */
    Type void_type, i1, i8, i16, i32, i64, f16, f32, f64;
};

/* The caller sets its faults, and disposes of its builder and arena. */
struct pass begin_pass(const struct pass_request *, struct host *, Module);

/* The `run` of every plugin. */
void pass_run(const struct pass_request *, struct host *, Module);

/* Runs, in table order, the passes that have any of `flags`. Each gets the parameters that it
 * accepts. */
void run_steps(struct pass *, unsigned flags);

/* The same on another module, such as a copy, unseen by the host's instrumentation. */
void run_steps_aside(const struct plugin *, struct host *, Module, unsigned flags, struct faults *);

void run_stock(struct pass *, const char *pipeline);

/* False under `llc -O0`, where a step does only what valid code needs. */
bool may_optimize(struct pass *);

/* A parameter's value, "" if it has none, or null if it was not given. */
const char *pass_parameter(struct pass *, const char *name);

/* Reports an error after which later steps can still look for others. Returns null. */
PRINTF_LIKE(3) Value report(struct pass *, Value place, const char *pattern, ...);

/* The same for a cause that shows in many instructions: it is reported at the first only. */
void report_once(struct pass *, Value place, const char *literal);

/* Reports an error that ends the pipeline after this pass. Returns null. */
PRINTF_LIKE(3) Value fail(struct pass *, Value place, const char *pattern, ...);

/* The row whose first member is the name of what `call` calls, as `operation_name` gives it. */
#define ROW_FOR(p, table, call)                                                                    \
    ((__typeof__(&*(table)))find_row(p, table, COUNT(table), sizeof *(table), call))
const void *find_row(struct pass *, const void *table, size_t count, size_t row_size, Value call);

void replace_instruction(Value instruction, Value replacement);

/* Erases an instruction; whatever still uses it gets poison. */
void erase_instruction(Value);
