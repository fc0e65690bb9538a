/* The parts of a ray tracing pipeline that a DXIL library states. See docs/libraries.md. */
#pragma once

#include "model/root_signature.h"

#define SUBOBJECTS_METADATA "dx.subobjects"

/* The numbers are Direct3D's. */
enum subobject_kind {
    STATE_OBJECT_CONFIG,
    GLOBAL_ROOT_SIGNATURE,
    LOCAL_ROOT_SIGNATURE,
    EXPORTS_ASSOCIATION = 8,
    SHADER_CONFIG,
    PIPELINE_CONFIG,
    HIT_GROUP,
    PIPELINE_CONFIG_WITH_FLAGS,
};

struct subobject {
    const char *name;
    enum subobject_kind kind;
    uint32_t numbers[2];
    Words names; /* Of a hit group's shaders; or of a subobject, and then of exports. */
    struct root_signature root_signature;
};
typedef VEC(struct subobject) Subobjects;

/* Null on success, else what is wrong with the node. */
const char *read_subobject(struct arena *, Value node, struct subobject *out);

/* Those of the module that are right. */
Subobjects read_subobjects(struct faults *, Module);
