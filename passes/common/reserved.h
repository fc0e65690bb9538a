/* Declares reserved operations so that an optimizer knows what it may do with them. */
#pragma once

#include "model/operations.h"
#include "support/build.h"

/* Gives the callee the attributes of its row. Does nothing for any other call. */
void describe_reserved(Value call);
