/* What a sampler makes of a texture. The arithmetic is exact, where hardware keeps about 8 bits of
 * a coordinate's fraction. Nothing is anisotropic, and the border is 0. */
#pragma once

#include "texels.h"

typedef struct {
    Resource texture;
    const Sampler *sampler;
    double at[LANES]; /* As the shader gives them: a place or a direction, and then the slice. */
    int32_t offset[3];
    bool compares;
    double reference;
} Lookup;

/* Before any bias or clamp. The gradients are of `at`. */
double level_of_detail(const Lookup *lookup, const double along_x[3], const double along_y[3]);
/* Within the sampler's limits and the texture's levels. */
double clamp_level(const Lookup *lookup, double level);
void filter_texels(const Lookup *lookup, double level, double result[LANES]);
void gather_texels(const Lookup *lookup, unsigned channel, double result[LANES]);
