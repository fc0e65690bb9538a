/* What each kind of atomic computes, and which of them the targets have. */
#pragma once

#include "support/build.h"

bool is_read_modify_write(Value); /* An `atomicrmw` or a `cmpxchg`. */
bool is_native_atomic(Value);     /* If it is on a whole word. */
bool is_bitwise_atomic(Value);    /* No bit of its result depends on another. */

/* Builds what the atomic leaves in memory that held `old`. */
Value value_after_atomic(struct pass *, Value atomic, Value old);

Value relaxed_atomic(struct pass *, LLVMAtomicRMWBinOp, Value pointer, Value);

/* Replaces the bits of a word that are not in `kept`, while other threads write those that are. */
void merge_atomically(struct pass *, Value pointer, Value kept, Value bits);
