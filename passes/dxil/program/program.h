/* What a lowered module says about itself in its `dx.*` metadata. */
#pragma once

#include "dxil/program/entry_point.h"
#include "dxil/program/record.h"
#include "dxil/program/shader_model.h"
#include "model/root_signature.h"

#define CONTROL_FLOW_HINTS "dx.controlflow.hints"
#define PRECISE_METADATA "dx.precise"
#define NON_UNIFORM_METADATA "dx.nonuniform"

enum { DX_GROUPSHARED_SPACE = 3 };

/* Named metadata, which says that 16 bits in this module are only the least that a driver keeps. */
#define MINIMUM_PRECISION_MARK "dx.minprecision"

/* The positions in an entry point's metadata, and the tags of its properties. */
enum {
    ENTRY_FUNCTION,
    ENTRY_NAME,
    ENTRY_SIGNATURES,
    ENTRY_RESOURCES,
    ENTRY_PROPERTIES,
    ENTRY_SIZE
};
enum {
    TAG_FLAGS = 0,
    TAG_THREADS = 4,
    TAG_RAY_DATA = 6, /* The size of a payload or of callable data; then that of attributes. */
    TAG_STAGE = 8,
    TAG_WAVE_SIZE = 11,
    TAG_ROOT_SIGNATURE,
    TAG_WAVE_RANGE = 23
};

struct program {
    struct shader_model model;
    unsigned validator; /* The x of 1.x. */
    Records records;    /* By class, then ID. */
    size_t first_of_class[CLASS_COUNT + 1];
    VEC(struct entry_point) entries;
    bool has_minimum_precision;
    bool is_final;                        /* Its code is what the validator will see. */
    struct root_signature root_signature; /* Its version is 0 if there is none. */
};

void add_tag(struct pass *, Values *tags, unsigned tag, Value);

/* The node of a list of tags and values, or null if it is empty. */
Value tags_node(struct pass *, Values tags);

uint64_t tagged_number(Values tags, unsigned tag); /* 0 if the list lacks it. */

bool is_lowered(Module);
unsigned validator_version(struct arena *, Module);
Records read_records(struct arena *, Module);

/* Reads an operand of `!dx.entryPoints`. `stage` is the module's. */
struct entry_point read_entry(struct arena *, enum stage stage, Values fields);

/* The node of a function's root signature; or null. */
Value root_signature_of(struct arena *, Module, Value function);

/* Stops the pipeline unless the module is lowered. */
bool read_program(struct pass *, struct program *out);

/* That of an entry point or a patch constant function, or else the first. */
const struct entry_point *entry_for(const struct program *, Value function);

/* The resource of a handle that comes straight from the operations that make one; else null. */
const struct record *record_of_handle(const struct program *, Value handle);
