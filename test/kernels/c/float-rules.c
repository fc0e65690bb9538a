// RUN: %kernel-values
// NOT ON dxil-spirv, which lets the driver drop NaNs and merge conversions.
#include "../Inputs/kernel.h"

#include <math.h>

void kernel(float *out, const uint32_t *in)
{
    out = OWN(out);
    in = OWN(in);
    union {
        uint32_t bits;
        float real;
    } infinity = {0x7F800000 | (in[0] & 0x80000000)}, zero = {in[0] & 0x80000000};
    out[0] = isnan(infinity.real * 0) != 0;
    out[1] = zero.real + 0;
    out[2] = (float)((double)(float)in[1] - in[1]);
    out[3] = (float)((uint32_t)(float)(in[2] >> 1) % 256);
    double tenth = in[3] * 0.1;
    out[4] = (float)(tenth - (float)tenth);
    out[5] = (float)(int32_t)(-0.5F * (float)(in[4] % 2));
    float chosen = 0;
    for (int i = 0; i < 1; i++)
        chosen = (float)in[5];
    out[6] = (float)((double)chosen - in[5]);
}
