/* The payload of a mesh or an amplification shader, once `spirv-lower-payloads` has run. Its
 * variable only gives a type, and two operations reach its numbers by the indices of blocks.h. */
#pragma once

#include "model/contents.h"

#define PAYLOAD_LOAD "payload.load"   /* Takes the variable, and indices. */
#define PAYLOAD_STORE "payload.store" /* Takes a value, and indices. */

/* Whether it is a `mesh.dispatch`, a `mesh.payload` or such a load. */
bool takes_whole_payload(Value);

/* As declared, or else as its type says. Null unless it is a groupshared struct of numbers. */
const struct contents *payload_contents(struct pass *, Value variable);
