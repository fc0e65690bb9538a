// Arrays of vectors are read and written whole, by lane, and out of range.
// RUN: hlsl-values %s %routes --threads 2
// RUN: hlsl-values %s spirv --threads 2 -- -Od
static const float3 Table[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
groupshared uint4 Shared[2][2];
static int2 Kept[2] = {{-1, -2}, {-3, -4}};

void test(uint thread) {
  SHOW(Table[IN(1) + thread]); // = 4 5 6 7 8 9
  SHOW(Table[IN(2) - thread].zx); // = 9 7 6 4
  Shared[thread][1] = uint4(1, 2, 3, 4) + 10 * thread;
  GroupMemoryBarrierWithGroupSync();
  if (thread) Shared[IN(0)][1].y = 77; else Shared[IN(0)][1].w = 88;
  GroupMemoryBarrierWithGroupSync();
  SHOW(Shared[thread][IN(1)]); // = 1 77 3 88 11 12 13 14
  Kept[thread].y = 5;
  Kept[IN(9)] = 100;
  SHOW(int4(Kept[IN(0)], Kept[IN(1)])); // = -1 5 -3 -4 -1 -2 -3 5
  float3 local[2] = {Table[IN(0)], Table[IN(2)]};
  local[thread] *= 2;
  SHOW(asuint(local[IN(1)].z)); // = 0x41100000 0x41900000
}
