#pragma once

#include "support/build.h"

/* Takes back all that a function promises LLVM. It must come before even SROA. */
void drop_promises(struct pass *, Value function);

/* The part of `*-define-results` that a stock pass can make necessary again. */
void define_values(struct pass *, Value function);

void define_results(struct pass *);
