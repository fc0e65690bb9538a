// A status can only be had straight from its load, so it goes under the example's branch with that.
// REQUIRES: vulkan, llvm-22
// RUN: %clang-spirv -Xclang -fpass-plugin=%build/test/BufferBounds.so -T cs_6_6 %s -Fo %t.spv
// RUN: spirv-val --target-env vulkan1.3 %t.spv && spirv-dis %t.spv | FileCheck %s
// CHECK: OpImageQuerySize
// CHECK: OpBranchConditional
// CHECK: OpImageSparseFetch
// CHECK: [[MAPPED:%.*]] = OpImageSparseTexelsResident
// CHECK: OpPhi %bool {{.*}}[[MAPPED]]
Buffer<float4> In;
RWStructuredBuffer<float4> Out;

[numthreads(4, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  uint status;
  float4 value = In.Load(i, status);
  if (CheckAccessFullyMapped(status))
    Out[i] = value;
}
