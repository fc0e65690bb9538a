// A switch is one, and break, continue and return are branches: no variable stands in for them.
// REQUIRES: vulkan, llvm-22
// RUN: hlsl-values %s spirv dxil --threads 2
// RUN: hlsl-values %s spirv --threads 2 -- -Od
// RUN: hlslc -T cs_6_0 -spirv -Od -E shape -DSHAPE %s | FileCheck %s
// RUN: hlslc -T cs_6_0 -spirv -E shape -DSHAPE %s | FileCheck %s --check-prefix HINT

#ifdef SHAPE
RWStructuredBuffer<uint> Io;
// CHECK: OpLoopMerge [[DONE:%[0-9]+]] [[NEXT:%[0-9]+]] None
// CHECK-NOT: OpPhi
// CHECK: OpSwitch {{.*}} 1 {{.*}} 2 {{.*}} 9
// CHECK-NOT: OpPhi
// CHECK: OpReturn
// CHECK: [[DONE]] = OpLabel
// A large loop is left to the driver to unroll.
// HINT: OpLoopMerge {{.*}} Unroll
[numthreads(1, 1, 1)] void shape() {
  for (uint i = 0; i < Io[0]; i++) {
    switch (Io[i]) {
    case 1: Io[1] = 1;
    case 2: Io[2] = 2; break;
    case 9: Io[9] = 9; continue;
    default: Io[3] = 3; return;
    }
    if (Io[4]) break;
    Io[5] = i;
  }
  [unroll] for (uint k = 0; k < 200; k++) Io[Io[k]] = k;
}
#else
uint run(uint program) {
  uint trace = 0;
  for (; program; program >>= 4) {
    switch (program & 15) {
    case 1: trace = trace * 10 + 1;
    case 2: trace = trace * 10 + 2; break;
    case 3: case 4: continue;
    case 5: return trace;
    case 6:
      for (uint i = 0;; i++) {
        if (i == 2) break;
        if (trace > 1000) return 6;
        trace = trace * 10 + 6;
      }
      break;
    default: trace = trace * 10 + 8;
    }
    if (trace % 10 == 8) break;
    trace = trace * 10;
  }
  return trace * 10 + 9;
}

void test(uint thread) {
  SHOW(run(IN(0x231) >> 4 * thread)); // = 120209 209
  SHOW(run(IN(0x252) >> 4 * thread)); // = 20 0
  SHOW(run(IN(0x272) >> 4 * thread)); // = 2089 89
  SHOW(run(IN(0x66) >> 4 * thread)); // = 6 6609
}
#endif
