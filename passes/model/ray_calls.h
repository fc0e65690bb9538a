/* Reads the calls of ray_operations.def, and checks what their rows cannot. */
#pragma once

#include "model/ray_data.h"

enum { TRANSFORM_ROWS = 3, TRANSFORM_LANES = 12 };

bool is_ray_call(Value);
bool ends_hit_shader(Value call);

/* Whether it asks for the thread's lane, or the size of its wave. A thread may come back in another
 * wave from any call that runs other shaders. */
bool asks_for_place_in_wave(Value call);

/* The query that a call works on; null if there is none. */
Value query_of(Value call);

/* What a call loads, stores or hands on. Its kind is NO_RAY_DATA if there is none. */
struct ray_data ray_data_of(struct arena *, Value call);

/* Whether a call of the function hands that data to other shaders. */
bool hands_on(struct arena *, Value function, struct ray_data);
unsigned stages_handing_on(enum ray_data_kind);

/* Where the indices of a `ray.data.load` or a `ray.data.store` lead. */
struct ray_member {
    Type type; /* A scalar or a vector; null if they lead to neither. */
    Values indices;
    Value stored; /* Or null. */
};
struct ray_member ray_member_of(struct arena *, Value call);
bool is_signed_member(struct ray_data, const struct ray_member *);

/* Null unless the flags are a constant that asks for what is not supported. */
const char *ray_flags_problem(Value flags);

/* Which lane of its vector a call reads, or of its matrix, counted down the columns. */
unsigned ray_lane_of(Value call);

/* These give null if all is well, as it is for any other call or function. */
const char *ray_call_problem(struct arena *, Value call);
const char *ray_entry_problem(struct arena *, Value function);
