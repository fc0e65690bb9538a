/* The cached analysis that the printers and the lowering share. */
#pragma once

#include "model/resources.h"
#include "support/pass.h"

#define UNKNOWN_INTRINSIC                                                                          \
    "%s is no intrinsic of this LLVM; if it is an older spelling, run 'll-upgrade'"

struct analysis {
    struct arena *arena;
    struct faults faults;
    struct resources resources;
    /* What `resources` refers to. That is a traced copy if bindings or handles in the module
     * itself pass through parameters or memory, as all do in unoptimized code. */
    Module module;
    bool is_copy;
};

void *analyze_resources(const struct plugin *, struct host *, Module);
void release_analysis(void *);

bool counts_both_ways(const struct resource *);

/* The analysis of the pass's module. Its faults become the pass's. */
const struct analysis *resource_analysis(struct pass *, enum overlap_scope);

/* The same for a pass that rewrites the calls, which stops if they cannot be followed as they are.
 */
const struct resources *resources_to_lower(struct pass *, enum overlap_scope);
