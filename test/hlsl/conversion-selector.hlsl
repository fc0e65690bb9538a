// The sign of the source says how an integer is extended.
// REQUIRES: vulkan
// RUN: address-values %s hlslc
// RUN: hlslc -spirv -T cs_6_2 -enable-16bit-types -fspv-target-env=vulkan1.3 -DMATRICES %s -Fo %t.spv
// RUN: spirv-val --target-env vulkan1.3 %t.spv && spirv-dis %t.spv | FileCheck %s
#include <vk/khr/cooperative_matrix.h>
#include <vk/opcode_selector.h>
struct Root { uint64_t at; };
[[vk::push_constant]] Root Push;

// BEFORE: 40000 0 0
// AFTER:  40000 40000 4294941760
[numthreads(1, 1, 1)] void main()
{
#ifndef MATRICES
  uint16_t2 narrow = vk::RawBufferLoad<uint16_t2>(Push.at);
  vk::RawBufferStore(Push.at + 4, vk::util::ConversionSelector<uint16_t, int>::Convert<int2>(narrow).x);
  vk::RawBufferStore(Push.at + 8, vk::util::ConversionSelector<int16_t, uint>::Convert<uint>((int16_t)narrow.x));
#else
  // CHECK: [[WIDE:%[0-9]+]] = OpUConvert
  // CHECK: OpBitcast {{%[^ ]+}} [[WIDE]]
  using Narrow = vk::khr::CooperativeMatrixA<uint16_t, vk::ScopeSubgroup, 16, 16>;
  vk::RawBufferStore(Push.at, Narrow::Splat(40000).cast<int>().Get(0));
#endif
}
