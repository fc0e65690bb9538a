/* Finds the member that an address means under one layout, and its address under another. */
#pragma once

#include "common/base/address.h"
#include "model/layout.h"

struct relayout {
    const struct layout *from, *to; /* Of one shape. */
    /* The optimizer folds `a[i - 1]` into a constant that lies outside `a`. Until it has run,
     * the constant alone tells which member is meant. */
    bool is_optimized;
    const struct field *start; /* The member of `from` that the pointer came from, or null. */
};

/* Returns how many places could be meant: 0 if no member has `size` bytes there. Only with 1 is the
 * new address of use. May build instructions. */
unsigned relayout_address(struct pass *, const struct relayout *, struct address *, uint64_t size);

/* Builds a pointer to an address. */
Value pointer_to(struct pass *, const struct address *);
