/* From the attributes of entry points to what DXIL says of them. */
#pragma once

#include "dxil/program/program.h"

#define NO_THREAD_COUNT "it needs a thread count, such as \"hlsl.numthreads\"=\"64,1,1\""

/* Reports what does not suit the shader model. Only a whole shader needs its thread count. */
void check_entry_points(struct pass *, const struct shader_model *, bool is_whole);

/* The operands of `!dx.entryPoints`, of which there is always one. */
Values entry_nodes(struct pass *, const struct shader_model *, Value resources);

bool has_minimum_precision(struct pass *);

/* NO_OPTIMIZATION if the entry points are `optnone`. Reports it if only some are. */
uint64_t optimization_flag(struct pass *);

/* What the module's metadata says, or would say if it had any. False after an error. */
bool describe_program(struct pass *, struct program *out);
