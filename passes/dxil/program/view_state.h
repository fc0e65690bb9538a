/* `!dx.viewIdState`: which scalars of a stage's outputs depend on SV_ViewID, and on which of its
 * inputs. From these Direct3D works out what it must keep for each view. */
#pragma once

#include "dxil/program/program.h"

#define VIEW_STATE "dx.viewIdState"

/* A mask has a bit for each target, in whole words. */
struct dependency_table {
    enum side from, to;
    unsigned stream;
    unsigned sources, targets; /* How many scalars the two sides span. */
    unsigned mask_words;
    bool has_view_mask;
    size_t view_mask, source_masks; /* Where those start among the words. */
};

struct view_state {
    VEC(struct dependency_table) tables;
    VEC(uint32_t) words;
};

/* The tables that the signature calls for, with empty masks. None for a stage without one. */
struct view_state empty_view_state(struct arena *, const struct entry_point *);

/* The module's, or else the empty one. False if the module's does not fit the signature. */
bool read_view_state(struct arena *, Module, const struct entry_point *, struct view_state *out);
