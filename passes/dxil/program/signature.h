/* A signature as DXIL has it: packed into registers of four columns, and written as metadata. */
#pragma once

#include "model/signature.h"
#include "model/stage_properties.h"

enum { NO_REGISTER = -1, SIGNATURE_ROWS = 32, SIGNATURE_SCALARS = 4 * SIGNATURE_ROWS };

/* The lists of a signature, in the order of the metadata. */
enum side { INPUT_SIDE, OUTPUT_SIDE, PATCH_OR_PRIMITIVE_SIDE, SIDE_COUNT };

struct packed_element {
    struct element element;
    int row, column;
    unsigned used_lanes, indexed_lanes; /* Masks. The second has those with a variable row. */
};
typedef VEC(struct packed_element) PackedElements;

/* Places them where DXC does, so that shaders of the two compilers link. */
PackedElements pack_signature(struct pass *, Value entry, Elements);

/* Whether a pixel shader's inputs leave a place in which a driver can pass SV_ViewID. */
bool has_room_for_view(PackedElements inputs);

/* An element's position in DXIL's list, which lacks those that only an operation reads. */
unsigned packed_position(const struct signature *, const struct element *);

/* The operation that reads an input in place of `loadInput`, if there is one. */
enum dx_opcode reader_of(const struct element *);

/* Counted over the four columns of each register. */
unsigned scalar_position(const struct packed_element *, unsigned row, unsigned lane);
unsigned scalars_spanned(PackedElements, unsigned stream);
unsigned rows_spanned(PackedElements, unsigned stream);

/* The node for the signature of an entry point, or of a module without one; null if it is empty. */
Value signatures_node(struct pass *, Value entry);
PackedElements read_packed_elements(struct arena *, Value signatures, enum stage, enum side);

bool has_semantic(PackedElements, enum semantic first, enum semantic last);
