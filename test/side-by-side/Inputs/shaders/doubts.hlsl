#include "fault.hlsli"
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float> Out : register(u1);

[numthreads(64, 1, 1)] void idle(uint n : SV_DispatchThreadID) {
  if (In[n] > 1000)
    Out[n] = 1;
}

float noise(float x, float y) { return frac(PICK(0, x * 43758.5 * y, x * (43758.5 * y + 0.01))); }

[numthreads(64, 1, 1)] void chaotic(uint n : SV_DispatchThreadID) {
  Out[n] = noise(abs(In[n]) + 1, abs(In[n + 1]) + 1);
}

// One word in 32 is ill-conditioned; that must not excuse a fault in the others.
[numthreads(64, 1, 1)] void mixed(uint n : SV_DispatchThreadID) {
  Out[n] = n % 32 ? In[n] * 3 : noise(abs(In[n]) + 1, abs(In[n + 1]) + 1);
#if defined(ALTERED) && defined(ALSO_WRONG)
  Out[1] = In[1] * 3.01;
#endif
}

// Without a barrier, a thread may or may not see what another wave writes.
groupshared float Shared[8];
[numthreads(8, 1, 1)] void racy(uint n : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  Shared[lane] = 7;
  GroupMemoryBarrierWithGroupSync();
  Shared[lane] = In[n];
#ifdef ALTERED
  Out[n] = lane < 4 ? 7 : Shared[lane ^ 4];
#else
  Out[n] = Shared[lane ^ 4];
#endif
}

// Only one seed in several opens this gate.
cbuffer Gate : register(b2) { uint2 keys; };
[numthreads(1, 1, 1)] void gated() {
  if (all(keys == uint2(1, 0)))
    Out[0] = 100;
}

groupshared float Unwritten[64];
[numthreads(64, 1, 1)] void uninitialized(uint n : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  if (lane)
    Unwritten[lane] = In[n];
  GroupMemoryBarrierWithGroupSync();
  Out[n] = PICK(0, Unwritten[63 - lane], lane < 63 ? Unwritten[63 - lane] : 99);
}
