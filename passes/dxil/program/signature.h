/* A signature as DXIL has it: packed into registers of four columns, and written as metadata. */
#pragma once

#include "model/signature.h"
#include "support/pass.h"

enum { NO_REGISTER = -1 };

struct packed_element {
    struct element element;
    int row, column;
    unsigned used_lanes; /* A mask. */
};
typedef VEC(struct packed_element) PackedElements;

/* Places them where DXC does, so that shaders of the two compilers link. */
PackedElements pack_signature(struct pass *, Elements);

/* An element's position in DXIL's list, which lacks those that only an operation reads. */
unsigned packed_position(const struct signature *, const struct element *);

/* The operation that reads an input in place of `loadInput`, if there is one. */
enum dx_opcode reader_of(const struct element *);

/* The node for an entry point's signatures; null if they are empty. */
Value signatures_node(struct pass *, const struct signature *);
PackedElements read_packed_elements(struct arena *, Value signatures, bool of_outputs);

bool has_semantic(PackedElements, enum semantic first, enum semantic last);
