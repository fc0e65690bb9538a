#pragma once

#include "model/layout.h"
#include "support/pass.h"

/* A type whose own layout is the given one, with `Padding` members in the gaps.
 * Null if members overlap or are out of order. */
Type padded_type(struct pass *, const struct layout *);

/* The type of a cbuffer's or structured buffer's handle, with other contents. */
Type handle_with(struct pass *, Type handle, Type contents, bool is_cbuffer);
