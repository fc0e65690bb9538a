/* Ray shaders and ray queries. A query is an `i32`, so a copy refers to the same. A payload, like
 * the other ray data, lies in a variable of its own while a shader runs, and is copied member by
 * member where another shader takes over. Only a given one that holds arrays is reached in place.
 */
#pragma once

#include "hlsl/lower/lowering.h"
#include "model/ray_data.h"

/* A node of the module's ray data, and the place that is copied to and from it. */
struct ray_copy {
    uint32_t position;
    struct place place;
};

/* In ray_data.c. */
Type ray_data_type(struct lowering *, TypeRef);
bool is_in_ray_data(struct lowering *, const struct data_member *slot);

/* False after an error. What a shader is given has another node than what it hands on. */
bool plan_ray_copy(struct lowering *, struct ray_copy *, enum ray_data_kind, bool is_given, Token);
void load_ray_data(struct lowering *, const struct ray_copy *);
void store_ray_data(struct lowering *, const struct ray_copy *);

/* The path is a position, then the indices of a scalar, a vector or a matrix. */
void move_ray_member(struct lowering *, Values path, struct place, TypeRef declared,
                     bool is_bit_field, bool stores);

/* In ray_places.c. */
struct place ray_data_place(struct lowering *, const struct ray_copy *);
struct ray_step *step_to_slot(struct lowering *, struct ray_step *, const struct data_member *);
struct place ray_data_element(struct lowering *, struct place, Value index); /* Or a row. */
Value read_ray_data(struct lowering *, struct place);
void write_ray_data(struct lowering *, struct place, Value);

/* In ray_shaders.c. The first takes the place of `run_with_signature`. */
void run_ray_shader(struct lowering *, const struct function *, enum stage);
Value new_query(struct lowering *, TypeRef);

/* In hit_endings.c. */
bool passes_note(const struct lowering *, const struct function *callee);      /* After all else. */
Value new_ending_note(struct lowering *, const struct function *, enum stage); /* Or null. */
Block enter_if_hit_has_ended(struct lowering *); /* Gives the block for the other case. */
void end_as_noted(struct lowering *, const struct function *, const struct ray_copy *payload);
