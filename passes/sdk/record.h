/* The model's resources as the plain structs of the public headers. */
#pragma once

#include "model/resources.h"

#include <shader-passes/resource.h>

struct sp_resource public_record(struct arena *, Module, const struct resource *);

/* From `enum usage` to `enum sp_usage`. */
unsigned public_usage(unsigned usage);
