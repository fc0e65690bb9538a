/* The structs that ray shaders hand to each other: payloads, hit attributes and callable data.
 * docs/rays.md gives the metadata. */
#pragma once

#include "model/stages.h"

#define RAY_DATA_METADATA "shader.ray.data"
#define RAY_PARAMETERS_ATTRIBUTE "shader.ray.parameters"
#define SHADER_RECORD_SECTION "shader_record"

enum ray_data_kind { NO_RAY_DATA, RAY_PAYLOAD, HIT_ATTRIBUTES, CALLABLE_DATA };
enum { MAX_RAY_PARAMETERS = 2, MAX_RAY_DATA_SIZE = 1 << 20 };

struct ray_data {
    enum ray_data_kind kind; /* NO_RAY_DATA if the node is missing or malformed. */
    uint32_t position;
    Type type;
    Value contents; /* The node that adds signs and matrices; or null. */
    uint32_t size;  /* In DXIL. */
};

/* In DXIL each member is aligned to its widest scalar, whatever the data layout says. */
uint32_t ray_data_size(Type, bool has_minimum_precision);

struct ray_data ray_data_at(struct arena *, Module, uint64_t position);

/* Null if it has none, or if they are malformed or of another shape than its type. */
const struct contents *ray_data_contents(struct arena *, struct ray_data);

bool holds_scalars_of(Type of_ray_data, unsigned bits);
const char *ray_data_word(enum ray_data_kind);  /* As the metadata spells it. */
const char *ray_data_title(enum ray_data_kind); /* For messages. */

/* What a stage is given at that position among its parameters. */
enum ray_data_kind ray_parameter_kind(enum stage, unsigned position);

/* An entry point's payload or callable data, then its attributes. The others are zeroed. */
struct ray_parameters {
    unsigned count;
    struct ray_data at[MAX_RAY_PARAMETERS];
};
struct ray_parameters ray_parameters_of(struct arena *, Value function);
bool is_ray_parameter(const struct ray_parameters *, uint32_t position);

bool is_shader_record(Value);
