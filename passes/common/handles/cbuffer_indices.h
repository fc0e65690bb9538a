/* Makes the GEPs into a cbuffer member compute the offsets that the cbuffer's type states. */
#pragma once

#include "common/base/relayout.h"

struct cbuffer_indexing {
    enum layout_rule rule;
    bool is_optimized;
};

/* Repairs what can be repaired across the module, and tells how GEPs index after that. */
struct cbuffer_indexing repair_field_numbers(struct pass *, unsigned address_space);

void correct_offsets(struct pass *, struct cbuffer_indexing, Value member, const struct layout *);
