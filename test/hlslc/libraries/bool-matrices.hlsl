// A matrix of bool behind a pointer links between our libraries, and is an error beside DXC's.
// REQUIRES: dxc
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hlslc -T lib_6_6 %s -Fo callee && hlslc -T lib_6_6 -DCALLER %s -Fo ours
// RUN: dxc -link -T cs_6_6 -E main 'ours;callee' -Fo linked && head -c 4 /dev/zero > out
// RUN: dxrun linked --bind u0 out && od -An -td4 out | xargs | grep -x 10
// RUN: dxc -T lib_6_6 -DCALLER %s -Fo theirs
// RUN: not dxc -link -T cs_6_6 -E main 'theirs;callee' -Fo linked 2>&1 | grep 'Cannot find definition'

#ifdef CALLER
RWStructuredBuffer<int> Out;
void flip(inout bool2x3 m);
[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    bool2x3 m = Out[0];
    flip(m);
    Out[0] = 10 * m._12 + m._21;
}
#else
export void flip(inout bool2x3 m) { m._12 = !m._12; }
#endif
