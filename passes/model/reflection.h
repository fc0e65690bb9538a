/* A module's resources as JSON. docs/reflection.md gives the schema. */
#pragma once

#include "model/resources.h"

const char *reflection_json(struct arena *, Module, const struct resources *);
