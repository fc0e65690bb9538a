// Minimum precision is passed in 16 bits, a large array is used where it lies, and an initializer
// with an effect runs once, for another library's entry point and for this one's.
// REQUIRES: dxc
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for side in CALLER CALLEE; do \
// RUN:   hlslc -T lib_6_6 -D$side %s -Fo hlslc.$side && dxv hlslc.$side && dxc -T lib_6_6 -D$side %s -Fo dxc.$side || exit; \
// RUN: done
// RUN: for pair in 'dxc.CALLEE;hlslc.CALLER' 'dxc.CALLER;hlslc.CALLEE'; do \
// RUN:   head -c 32 /dev/zero > out && dxc -link -T cs_6_6 -E main "$pair" -Fo linked && \
// RUN:   dxrun linked --bind u0 out && od -An -v -td4 out | xargs | FileCheck %s || exit; \
// RUN: done
// RUN: dxc -link -T cs_6_6 -E own hlslc.CALLEE -Fo linked && dxrun linked --bind u0 out
// RUN: od -An -td4 -N4 out | xargs | grep -x 11
// CHECK: {{^}}6 -6 3 3 2 7 1105 1{{$}}

struct Mixed {
    min16float a;
    min16int2 b;
    double d;
    min16float2x2 m;
    uint64_t u;
};
RWStructuredBuffer<int> Out;
Mixed mix(Mixed m, inout min16uint q, min16int n, inout int large[300], int i);
bool2x2 negated(bool2x2 b);

#ifdef CALLEE
static int Steps;
static int step_on() { return ++Steps; }
static int First = step_on();

export Mixed mix(Mixed m, inout min16uint q, min16int n, inout int large[300], int i)
{
    q += 3, m.a *= 2, m.b += n, m.d += 1, m.m._12 = m.m._21, m.u <<= 33;
    large[i] += large[i + 1] + First * 100 + Steps * 1000;
    return m;
}
export bool2x2 negated(bool2x2 b) { return !b; }
[shader("compute")] [numthreads(1, 1, 1)] void own() { Out[0] = First * 10 + Steps; }
#else
[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int zero = Out[0];
    Mixed m = {3 + zero, -4, 5, 2, 1, 2, 3, 4, 1};
    min16uint q = 4;
    int large[300];
    for (int i = 0; i < 300; i++)
        large[i] = i;
    Mixed r = mix(m, q, -2, large, zero + 2);
    bool2x2 b = negated(bool2x2(false, zero == 0, false, false));
    Out[0] = r.a, Out[1] = r.b.x, Out[2] = r.d, Out[3] = r.m._12, Out[4] = r.u >> 32;
    Out[5] = q, Out[6] = large[2], Out[7] = b._12 * 10 + b._21;
}
#endif
