/* What the parts of the emitter that write a stage's inputs, outputs and modes share. */
#pragma once

#include "model/stage_properties.h"
#include "spirv/emit/emitter.h"

/* Of one entry point, with its patch constant function. */
struct stage_interface {
    struct signature signature;
    struct stage_properties properties;
    struct map locations;       /* By element. */
    struct map per_vertex;      /* A pixel shader's inputs that are read at a vertex. */
    struct map written_outputs; /* The elements that are given anything but 0. */
    Value payload;
    const struct contents *payload_contents;
    bool has_older_meshes;
};

/* In interface.c. */
struct stage_interface *survey_stage(struct emitter *, Value function);
bool is_output(const struct element *);
bool is_signed_element(const struct element *);
Type row_type(const struct emitter *, const struct element *);       /* In its variable. */
bool is_always_zero(const struct emitter *, const struct element *); /* So it needs no store. */

/* The lengths of the arrays and the matrix that the rows make, outermost first. */
Code dimensions_of(struct emitter *, const struct element *);

/* The length of the array that is outside those, or 0. */
uint32_t vertices_of(const struct emitter *, const struct element *);

/* All the elements of a semantic such as SV_ClipDistance make one array of scalars. */
bool shares_array(const struct element *);
uint32_t start_in_array(const struct emitter *, const struct element *);

/* The element that declares the variable, which may be an earlier one of the same semantic. */
const struct element *owner_of_variable(const struct emitter *, const struct element *);
Id variable_of(struct emitter *, const struct element *);
void declare_outputs(struct emitter *);

/* In stage_accesses.c. Stores the lanes of `value` from `first` on, into the vector of `row` at the
 * end of the chain, which starts with its variable. */
void store_lanes(struct emitter *, Code chain, struct number row, Value value, unsigned first);

/* In meshes.c. For an amplification shader that returns. Tells whether that ends the block. */
bool dispatch_nothing(struct emitter *);

/* In stage_modes.c. */
void add_stage_modes(struct emitter *);
void add_mode_with(struct emitter *, SpvExecutionMode, uint32_t operand);

/* In entry_points.c. Writes the entry point itself, which calls these two. */
void emit_hull_phases(struct emitter *, Id control_points, Id patch_constants);
