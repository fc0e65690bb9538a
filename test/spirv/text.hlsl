// The text that llc writes assembles to the module that it writes as a binary.
// REQUIRES: vulkan, llvm-22
// RUN: %clang-spirv -T cs_6_2 -enable-16bit-types %s -Xclang -emit-llvm -Fo %t.ll
// RUN: %llc %t.ll -o %t.spvasm
// RUN: spirv-as --target-env vulkan1.3 --preserve-numeric-ids %t.spvasm -o %t.text.spv
// RUN: %llc %t.ll -filetype=obj -o %t.spv
// RUN: spirv-val --target-env vulkan1.3 %t.text.spv
// RUN: spirv-dis --no-header %t.text.spv -o %t.text.dis
// RUN: spirv-dis --no-header %t.spv | diff - %t.text.dis

RWStructuredBuffer<double> Doubles;
RWStructuredBuffer<half> Halves;
RWStructuredBuffer<int64_t> Longs;
RWBuffer<float4> Texels[];
RWBuffer<int> Counts;
groupshared uint Shared;

[numthreads(4, 1, 1)]
void main(uint T : SV_GroupIndex) {
  for (uint I = 0; I < T; ++I)
    Doubles[I] *= -0.1l;
  Halves[T] = Halves[T] * -1.7h + 0.00001h;
  Longs[T] += -5000000000l;
  InterlockedAdd(Shared, WavePrefixSum(T));
  AllMemoryBarrierWithGroupSync();
  InterlockedMin(Counts[0], -int(Shared));
  Texels[NonUniformResourceIndex(T)][0] = sqrt(Texels[0][T]) * float4(1e-40, 0.1, -3e38, asfloat(0x7F800000));
}
