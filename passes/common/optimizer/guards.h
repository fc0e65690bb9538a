/* A guard gives back its operand, but no optimizer knows that. Guards stand where LLVM's rules
 * differ from a shader's, for as long as LLVM's passes run. See docs/semantics.md. */
#pragma once

#include "support/build.h"

/* What a guard's name has after "llvm.dx." or "llvm.spv.". */
#define GUARD_PREFIX "guard."

/* Nothing is concluded about the value from the uses of the result, nor the other way round. */
Value hidden(struct pass *, Value);

/* The same for an operand that LLVM assumes to be in range. No other use shares this guard. */
Value hidden_operand(struct pass *, Value);

/* As `hidden`, and it stays in its block, so the value is computed there or before. */
Value pinned(struct pass *, Value);

/* An offset that no optimizer knows to be 0. The others leave a constant as it is. */
Value hidden_zero(struct pass *);

bool is_guard(Value);

/* Keeps a block from being copied, merged into another or turned into selects. */
void anchor_block(struct pass *, Block);

/* Keeps a call from being merged with an equal one on the other side of a discard. */
void order_with_discards(Value call);

/* Removes all of those, and each `freeze`. */
void remove_guards(struct pass *);

/* Takes the pins off the conditions of branches, for a pass that must count a loop's trips. */
void unpin_conditions(struct pass *, Value function);

/* Whether a guard now hides a constant, so that more could be folded without it. */
bool hides_a_constant(struct pass *);
