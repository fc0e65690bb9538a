/* What the common passes need to know about the target that they work for. */
#pragma once

#include "model/stages.h"
#include "support/build.h"

struct target {
    const char *title;      /* For messages. */
    unsigned private_space; /* The address space of static variables. */
    bool is_dxil;
    bool (*is_native)(struct pass *, Value call);
};

enum { DEVICE_SPACE = 1 };  /* Of Vulkan's buffer device addresses. */
enum { CBUFFER_SPACE = 2 }; /* In DXIL. */
enum { GROUPSHARED_SPACE = 3, STORAGE_SPACE = 11, UNIFORM_SPACE, PUSH_CONSTANT_SPACE = 13 };

static inline bool targets_dxil(const struct pass *p)
{
    return p->plugin->target->is_dxil;
}

/* Whether SPIR-V is legalized for our own emitter, which takes more than LLVM's back end. */
static inline bool is_for_our_emitter(struct pass *p)
{
    return *p->parameters && pass_parameter(p, "direct");
}

/* The error for an instruction that the target lacks. */
const char *missing_instruction(struct pass *, Value instruction);
