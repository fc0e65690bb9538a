/* Ray shaders and ray queries. A query is an `i32`, so a copy refers to the same. A payload, like
 * the other ray data, lies in a variable of its own while a shader runs, and is copied member by
 * member where another shader takes over. */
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

/* False after an error. What a shader is given has another node than what it hands on. */
bool plan_ray_copy(struct lowering *, struct ray_copy *, enum ray_data_kind, bool is_given, Token);
void load_ray_data(struct lowering *, const struct ray_copy *);
void store_ray_data(struct lowering *, const struct ray_copy *);

/* In ray_shaders.c. The first takes the place of `run_with_signature`. */
void run_ray_shader(struct lowering *, const struct function *, enum stage);
Value new_query(struct lowering *, TypeRef);

/* In an anyhit shader, a single lane gets an address of its own: a callee that ends the shader
 * would never copy it back. */
struct place lasting_argument(struct lowering *, struct place);
