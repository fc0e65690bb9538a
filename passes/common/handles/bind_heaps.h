#pragma once

#include "model/heaps.h"
#include "support/build.h"

void bind_heaps(struct pass *);

/* A name for a range in a heap. It has all that `model` says, unless that is null. */
Value name_in_heap(struct pass *, enum heap, Value model);

Value bind_in_heap(struct pass *, Type handle, Value index, Value name);
