/* Brings every way in which a pointer meets a number or memory down to two: `ptrtoint` and
 * `inttoptr`. */
#pragma once

#include "support/pass.h"

/* Whether the module does any such thing, or orders pointers that may have different roots. */
bool mixes_pointers_and_numbers(struct pass *);

/* Leaves no constant expressions in functions, no vectors of pointers, no loads, stores or atomics
 * of pointers, and no `llvm.ptrmask` or `llvm.load.relative`. */
void reduce_to_casts(struct pass *);

/* A rule for `ptrtoaddr` and those two intrinsics, whose types must suit the data layout. */
Value as_plain_cast(struct pass *, Value instruction);

bool is_pointer_to_number(struct pass *, Value); /* `ptrtoint` or `ptrtoaddr` */
bool is_number_to_pointer(struct pass *, Value);
bool orders_pointers(struct pass *, Value);
bool is_initialized_with_addresses(struct pass *, Value global); /* And in use. */
