/* The pointers that an export takes. */
#pragma once

#include "support/ir.h"

/* The type that its function states for a parameter in address space 0; else null. */
Type export_pointee(struct arena *, Value);
