// The Interlocked functions on each kind of memory. The place's type says whether they are signed.
// RUN: hlsl-values %s %routes -- -T cs_6_6
struct Counters { uint unsigned_; int signed_; uint2 pair; };
RWStructuredBuffer<Counters> Fields : register(u0);
RWBuffer<uint> Texels : register(u1);
RWByteAddressBuffer Bytes : register(u2);
RWStructuredBuffer<uint64_t> Wide : register(u3);
groupshared int Shared[2];
groupshared uint2 Lanes;
void test(uint thread) {
  uint old;
  InterlockedAdd(Fields[1].unsigned_, 5, old);
  SHOW(uint2(old, Fields[1].unsigned_)); // = 16 21
  InterlockedMin(Fields[1].signed_, -1);
  InterlockedMin(Fields[1].unsigned_, 0xFFFFFFFF);
  SHOW(int2(Fields[1].signed_, Fields[1].unsigned_)); // = -1 21
  InterlockedMax(Fields[1].signed_, 3);
  InterlockedMax(Fields[1].unsigned_, 0x80000000);
  SHOW(uint2(Fields[1].signed_, Fields[1].unsigned_)); // = 3 0x80000000
  InterlockedAdd(Fields[1].pair.y, 1);
  SHOW(Fields[1].pair); // = 24 29
  InterlockedOr(Texels[3], 3);
  InterlockedAnd(Texels[3], 6);
  InterlockedXor(Texels[3], 12, old);
  SHOW(uint2(old, Texels[3])); // = 6 10
  Shared[1] = -4;
  int before;
  InterlockedCompareExchange(Shared[IN(1)], 0, 9, before);
  SHOW(int2(before, Shared[1])); // = -4 -4
  InterlockedCompareStore(Shared[1], -4, 9);
  InterlockedExchange(Shared[1], 2, before);
  SHOW(int2(before, Shared[1])); // = 9 2
  Lanes = 1;
  InterlockedAdd(Lanes[1], 2);
  SHOW(Lanes); // = 1 3
  Bytes.InterlockedAdd(8, 1, old);
  Bytes.InterlockedMin(12, IN(-1));
  Bytes.InterlockedMin(16, IN(0xFFFFFFFFu));
  Bytes.InterlockedCompareStore(20, 20, 7);
  SHOW(Bytes.Load4(8)); // = 9 0xFFFFFFFF 16 7
  Bytes.InterlockedMax(24, IN(0x80000000u));
  Bytes.InterlockedMax(24, 30);
  SHOW(Bytes.Load(24)); // = 0x80000000
  InterlockedAdd(Wide[1], 0xFFFFFFFFull);
  SHOW(Wide[1]); // = 0xD00000007
}
