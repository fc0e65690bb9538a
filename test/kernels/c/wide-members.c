// RUN: %kernel-values
#include "../Inputs/kernel.h"

typedef float float3 __attribute__((ext_vector_type(3)));

struct particle {
    _Bool is_alive;
    float3 place;
    __int128 age;
};

void kernel(float *out, const int32_t *in)
{
    struct particle particles[3];
    in = OWN(in);
    for (int i = 0; i < 3; i++)
        particles[i] = (struct particle){in[i] & 1, {(float)(in[i] % 50), 2, (float)i}, in[i + 3]};
    for (int i = 0; i < 4; i++) {
        struct particle chosen = particles[(uint32_t)in[i + 6] % 3];
        float3 moved = chosen.place.zxy * 2 + (float)(int32_t)(chosen.age >> 24);
        for (int axis = 0; axis < 3; axis++)
            OWN(out)[4 * i + axis] = chosen.is_alive ? moved[axis] : -1;
    }
}
