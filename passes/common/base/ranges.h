/* Proofs that an index or an address stays within bounds. */
#pragma once

#include "common/base/address.h"

/* No lane of the integer, taken as unsigned, is above this. UINT64_MAX if nothing is known. */
uint64_t greatest_value(Value);

/* Whether `size` bytes at the address are sure to lie within `room` bytes from its root. */
bool stays_within(const struct address *, uint64_t size, uint64_t room);

/* Builds the unsigned minimum. */
Value at_most(struct pass *, Value, uint64_t limit);
