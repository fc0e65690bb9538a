/* Finds the number that an address means in a block, and the indices that lead to it. */
#pragma once

#include "common/base/address.h"
#include "model/contents.h"

/* An index is a sum, which has no root. In a matrix it may count through all the numbers; it is
 * then divided for the vector, and the remainder taken for the lane. */
struct step {
    struct address sum;
    uint32_t divisor, modulus;
};

struct place {
    enum { NOWHERE, IN_A_GAP, IN_A_NUMBER } kind;
    VEC(struct step) steps; /* To the scalar or the vector. */
    const struct contents *numbers;
    struct step lane;
    uint32_t inside; /* How many bytes into the scalar. */
};

struct search {
    const struct contents *block;
    Value element; /* Of a structured buffer, if the address counts from one. */
    /* An index must stay within its array, which LLVM does not promise. See block_indices.h.
     * Where not all are trusted, one that a `getelementptr` applies to an array still is. */
    bool trusts_indices;
    struct map typed_indices;
};

struct place find_place(struct pass *, const struct search *, struct address);
Value build_index(struct pass *, const struct step *);
