/* Which integer widths a module keeps. 16 and 64 bits each need a device feature, and the
 * optimizer invents both, so they stay only where something cannot do without them. */
#pragma once

#include "common/target.h"

struct widths {
    bool has_16, has_64;
};

/* Before an optimizer: marks a function without 64-bit arithmetic, so that any which appears in it
 * is known not to be the author's. */
void note_narrow_arithmetic(struct pass *, Value function);

/* Before expansion, generic intrinsics do not count: they can be expanded at any width. */
struct widths kept_widths(struct pass *, bool count_generic_intrinsics);

/* True also for a type that holds no integers. */
bool is_kept_width(const struct widths *, Type);

/* Whether an instruction needs the integer pass, for its widths or for arithmetic on `i1`. */
bool needs_other_widths(const struct widths *, Value instruction);

bool has_native_16_bit_flag(struct pass *);
