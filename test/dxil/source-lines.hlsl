// Faults in HLSL are reported together, each at its line, and no container is left.
// REQUIRES: llvm-22
// RUN: rm -f %t.dxo
// RUN: not %clang-dxil -T cs_6_0 -Zi -Fo %t.dxo %s 2>&1 | FileCheck %s
// RUN: not %clang-dxil -T cs_6_0 -Zi -Od -Fo %t.dxo %s 2>&1 | FileCheck %s
// RUN: not ls %t.dxo

RWStructuredBuffer<float> Out;
RWStructuredBuffer<uint> Packed;

[numthreads(4, 1, 1)] void main() {
  // CHECK: source-lines.hlsl:[[#@LINE + 1]]:{{.*}} needs a pixel shader
  clip(Out[1]);
  // CHECK: source-lines.hlsl:[[#@LINE + 1]]:{{.*}} needs shader model 6.4
  Packed[0] = dot4add_u8packed(Packed[1], Packed[2], 1u);
}
