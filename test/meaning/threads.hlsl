// Operations across threads run among the threads that the source gives them.
// REQUIRES: vulkan, llvm-22
// RUN: hlsl-values %s %every-route --threads 4 -- -T cs_6_6
// RUN: hlsl-values %s spirv dxil --threads 4 -- -T cs_6_6 -Od
RWStructuredBuffer<uint> Words : register(u0);

uint count_before_break(uint key) {
  while (true) {
    if (WaveReadLaneFirst(key) != key) continue;
    return WaveActiveCountBits(true);
  }
}

// Once the inner loop is unrolled, its operations are always followed by the `return`.
uint count_before_certain_return(uint t) {
  uint count = 0;
  for (uint i = 0; i < 3; i++)
    if (i == t / 2)
      [unroll] for (uint j = 0; j < 3; j++) {
        count += WaveActiveCountBits(true);
        if (j == 1) return count;
      }
  return count;
}

void test(uint t) {
  SHOW(count_before_certain_return(t)); // = 4 4 4 4

  uint large = t == 1 ? 0x80000000 : t + 1;
  SHOW(WaveActiveMax(large)); // = 0x80000000 0x80000000 0x80000000 0x80000000
  SHOW(WaveActiveMin(large.xx).y); // = 1 1 1 1
  SHOW(WaveActiveMax(int2(large.xx)).y); // = 4 4 4 4

  float height = IN(float(t * t));
  float slope = ddx_fine(height), across = QuadReadAcrossX(height);
  if (t == 3) SHOW(float2(slope, across)); // = 5 4

  SHOW(count_before_break(t == 2)); // = 3 3 1 3

  // One thread at a time gets here, so no atomic is needed.
  uint ticket;
  for (;;) {
    if (WaveIsFirstLane()) {
      ticket = Words[0];
      Words[0] = ticket + 1;
      break;
    }
  }
  SHOW(ticket); // = 0 1 2 3

  uint alike = 0;
  for (bool done = false; !done;) {
    if (WaveReadLaneFirst(t / 3) == t / 3) {
      alike = WaveActiveCountBits(true);
      done = true;
    }
  }
  SHOW(alike); // = 3 3 3 1

  // Each thread leaves after its own number of iterations, which LLVM can compute.
  uint leaving = 0;
  for (uint i = 0;; i++) {
    if (i >= (t + 1) / 2) leaving = WaveActiveCountBits(true);
    if (i >= (t + 1) / 2) break;
  }
  SHOW(leaving); // = 1 2 2 1
}
