#pragma once

#include "model/source.h"
#include "support/pass.h"

/* Removes the facts whose kinds have their bits in the set. */
void forget_facts(struct pass *, unsigned kinds);
