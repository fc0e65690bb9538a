#pragma once

#include "support/pass.h"

void lower_cbuffer_members(struct pass *);
