/* Arithmetic on an integer of any width, held as 32-bit limbs. */
#pragma once

#include "support/build.h"

/* The least significant limb comes first. The bits of the last one beyond `bits` are zero. */
struct limbs {
    unsigned bits, count;
    Value *at;
};

struct limbs new_limbs(struct pass *, unsigned bits);
struct limbs split_into_limbs(struct pass *, Value);
Value join_limbs(struct pass *, struct limbs);

struct limbs resize_limbs(struct pass *, struct limbs, unsigned bits, bool is_signed);

/* Division and remainder need at most 64 bits, and use `i64` for more than 32. */
struct limbs combine_limbs(struct pass *, LLVMOpcode, struct limbs, struct limbs);
Value compare_limbs(struct pass *, LLVMIntPredicate, struct limbs, struct limbs);

/* The value as an `i32`, or as an `i64` if it is wider. */
Value widened(struct pass *, struct limbs, bool is_signed);
