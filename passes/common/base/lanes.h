/* Where a lane comes from, behind the instructions that only move lanes about. */
#pragma once

#include "support/build.h"

/* A scalar, which may be undefined, or a lane of a vector that is not itself only moved. */
struct lane_source {
    Value value;
    unsigned index;
};

/* Whether it is a shuffle, or an insertion or extraction at a constant lane. */
bool moves_lanes(Value);

/* That, or a product of matrices: our SPIR-V emitter takes those with vectors of any length. */
bool takes_any_lanes(Value);

struct lane_source source_of_lane(Value, unsigned index);

/* The same, for IR that does not change. With `known`, a long chain is walked only once. */
struct lane_source known_source_of_lane(struct arena *, struct map *known, Value, unsigned index);

/* Builds at most one extraction. */
Value traced_lane(struct pass *, Value, unsigned index);
