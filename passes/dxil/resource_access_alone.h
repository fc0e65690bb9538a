/* What `dxil-resource-access` does besides when no pipeline comes before and after it. */
#pragma once

#include "support/build.h"

/* Traces the choices among handles and among pointers into resources. */
void resolve_choices(struct pass *);

struct map lane_moves(struct pass *); /* The set of all insertions and extractions. */

/* Moves vectors whole in place of the lane moves that are not `older`, shares neighbouring loads of
 * a row, and erases the pointers into resources that nothing uses. */
void tidy_accesses(struct pass *, const struct map *older);
