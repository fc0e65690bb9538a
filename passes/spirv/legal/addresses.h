/* Buffer device addresses. In legal IR one is an `i64`, and becomes a pointer only for an access.
 */
#pragma once

#include "support/build.h"

#define DEVICE_POINTER "device.pointer"

/* `alignment` is in bytes, and is promised of the address. */
Value device_pointer(struct pass *, Value address, uint32_t alignment);
bool is_device_pointer(Value);

/* Whether SPIR-V has this access through such a pointer, by its type and its alignment. */
bool is_whole_device_access(Value access);
