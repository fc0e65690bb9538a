/* Errors are gathered and raised as one, because `opt` exits at the first that it is given. */
#pragma once

#include "support/ir.h"
#include "support/text.h"

struct faults {
    struct arena *arena;
    VEC(const char *) lines;
    size_t left_out;
};

/* `place` is the instruction, function or global at fault, or null for the whole module. */
PRINTF_LIKE(3) void fault(struct faults *, Value place, const char *pattern, ...);
void fault_list(struct faults *, Value place, const char *pattern, va_list);
void faults_merge(struct faults *into, const struct faults *from);

/* All of them, a line each. */
const char *faults_text(const struct faults *);

/* The first thing that LLVM's verifier finds wrong, on one line; or null. */
const char *verifier_complaint(struct arena *, Module);
