#pragma once

#include "model/source.h"
#include "support/pass.h"

void bind_implicit_resources(struct pass *);

/* Builds the binding call, explicit or implicit, for the resource that a fact is about. */
Value bind_as_told(struct pass *, const struct fact *, Type handle, uint32_t size, uint32_t index,
                   Value name);
