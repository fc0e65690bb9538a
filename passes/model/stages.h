/* The stages of stages.def, and which of them a module or a function is for. */
#pragma once

#include "support/ir.h"

#include <spirv/unified1/spirv.h>

/* Where a value with a semantic enters or leaves a stage. */
enum signature_point {
    NO_SIGNATURE,
    VERTEX_INPUT,
    VERTEX_OUTPUT,
    PATCH_INPUT, /* Of a hull shader's patch constant function. */
    HULL_INPUT,
    HULL_POINT_INPUT,
    HULL_POINT_OUTPUT,
    PATCH_OUTPUT,
    DOMAIN_INPUT,
    DOMAIN_POINT_INPUT,
    DOMAIN_OUTPUT,
    GEOMETRY_VERTEX_INPUT,
    GEOMETRY_INPUT,
    GEOMETRY_OUTPUT,
    PIXEL_INPUT,
    PIXEL_OUTPUT,
    COMPUTE_INPUT,
    MESH_INPUT,
    MESH_VERTEX_OUTPUT,
    MESH_PRIMITIVE_OUTPUT,
    AMPLIFICATION_INPUT,
    SIGNATURE_POINT_COUNT,
};

enum stage_traits {
    HAS_GROUPS = 1 << 0, /* Of threads, with groupshared memory. */
    HAS_QUADS = 1 << 1,
    HAS_DERIVATIVES = 1 << 2, /* With groups, only if their threads form quads. */
    HAS_WAVE_SIZE = 1 << 3,   /* It may ask for one. */
    SHADES_PIXELS = 1 << 4,
    MAKES_VERTICES = 1 << 5, /* One at a time, ahead of the rasterizer. */
    MAKES_MESHES = 1 << 6,
    TRACES_RAYS = 1 << 7,
    STANDS_ALONE = 1 << 8, /* It needs no library. */
};

enum stage {
#define STAGE(id, number, ...) STAGE_##id = number,
#include "model/stages.def"
#undef STAGE
    STAGE_COUNT,
    UNKNOWN_STAGE = STAGE_COUNT,
};

/* Sets of stages. */
#define IN_STAGE(id) (1 << STAGE_##id)
#define STAGE(id, number, name, prefix, minor, model, capability, traits, ...)                     \
    | !!((traits) & WANTED) << number
enum {
    ANY_STAGE = (1 << STAGE_COUNT) - 1,
#define WANTED HAS_GROUPS
    WITH_GROUPS = 0
#include "model/stages.def"
    ,
#undef WANTED
#define WANTED HAS_QUADS
    WITH_QUADS = 0
#include "model/stages.def"
    ,
#undef WANTED
#define WANTED HAS_DERIVATIVES
    WITH_DERIVATIVES = 0
#include "model/stages.def"
    ,
#undef WANTED
#define WANTED TRACES_RAYS
    WITH_RAYS = 0
#include "model/stages.def"
#undef WANTED
};
#undef STAGE

enum {
    AT_A_HIT = IN_STAGE(INTERSECTION) | IN_STAGE(ANY_HIT) | IN_STAGE(CLOSEST_HIT),
    ON_A_RAY = AT_A_HIT | IN_STAGE(MISS),
    STARTS_RAYS = IN_STAGE(RAY_GENERATION) | IN_STAGE(CLOSEST_HIT) | IN_STAGE(MISS),
};

struct stage_row {
    const char *name, *prefix;
    unsigned first_minor;
    SpvExecutionModel model;
    SpvCapability capability;
    unsigned traits;
    enum signature_point inputs, outputs, patches_or_primitives;
};

/* A number that is no stage gets a row named "unknown", with no traits and no signatures. */
const struct stage_row *stage_row(enum stage);
bool stage_has(enum stage, unsigned traits); /* Any of them. */
const char *stage_name(enum stage);

#define STAGE_ATTRIBUTE "hlsl.shader"
bool is_entry_point(Value function); /* A definition with that attribute. */
bool has_entry_point(Module);
bool has_spirv_triple(Module);

#define PATCH_FUNCTION_ATTRIBUTE "hlsl.patchconstantfunc"
Value patch_function_of(Value hull_shader); /* The `void ()` definition that it names; or null. */

/* An entry point itself, or the hull shader whose patch constant function it is; else null. The
 * pipeline calls both kinds, so neither is dead, and each starts with its own variables. */
Value entry_point_of(Value function);

/* These give UNKNOWN_STAGE if there is none. */
enum stage stage_named(const char *name);
enum stage stage_of_profile(const char *profile); /* Such as "cs_6_0". */
enum stage module_stage(Module);                  /* By its triple. */
enum stage stage_of(Value function);              /* Its entry point's, else its module's. */

/* Null if the stage is in the set, or is a library, whose callers are unknown. Else the set in
 * words, such as "a pixel shader". */
const char *missing_stage(struct arena *, unsigned stages, enum stage);
