/* Where DXC puts the members of a buffer. */
#pragma once

#include "model/layout.h"
#include "support/text.h"

struct packing {
    bool has_rows;        /* Arrays, structs and matrices start on a row of 16 bytes. */
    bool reuses_tails;    /* The next member may follow at once, even within such a row. */
    bool aligns_vectors;  /* To two or four lanes, rather than to one. */
    bool relaxes_vectors; /* A member that is a vector need only avoid crossing a row. */
};

/* Clang fills the gaps in a struct with arrays of bytes, which HLSL does not otherwise have. */
bool is_filler(const struct layout *);

/* By "dx", "gl", "scalar" or "vulkan"; null for another name. */
const struct packing *packing_named(const char *name, bool is_cbuffer);

/* A layout of the same shape as `stated`. */
const struct layout *dxc_layout(struct arena *, const struct layout *stated,
                                const struct packing *);
