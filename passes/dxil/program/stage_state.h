/* The node in which an entry point's metadata has the properties of its stage. */
#pragma once

#include "dxil/program/entry_point.h"
#include "support/pass.h"

/* 0 if the stage has no such node. */
unsigned state_tag(enum stage);

Value state_node(struct pass *, const struct entry_point *);
void read_state(struct arena *, Value node, struct entry_point *);

/* As the node and the container number them. */
unsigned primitive_number(const struct stage_properties *);
unsigned topology_number(const struct entry_point *);
