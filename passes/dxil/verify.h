/* What the parts of `dxil-verify` share. */
#pragma once

#include "dxil/program/dx_ops.h"
#include "dxil/program/program.h"

/* All of `dxil-verify`, but for the thread counts of the functions that are keys of `exempt`. */
void verify_program(struct pass *, const struct program *, const struct map *exempt);

/* What the validator asks of a library beyond that. */
void verify_library(struct pass *, const struct program *);

enum root_fit { FITS_ROOT, NOT_IN_ROOT, STAGE_DENIED, NEEDS_TABLE };
enum root_fit root_fit(const struct root_signature *, enum stage, const struct record *);

/* Null if the validator takes it, else the reason. */
const char *instruction_problem(struct pass *, const struct program *, Value instruction);

enum { MAX_GROUPSHARED = 32768 };

/* In verify_rays.c. */
void verify_ray_shader(struct pass *, const struct program *, const struct entry_point *);
const char *ray_operand_problem(const struct dx_op *, Value call);

void verify_records(struct pass *, const struct program *);
void verify_operation(struct pass *, struct map *, const struct program *, Value call);
void verify_instruction(struct pass *, const struct program *, Value instruction);
void verify_signatures(struct pass *, const struct program *, const struct entry_point *);
void verify_stage_properties(struct pass *, const struct entry_point *);
void verify_stage_calls(struct pass *, const struct program *, Value function);

/* Reports each pair of resources that share a register, in upstream's words. */
void validate_overlaps(struct pass *, const struct resources *);
