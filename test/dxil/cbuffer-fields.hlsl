// For DXIL, clang numbers the members of a cbuffer's struct as if a filler followed each vector of
// three lanes. A member is still read from its own place after the optimizer made that an offset.
// REQUIRES: llvm-22
// RUN: %clang-stock -T cs_6_0 -DHLSL_OPTIMIZE_WITHOUT_PLUGIN -Xclang -emit-llvm -Fo - %s | %llc | FileCheck %s

struct Light { float3 position; uint range; uint4 cone; };
cbuffer Scene { Light light; };
RWBuffer<uint> Out;

// CHECK: @dx.op.cbufferLoadLegacy.i32({{.*}}, i32 0)
// CHECK-NEXT: extractvalue {{.*}}, 3
[numthreads(1, 1, 1)] void main() { Out[0] = light.range; }
