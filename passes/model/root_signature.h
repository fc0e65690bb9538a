/* Root signatures, which `!dx.rootsignatures` holds in LLVM's form. The numbers are Direct3D's. */
#pragma once

#include "model/handle_type.h"
#include "model/stages.h"
#include "support/text.h"

#define ROOT_SIGNATURES "dx.rootsignatures"

enum root_kind { ROOT_TABLE, ROOT_CONSTANTS, ROOT_CBV, ROOT_SRV, ROOT_UAV, STATIC_SAMPLER };
enum { ROOT_VERSION_1_0 = 1, SAMPLER_STATE_WORDS = 10 };

/* Whatever is no table is one range of one register. */
struct root_range {
    enum resource_class class;
    uint32_t count, first, space, offset, flags;
};

struct root_element {
    enum root_kind kind;
    uint32_t visibility, constants;
    uint32_t state[SAMPLER_STATE_WORDS];
    VEC(struct root_range) ranges;
};

struct root_signature {
    uint32_t version, flags;
    VEC(struct root_element) elements;
};

const char *range_name(enum resource_class);

/* The node of the first one in the module; or null. */
Value root_signature_node(struct arena *, Module);

/* Null on success, else what is wrong with it. */
const char *read_root_signature(struct arena *, Value node, struct root_signature *out);

/* The element through which a stage sees all of some registers; or null. */
const struct root_element *root_element_for(const struct root_signature *, enum stage,
                                            struct root_range);
bool denies_stage(const struct root_signature *, enum stage);
