#pragma once

#include "support/build.h"

/* Marks the index of each of `chosen`, bindings that stand for a choice among elements, and of each
 * binding that is used after its loop, if it may differ between threads. The optimizer would leave
 * nothing to tell the choice by: `c ? 1 : 0` becomes a cast. */
void mark_chosen_elements(struct pass *, Values chosen);

/* Takes back those marks whose index has since turned out to be the same for all threads. */
void review_chosen_elements(struct pass *);
