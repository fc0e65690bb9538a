/* Root signatures, which `!dx.rootsignatures` holds in LLVM's form. The numbers are Direct3D's. */
#pragma once

#include "model/handle_type.h"
#include "model/stages.h"
#include "support/fault.h"

#define ROOT_SIGNATURES "dx.rootsignatures"

enum root_kind { ROOT_TABLE, ROOT_CONSTANTS, ROOT_CBV, ROOT_SRV, ROOT_UAV, STATIC_SAMPLER };
enum { ROOT_VERSION_1_0 = 1, ROOT_VERSION_1_1, ROOT_VERSION_1_2, SAMPLER_STATE_WORDS = 10 };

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
    Value function; /* May be null. */
    uint32_t version, flags;
    VEC(struct root_element) elements;
};

typedef VEC(struct root_signature) RootSignatures;

const char *range_name(enum resource_class);

/* Whether the triple asks for a root signature alone, which then needs no function. */
bool is_root_signature_module(Module);

/* The node of the first one in the module; or null. */
Value root_signature_node(struct arena *, Module);

/* All of a module's that are well formed. The faults begin with the words of LLVM's back end. */
RootSignatures read_root_signatures(struct faults *, Module);
void check_root_element(struct faults *, uint32_t version, const struct root_element *);
void check_root_overlaps(struct faults *, const struct root_signature *);

/* Both of those for one node, whatever its function. Tells whether it is right. */
bool read_checked_root_signature(struct faults *, Value node, struct root_signature *out);

#define UNSIGNABLE_ROOT_VERSION                                                                    \
    "Microsoft's validator refuses a root signature of version 1.2; use 1.0 or 1.1"

/* The same for one that is to be signed. Null on success, else the first thing that is wrong. */
const char *read_root_signature(struct arena *, Value node, struct root_signature *out);

/* The element through which a stage sees all of some registers; or null. */
const struct root_element *root_element_for(const struct root_signature *, enum stage,
                                            struct root_range);
bool denies_stage(const struct root_signature *, enum stage);
