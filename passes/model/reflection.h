/* A module's resources as JSON. docs/reflection.md gives the schema. */
#pragma once

#include "model/resources.h"

/* Named metadata that outlives `hlsl.cbs`: a cbuffer's name, then those of its members. */
#define MEMBER_NAMES "shader.cbuffer.names"

/* Empty unless it is a cbuffer whose members had names. */
Words member_names(struct arena *, Module, const struct binding *);

const char *reflection_json(struct arena *, Module, const struct resources *);
