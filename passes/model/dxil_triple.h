/* The parts of a triple for DXIL, any of which may be missing. */
#pragma once

#include "support/ir.h"

enum { LATEST_MINOR = 9, UNNAMED_MINOR, MALFORMED_MINOR };

struct dxil_triple {
    bool is_foreign;
    unsigned dxil_minor, minor; /* The x of DXIL 1.x, and of shader model 6.x. */
    const char *stage, *model;  /* As they are spelled; or null. */
};

/* The digit in a part such as "shadermodel6.3". */
unsigned minor_after(const char *part, const char *prefix);

struct dxil_triple read_dxil_triple(struct arena *, Module);
