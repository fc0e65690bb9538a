/* What the parts of `dxil-verify` share. */
#pragma once

#include "dxil/operations.h"
#include "dxil/program.h"

void verify_records(struct pass *, const struct program *);
void verify_operation(struct pass *, const struct program *, Value call);
void verify_instruction(struct pass *, const struct program *, Value instruction);
