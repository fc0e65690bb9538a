// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <math.h>

void kernel(double *out, const int32_t *in)
{
    in = OWN(in);
    out = OWN(out);
    double x = in[0] * 0.001953125;
    out[0] = sqrt(fabs(x));
    out[1] = floor(x);
    out[2] = ceil(x * 4096);
    out[3] = round((double)in[1] / 4);
    out[4] = rint((double)in[2] / 2);
    out[5] = trunc(-x);
}
