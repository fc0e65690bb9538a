#pragma once

#include "support/build.h"

bool has_convergence_tokens(struct pass *);

/* Makes each loop contain the wave operations that its token says are part of it, and then
 * removes all convergence tokens. */
void resolve_convergence_tokens(struct pass *, Value function);

/* Whether its result depends on which threads run it together. */
bool is_wave_operation(Value call);
bool is_quad_operation(Value call); /* Those are wave operations too. */
bool takes_derivatives(Value call);

/* Gives a token of its own to each loop whose calls use one from outside it. */
void add_missing_loop_tokens(struct pass *, Value function);

/* Inlining can join a block whose loop is gone to the one before it. Its token is then invalid. */
void drop_stray_loop_tokens(Value function);

/* Puts a block, up to an instruction, into a loop, by a branch that is never taken. The
 * target is the header, which must dominate the block, or a latch without phis. `loop_node` is the
 * loop's `!llvm.loop` for the header, or null. */
void branch_back(struct pass *, Value before, Block target, Value loop_node);
