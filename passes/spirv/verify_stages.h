#pragma once

#include "spirv/binary/requests.h"
#include "support/pass.h"

/* Null unless the instruction needs another stage than its entry point's; then the reason. */
const char *stage_problem(Value instruction);

/* Needs the texture's handle to be a binding. */
void verify_texture_call(struct pass *, Value call);

/* What a compute shader must ask for, as a mask of `enum request`, if it takes derivatives. */
unsigned derivative_requests(struct pass *);
