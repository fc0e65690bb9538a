// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <math.h>

void kernel(float *out, const int32_t *in)
{
    in = OWN(in);
    out = OWN(out);
    float x = (float)(in[0] % 4096) / 8;
    float y = (float)(in[1] % 100000) * 0.37F;
    int exponent;
    out[0] = frexpf(y, &exponent);
    out[1] = (float)exponent;
    out[2] = (float)(lroundf(x) + 10000 * lrintf(x));
    out[3] = fmaf(y, y, -(y * y));
    out[4] = ldexpf(x, in[2] % 20);
    out[5] = fabsf(floorf(x)) + fmaxf(x, y);
    out[6] = copysignf(truncf(y), x);
}
