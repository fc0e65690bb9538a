/* The calls that are one DXIL operation for each lane. */
#pragma once

#include "dxil/program/dx_ops.h"
#include "model/operations.h"

const struct dxil_form *plain_form(Value call); /* Null for any other call. */

/* The overload of the form's operation that the call needs; null if that has none. */
Type form_overload(const struct dxil_form *, Value call);

/* Whether the call has a plain form, with an overload that DXIL has. */
bool has_dxil_form(struct pass *, Value call);

/* The `lanes_query` of bridge/dxil_target.h. */
unsigned operands_with_lanes(const char *intrinsic);
