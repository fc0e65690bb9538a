// Wave and quad functions on four threads, which is the narrowest wave there is.
// RUN: hlsl-values %s %routes --threads 4 -- -T cs_6_7
groupshared uint Shared[4];
void test(uint t) {
  int n = (int)t * 2 - 3; // -3 -1 1 3
  SHOW(WaveGetLaneIndex()); // = 0 1 2 3
  SHOW(WaveGetLaneCount() >= 4); // = 1 1 1 1
  SHOW(WaveIsFirstLane()); // = 1 0 0 0
  SHOW(WaveActiveBallot(n > 0).x); // = 12 12 12 12
  SHOW(WavePrefixCountBits(t != 1)); // = 0 1 1 2
  SHOW(WavePrefixSum(n)); // = int 0 -3 -4 -3
  SHOW(WavePrefixProduct(n * 0.5f)); // = float 1 -1.5 0.75 0.375
  SHOW(WaveReadLaneAt(n, 2)); // = 1 1 1 1
  SHOW(WaveReadLaneFirst(t == 0)); // = bool 1 1 1 1
  SHOW(QuadReadAcrossX(n)); // = -1 -3 3 1
  SHOW(QuadReadAcrossY(n)); // = 1 3 -3 -1
  SHOW(QuadReadAcrossDiagonal(n)); // = 3 1 -1 -3
  SHOW(QuadReadLaneAt(n, 1)); // = -1 -1 -1 -1
  SHOW(QuadReadLaneAt(n, 3 - t)); // = 3 1 -1 -3
  SHOW(QuadAny(t == 2) + 2 * QuadAll(t != 2)); // = 1 1 1 1
  uint4 alike = WaveMatch(t & 1);
  SHOW(alike.x); // = 5 10 5 10
  SHOW(WaveMatch(asfloat(IN(0x7FC00000u))).x >> t & 1); // = 1 1 1 1
  SHOW(WaveMultiPrefixSum(n, alike)); // = 0 0 -3 -1
  SHOW(WaveMultiPrefixProduct(n, alike)); // = 1 1 -3 -1
  SHOW(WaveMultiPrefixBitOr(t + 4, alike)); // = 0 0 4 5
  SHOW(WaveMultiPrefixCountBits(t > 0, alike)); // = 0 0 0 1
  int4 signs = int4(WaveActiveSum(n), WaveActiveProduct(n), WaveActiveMin(n), WaveActiveMax(n));
  uint4 bits = uint4(WaveActiveBitAnd(t + 4), WaveActiveBitOr(t), WaveActiveBitXor(t * t), WaveActiveMax((uint)n));
  uint3 votes = uint3(WaveActiveAllTrue(t), WaveActiveAnyTrue(t), WaveActiveCountBits(t));
  bool2 equal = WaveActiveAllEqual(uint2(t, t / 4));
  if (t == 0) {
    SHOW(signs); // = 0 9 -3 3
    SHOW(bits); // = 4 3 12 0xFFFFFFFF
    SHOW(votes); // = 0 1 3
    SHOW(equal); // = 0 1
  }
  SHOW(WaveActiveAllEqual(t) + 2 * WaveActiveAllEqual(t / 4)); // = 2 2 2 2
  if (t & 1)
    SHOW(WaveActiveSum(t)); // = 4 4
  Shared[t] = t * 10;
  GroupMemoryBarrierWithGroupSync();
  SHOW(Shared[3 - t]); // = 30 20 10 0
}
