/* In DXIL an offset cannot leave its element of a structured buffer, though in IR a pointer can. */
#pragma once

#include "common/base/address.h"

/* Moves the steps of whole elements from an address to `element`. True if `size` bytes at what is
 * left are sure to lie inside one element. */
bool step_over_elements(struct pass *, Value *element, struct address *, uint64_t size,
                        uint64_t stride);

/* Makes any offset in bytes one inside its element. */
void enter_element(struct pass *, Value *element, Value *offset, uint64_t stride);
