/* What the rows of a passes.def say about their order, and the pipelines that both plugins have. */
#pragma once

#include "support/pass.h"

/* What a pass can need, leave or break. The first two hold for a module as it comes from a front
 * end; a pass that needs one of them has nothing left to do when it runs a second time.
 * test/docs/pass-order.test holds each pipeline to the rows. */
enum ir_property {
    AS_WRITTEN,       /* Nothing is inlined or optimized yet. */
    STRIDES_OPEN,     /* No stride is a constant yet, so layouts may change. */
    CHECKED,          /* It is within the limits, and of one target. */
    VALID,            /* LLVM's verifier takes it. */
    REPAIRED,         /* It means what the HLSL does. */
    LIBRARY_RESOLVED, /* Nothing calls into `hlsl::__op`. */
    CBUFFERS_LOWERED, /* No member of a cbuffer is a global. */
    LINKAGE_FINAL,    /* Only entry points and exports are external. */
    INLINED,
    AGGREGATES_SPLIT,
    HANDLES_TRACED,  /* Each use of a handle has its binding at hand. */
    RESULTS_DEFINED, /* No promises, and no `undef` that LLVM could exploit. */
    TEXTURES_TYPED,  /* No texture or sampler is disguised as a buffer. */
    MEMORY_RELAXED,  /* Each access is plain, or a relaxed atomic. */
    WAVES_PINNED,
    GUARDED,
    UNGUARDED, /* No guards and no hints are left. */
    NO_CONSTANT_EXPRS,
    REFERENCES_EXPOSED, /* Loads stand for inline SPIR-V's references; none has been forwarded. */
    REDUCIBLE,
    POINTERS_TRACED, /* Each pointer has one root. */
    NO_MEM_INTRINSICS,
    BUFFERS_LOWERED, /* Resources are accessed as the target does it. */
    MEMORY_FLAT,
    CALLS_NATIVE, /* The target has a form for each operation. */
    VECTORS_LEGAL,
    SCALARS_LEGAL,
    BINDINGS_EXPLICIT,
    STRUCTURED,
    METADATA_WRITTEN,
    OPS_LOWERED, /* Only `dx.op.*` is called. */
    PREPARED,    /* It has only what LLVM 3.7 knows. */
    FLAGS_SET,
};

#define PROPERTIES(...) sizeof((enum ir_property[]){0, __VA_ARGS__})
#define NEEDS PROPERTIES
#define LEAVES PROPERTIES
#define BREAKS PROPERTIES

/* Declares a row's function, and has the compiler check the names of its properties. */
#define DECLARE_PASS(name, function, flags, parameters, ...)                                       \
    void function(struct pass *);                                                                  \
    _Static_assert(sizeof((size_t[]){__VA_ARGS__}), name);

/* All that must come before an optimizer. */
void run_early_steps(struct pass *);
