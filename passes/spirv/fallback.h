/* Lets LLVM's own back end write what our steps cannot, always with a warning. */
#pragma once

#include "bridge/stock.h"
#include "support/pass.h"

struct fallback {
    Module module;      /* A copy of the input, which our steps leave alone. */
    const char *reason; /* Why the back end goes first; or null. */
    bool is_tried;
    struct stock_code binary;
    const char *flaw; /* What the validator finds in that. */
};

/* Tells whether the back end's code is valid, and so was written. */
bool write_if_flawless(struct pass *, struct fallback *);

/* If the back end can do better, writes its code and withdraws our errors. */
void write_after_refusal(struct pass *, struct fallback *);
