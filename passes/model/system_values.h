/* The system values of system_values.def, and the signature points at which they can stand. */
#pragma once

#include "model/dx_opcodes.h"
#include "model/stages.h"

enum semantic {
    USER_SEMANTIC,
#define SYSTEM_VALUE(id, number, ...) SV_##id = number,
#include "model/system_values.def"
#undef SYSTEM_VALUE
    SEMANTIC_COUNT,
};

/* What a semantic is at a signature point. */
enum interpretation {
    NOT_ALLOWED,
    AS_USER, /* Its name means nothing there. */
    AS_SYSTEM,
    AS_GENERATED, /* The hardware may supply it, so it comes last in its register. */
    AS_DISTANCE,
    AS_TESS_FACTOR,
    AS_TARGET,
    AS_UNPACKED,  /* In DXIL's signature, but in no register. */
    AS_SHADOW,    /* The same, and read by an operation of its own. */
    AS_OPERATION, /* Read so, and not in DXIL's signature. */
    INTERPRETATION_COUNT,
};

enum system_value_traits {
    IS_THREAD_ID = 1 << 0, /* An intrinsic reads it, and no signature lists it. */
    IS_DEPTH = 1 << 1,
};

struct system_type {
    const char *name; /* As in HLSL. */
    enum { ANY_SCALAR, REAL_SCALAR, WORD_SCALAR, TRUTH_SCALAR } scalar;
    unsigned lanes; /* 0: any number, in any number of rows and with any index. */
};

#define NO_BUILT_IN SpvBuiltInMax

struct spirv_built_in {
    SpvBuiltIn input, output;
    SpvCapability capability;
    SpvCapability early_capability; /* In its place, for a vertex or domain shader; or 0. */
    const char *extension;          /* Or null. */
    SpvExecutionMode mode;          /* Or 0. A depth needs DepthReplacing too. */
    bool is_array;                  /* Of scalars, which all the semantic's elements share. */
};

struct system_value {
    const char *name;
    struct system_type type;
    unsigned container_number;
    enum dx_opcode reader;
    unsigned first_minor, traits;
    struct spirv_built_in spirv;
    unsigned points[INTERPRETATION_COUNT]; /* For each, a set of signature points. */
};

/* USER_SEMANTIC has a row too, with no name. */
const struct system_value *system_value(enum semantic);
enum semantic semantic_named(const char *name); /* In any case. USER_SEMANTIC if there is none. */
enum interpretation interpretation_at(enum semantic, enum signature_point);
SpvBuiltIn built_in_at(enum semantic, enum signature_point); /* Or NO_BUILT_IN. */

struct point_row {
    const char *title;
    bool is_output;
    enum {
        NOT_PACKED,
        ROW_BY_ROW, /* Each element starts a register. */
        PER_VERTEX, /* Elements share registers, and have a mode of interpolation. */
        PER_PATCH,
        BY_TARGET,
    } packing;
    bool has_vertices;           /* Or primitives: the shader sees an array of each element. */
    enum signature_point beside; /* Where the inputs stand that are read once, not by vertex. */
};

const struct point_row *point_row(enum signature_point);
