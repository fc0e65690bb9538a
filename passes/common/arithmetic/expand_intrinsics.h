/* Intrinsics written out in simpler operations, for the targets that lack them. */
#pragma once

#include "common/target.h"

struct expansion_site {
    Type type; /* Of the result. */
    Value call, a, b, c;
    int variant; /* From the row: a predicate, an opcode or a flag. */
};

/* An expansion works on scalars and vectors alike, and may call other intrinsics. */
struct expansion {
    const char *name;
    Value (*expand)(struct pass *, const struct expansion_site *);
    int variant;
};

const struct expansion *integer_expansion(struct pass *, Value call);
const struct expansion *bit_expansion(struct pass *, Value call);
const struct expansion *float_expansion(struct pass *, Value call);
const struct expansion *vector_expansion(struct pass *, Value call);
const struct expansion *flow_expansion(struct pass *, Value call);

/* The result on a constant that LLVM does not fold, and DXIL's validator refuses; else null. */
Value fold_beyond_domain(struct pass *, Value call);

/* Calls an intrinsic whose result has the type of its first argument. */
Value apply(struct pass *, const char *name, const Value *arguments, size_t count);

bool is_legal_vector(struct pass *, Type);
