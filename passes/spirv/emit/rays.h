/* The operations of model/ray_operations.def. */
#pragma once

#include "spirv/emit/emitter.h"
#include "spirv/legal/rays.h"

/* In rays.c. */
instruction_emitter emit_ray_value, emit_ray_step;
SpvCapability ray_tracing_capability(struct emitter *);
void declare_ray_parameters(struct emitter *);

/* The type of the whole scalar, vector or matrix of which a call reads a lane. */
Id whole_ray_type(struct emitter *, Value call);
Id lane_of_ray_value(struct emitter *, Value call,
                     Id whole); /* As an instruction_emitter gives it. */

/* In ray_queries.c. */
instruction_emitter emit_ray_query;
Id pointer_to_query(struct emitter *, Value query);
