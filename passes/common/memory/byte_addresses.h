#pragma once

#include "support/pass.h"

/* HLSL promises that a byte address is as aligned as its scalars, whatever the IR claims. */
bool aligns_byte_addresses(struct pass *);

void expose_byte_addresses(struct pass *);
