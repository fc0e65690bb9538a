/* A choice between members of a block, such as `c ? light.day : light.night`, as branches.
 * A computed offset would not say which member is meant. */
#pragma once

#include "support/pass.h"

/* Makes each access through such a choice once for each member. Leaves the choices that go round
 * a loop or have very many options. Needs no unreachable blocks. */
void split_member_choices(struct pass *);
