/* What the parts of `dxil-verify` share. */
#pragma once

#include "dxil/program/dx_ops.h"
#include "dxil/program/program.h"

void verify_records(struct pass *, const struct program *);
void verify_operation(struct pass *, struct map *, const struct program *, Value call);
void verify_instruction(struct pass *, const struct program *, Value instruction);
void verify_signatures(struct pass *, const struct program *, const struct entry_point *);

/* Of a call that loads an input or stores an output; null if there is none. */
const char *element_access_problem(PackedElements, Value call);
