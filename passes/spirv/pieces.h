/* A load or store as the members' numbers that it covers. */
#pragma once

#include "spirv/places.h"

/* One scalar, which starts `at` bytes into the access, or before it. */
struct piece {
    struct place place;
    int32_t at;
};

typedef VEC(struct piece) Pieces;

/* False if members cannot serve the access. Gaps are left out if `skips_gaps`, and else refused. */
bool find_pieces(struct pass *, const struct search *, struct address, Value access,
                 bool skips_gaps, Pieces *out);

/* What builds a pointer to a member of one owner. */
struct member_source {
    Value owner;
    struct map *callees; /* By function type. */
};

/* Builds the access anew, and gives what replaces it. */
Value access_pieces(struct pass *, struct member_source, Pieces, Value access);
