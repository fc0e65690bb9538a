// Small compute kernels of an engine: a prefix sum, a blur, culling, skinning and a sort.
// RUN: hlsl-values %s %routes --threads 8 -- -fvk-use-dx-layout
struct Bone { float3x4 pose; };
StructuredBuffer<Bone> Bones : register(t0); // floats
RWStructuredBuffer<uint> Visible : register(u1);
groupshared uint Sums[2][8];
groupshared float Tile[8 + 2];
groupshared struct { uint count; uint keys[8]; } Group;

uint prefix_sum(uint t, uint value) {
  uint side = 0;
  Sums[0][t] = value;
  [unroll] for (uint step = 1; step < 8; step <<= 1, side ^= 1) {
    GroupMemoryBarrierWithGroupSync();
    Sums[side ^ 1][t] = Sums[side][t] + (t >= step ? Sums[side][t - step] : 0);
  }
  return Sums[side][t];
}

float blur(uint t, float value) {
  static const float weights[] = {0.25, 0.5, 0.25};
  Tile[t + 1] = value;
  [branch] if (t == 0 || t == 7)
    Tile[t ? 9 : 0] = value;
  GroupMemoryBarrierWithGroupSync();
  float sum = 0;
  [unroll(3)] for (int i = -1; i <= 1; i++)
    sum += weights[i + 1] * Tile[t + 1 + i];
  return sum;
}

bool is_inside(const in float4 planes[2], float4 sphere) {
  [loop] for (uint i = 0; i < 2; i++)
    if (dot(planes[i], float4(sphere.xyz, 1)) < -sphere.w)
      return false;
  return true;
}

uint sorted(uint t, uint key) {
  Group.keys[t] = key;
  for (uint size = 2; size <= 8; size *= 2)
    for (uint gap = size / 2; gap; gap /= 2) {
      GroupMemoryBarrierWithGroupSync();
      uint other = Group.keys[t ^ gap];
      GroupMemoryBarrierWithGroupSync();
      Group.keys[t] = key = !(t & size) == !(t & gap) ? min(key, other) : max(key, other);
    }
  return key;
}

void test(uint t) {
  SHOW(prefix_sum(t, t + 1)); // = 1 3 6 10 15 21 28 36
  SHOW(blur(t, t * t)); // = 0.25 1.5 4.5 9.5 16.5 25.5 36.5 45.75
  SHOW(sorted(t, t * 5 % 8 * 3)); // = 0 3 6 9 12 15 18 21
  const float4 planes[2] = {float4(1, 0, 0, -3), float4(-1, 0, 0, 5)};
  if (is_inside(planes, float4(t, 0, 0, 1)))
    InterlockedOr(Visible[0], 1u << t);
  DeviceMemoryBarrierWithGroupSync();
  if (t != 1)
    return;
  SHOW(Visible[0]); // = 0x7C
  float3x4 skin = 0;
  const float2 weights = {0.75, 0.25};
  for (uint i = 0; i < 2; i++)
    skin += Bones[i * t].pose * weights[i];
  SHOW(mul(skin, float4(1, 0, 0, 1))); // = 60 68 76
  SHOW(mul((float3x3)skin, float3(0, 1, 0))); // = 24 28 32
}
