// Implicit bindings, counters, arrays of arrays and two resources of one name, read from the
// binary. Indices, booleans and copies bring in no Int8, Int64, Linkage or VariablePointers.
// REQUIRES: vulkan, llvm-22
// RUN: %clang-spirv -T cs_6_0 %s -Fo %t.spv && spirv-needs vulkan1.3 < %t.spv | FileCheck %s
// RUN: %clang-spirv -T cs_6_0 %s -Od -Fo %t.spv && spirv-needs vulkan1.3 < %t.spv | FileCheck %s

// CHECK: capabilities: [Shader ShaderNonUniform StorageBufferArrayDynamicIndexing StorageBufferArrayNonUniformIndexing]
// CHECK: extensions: []
// One chain each for the grid, the list and the list's counter; the last two share an index.
// CHECK: non-uniform: [AccessChain AccessChain AccessChain CopyObject CopyObject]
// CHECK: bindings: [0.0=Same 0.1=Fixed 0.3=Same 0.4=Grid 0.5=Lists 0.6={{[^ ]*}}Lists{{[^ ]*}} 2.0=Far]

struct Item { uint Words[5]; };
namespace a { StructuredBuffer<Item> Same; }
RWStructuredBuffer<Item> Fixed : register(u1);
StructuredBuffer<uint> Unused;
namespace b { ByteAddressBuffer Same; }
StructuredBuffer<uint> Grid[2][3];
RWStructuredBuffer<uint> Lists[4];
StructuredBuffer<uint> Far : register(space2);

[numthreads(4, 1, 1)]
void main(uint T : SV_GroupIndex) {
  Item Copy = a::Same[T];
  bool Flags[4] = {true, false, Far[0] > 1, T > 2};
  Copy.Words[T] = Flags[T] ? b::Same.Load(4 * T) : Grid[NonUniformResourceIndex(T & 1)][2][0];
  Fixed[T] = Copy;
  RWStructuredBuffer<uint> List = Lists[NonUniformResourceIndex(T)];
  List[List.IncrementCounter()] = T;
}
