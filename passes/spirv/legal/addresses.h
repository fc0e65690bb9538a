/* Buffer device addresses. In legal IR one is an `i64`, or two words in a module that has no such
 * integers, and becomes a pointer only for an access. */
#pragma once

#include "support/build.h"

#define DEVICE_POINTER "device.pointer"

/* `alignment` is in bytes, and is promised of the address. */
Value device_pointer(struct pass *, Value address, uint32_t alignment);

/* `offset` is added to the two words, and is a multiple of the size of what is accessed. */
Value device_pointer_of_words(struct pass *, Value words, uint32_t alignment, uint32_t offset);

bool is_device_pointer(Value);
uint32_t device_offset(Value pointer);
Value device_address(struct pass *, Value pointer); /* As an `i64`. */

/* Whether SPIR-V has this access through such a pointer, by its type and its alignment. */
bool is_whole_device_access(Value access);
