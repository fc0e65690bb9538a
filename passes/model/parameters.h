/* What the pointers among a function's parameters point to, which a library must say. */
#pragma once

#include "support/pass.h"

/* On a definition or a declaration: for each parameter, `poison` of that type, or null. */
#define POINTEES_METADATA "shader.pointees"

Type stated_pointee(struct arena *, Value function, unsigned position); /* Or null. */
void state_pointee(struct pass *, Value function, unsigned position, Type);

/* What its function states for it. Null also for any value that is no pointer parameter. */
Type argument_pointee(struct arena *, Value);
