/* The operations whose results depend on which threads run them together. */
#pragma once

#include "support/build.h"

bool is_wave_operation(Value call);
bool is_quad_operation(Value call); /* Those are wave operations too. */
bool takes_derivatives(Value call);
