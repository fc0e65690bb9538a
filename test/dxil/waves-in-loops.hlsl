// A wave operation on the way to a loop's only exit stays in the loop, also inside a helper: it is
// followed by a branch that could go round again. The one after the loop is not.
// REQUIRES: llvm-22
// RUN: %clang-dxil -T cs_6_0 -Fc - %s | FileCheck %s
// RUN: %clang-dxil -T cs_6_0 -Od -Fc - %s | FileCheck %s

// CHECK: @dx.op.waveReadLaneFirst
// CHECK: @dx.op.waveActiveOp
// CHECK-NOT: @dx.op.waveActiveBit
// CHECK: br i1
// CHECK: @dx.op.waveActiveBit
// CHECK-NOT: br i1
// CHECK: ret void

RWStructuredBuffer<uint> Out;

uint total(uint value) { return WaveActiveSum(value); }

[numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex) {
  for (;;) {
    if (WaveReadLaneFirst(t % 3) == t % 3) {
      Out[t] = total(t);
      break;
    }
  }
  Out[t + 4] = WaveActiveBitOr(t);
}
