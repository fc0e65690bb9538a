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
const struct expansion *exact_expansion(struct pass *, Value call);
const struct expansion *double_expansion(struct pass *, Value call);
const struct expansion *class_expansion(struct pass *, Value call);
const struct expansion *move_expansion(struct pass *, Value call);
const struct expansion *vector_expansion(struct pass *, Value call);
const struct expansion *flow_expansion(struct pass *, Value call);

/* Builds what the call computes, and leaves it. Null if it has no expansion. */
Value expansion_of_call(struct pass *, Value call);

/* A rewrite rule for conversions between floats and integers of more than 64 bits. */
Value expand_wide_conversion(struct pass *, Value instruction);

void expand_intrinsics(struct pass *);

/* Expands only the intrinsics that DXIL lacks for every type, and refuses none. */
void expand_formless_intrinsics(struct pass *);

/* In a pipeline, reports those that no shader can have. */
void refuse_intrinsics(struct pass *);

/* The result of a call on constants; else null. */
Value fold_call(struct pass *, Value call);

/* The result on a constant that LLVM does not fold, and DXIL's validator refuses; else null. */
Value fold_beyond_domain(struct pass *, Value call);

/* Calls an intrinsic whose result has the type of its first argument. */
Value apply(struct pass *, const char *name, const Value *arguments, size_t count);

Value times(struct pass *, Value, double factor);
Value is(struct pass *, Value, LLVMRealPredicate, double constant);
Value magnitude(struct pass *, Value);

bool is_legal_vector(struct pass *, Type);
