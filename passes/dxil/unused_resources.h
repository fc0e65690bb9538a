/* With `llc -disable-dxil-remove-unused-resources`, a resource that is bound keeps its record and
 * its registers even if nothing uses it. */
#pragma once

#include "support/pass.h"

void add_unused_resources_switch(void);
bool keeps_unused_resources(void);

/* Before the lowering, if the switch is on: notes each binding in metadata, and reports overlaps.
 * `llc` reports them also for a module that has no entry point and names no front end.
 */
void note_resources(struct pass *);

/* Clang keeps each handle in a variable, and an optimizer removes only the loads. */
void erase_if_unread(Value global);

void erase_with_name(Value binding);
