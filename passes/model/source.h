/* The one reader of what IR says about its source: the options that a front end records, the
 * attributes of entry points, signatures, names and the producer. See docs/frontends.md. */
#pragma once

#include "model/binding.h"
#include "model/signature.h"

/* It may hold a signature, as strings like "hlsl.input TEXCOORD 0 1 2 f32". */
#define FACTS_METADATA "llvm.linker.options"

/* The strings in all the nodes of named metadata. */
Words listed_words(struct arena *, Module, const char *name);

bool is_from_clang(struct arena *, Module, unsigned major); /* As HLSL; see *-adopt-module. */
bool is_from_c(Value function);    /* Or from another language for a CPU. */
bool is_optimized(Value function); /* By one of LLVM's pipelines. */

#define PRECISE_ATTRIBUTE "hlsl.precise"
#define EARLY_DEPTH_ATTRIBUTE "hlsl.earlydepthstencil"
#define HELPER_WAVES_ATTRIBUTE "waveops-include-helper-lanes"
#define PRIMITIVES_FIRST_ATTRIBUTE                                                                 \
    "hlsl.primitives-first" /* A mesh's locations start with them.                                 \
                             */
#define MODES_ATTRIBUTE "spirv.modes"
#define SPECIAL_FLOATS_ATTRIBUTE "shader.special-floats"
#define DENORMALS_ATTRIBUTE "fp32-denorm-mode"

struct entry_attributes {
    const char *stage_name; /* As it is spelled, even if no stage has it. Null if there is none. */
    bool is_precise, tests_depth_early, reconverges_maximally;
    bool has_precise_values; /* Those without fast-math flags are. */
    bool has_helpers_in_waves;
    bool keeps_special_floats; /* Infinities, NaNs, and the signs of zeros. */
    const char *modes;     /* Further execution modes of SPIR-V, as numbers with commas; or null. */
    const char *denormals; /* "preserve", "ftz" or null. */
    bool has_threads, has_wave_sizes; /* Whether the next two are given, as three numbers each. */
    unsigned threads[3];
    unsigned wave_sizes[3]; /* The least, the most and the preferred. */
};

struct entry_attributes entry_attributes(Value function);

bool is_exact(Value instruction); /* It works on floats, and may not be reordered. */

/* From either of its spellings. Empty if the stage of the module has none. */
struct signature read_signature(struct faults *, Module);

/* That of an entry point, or of a patch constant function's. Other functions get the module's. */
struct signature signature_of(struct faults *, Value function);

/* Words in `!shader.options`, by which a front end says what it has done or asks for. */
#define OPTIONS_METADATA "shader.options"
#define LOOPS_AS_WRITTEN "loops-as-written" /* The order of the blocks tells what a loop holds. */
#define FINAL_LAYOUT "layout="              /* Then the rule that the buffers follow. */
#define TRUSTED_INDICES "trusted-indices"
#define WHOLE_INTERFACE "whole-interface"
#define NAMED_SEMANTICS "named-semantics"
#define MINIMUM_PRECISION "minimum-precision" /* No type has exactly 16 bits. */
#define WITH_EXPORTS "with-exports" /* A SPIR-V library keeps them beside its entry points. */
#define TIGHT_SIGNATURES "tight-signatures"
#define LOCATIONS_BY_NAME "locations-by-name"
#define CHECKED_CONSTANTS "checked-constants"
#define DATA_LAYOUT_OPTION "data-layout="

/* On a GEP: the number of elements that its last index chooses among. */
#define LENGTH_METADATA "shader.length"

/* What follows the word in such an option; null if the module does not have it. */
const char *module_option(struct arena *, Module, const char *word);

/* The SPIR-V extensions that `!shader.extensions` lists. */
Words allowed_extensions(struct arena *, Module);

/* Named metadata that outlives `hlsl.cbs`: a cbuffer's name, then those of its members. */
#define MEMBER_NAMES "shader.cbuffer.names"

/* Empty unless it is a cbuffer whose members had names. */
Words member_names(struct arena *, Module, const struct binding *);

/* A `printf` names its format by its position in this list. */
#define FORMATS_METADATA "shader.formats"
const char *format_printed(struct arena *, Value call); /* Null if it names none. */
