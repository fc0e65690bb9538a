/* With `llc -disable-dxil-remove-unused-resources`, a resource that is bound keeps its record and
 * its registers even if nothing uses it. */
#pragma once

#include "support/pass.h"

void add_unused_resources_switch(void);

/* Before the lowering: notes each binding in metadata, if the switch is on. */
void note_resources(struct pass *);
