/* What the metadata says of one entry point. */
#pragma once

#include "dxil/program/signature.h"

struct entry_point {
    Value function; /* Null in the first entry of a library, which stands for the module. */
    const char *name;
    enum stage stage;
    uint64_t flags;
    PackedElements sides[SIDE_COUNT];
    struct stage_properties properties; /* Its count of streams is not set. */
    bool has_state;
    unsigned stream_mask;
    uint32_t payload_bytes; /* Of a mesh. */
    uint32_t ray_data_bytes[2];
    bool has_threads;
    unsigned threads[3];
    unsigned wave_sizes[3]; /* The least, the most, the preferred; 0 if not given. */
};
