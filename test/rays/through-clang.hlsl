// Clang's module gets the front end's whole: structs of one shape stay apart, and so do equal nodes of a list.
// The texts of a library can be read again, though only attachments name some of its structs.
// RUN: %clang-dxil -T lib_6_6 -DEXPORT %s -Xclang -emit-llvm -Fo %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %llc %t.ll -filetype=obj -o %t.dxo
// RUN: hlslc -T lib_6_6 -DEXPORT %s -Fc %t.listing.ll
// RUN: %llc %t.listing.ll -filetype=obj -o %t.dxo
// RUN: %clang-spirv -T lib_6_6 %s | FileCheck %s --check-prefix SPIRV

// CHECK-DAG: !{!"payload", %struct.Count poison
// CHECK-DAG: !{!"callable", %struct.Other poison
// CHECK-DAG: !{%struct.Unused poison
// SPIRV-DAG: OpString "once %u"
// SPIRV-DAG: [[LAST:%[0-9a-z_]+]] = OpString "last %u"
// SPIRV-DAG: OpExtInst {{.*}} [[LAST]]
RaytracingAccelerationStructure Scene;
RWByteAddressBuffer Out;
cbuffer Settings { uint mask; };
struct Count { uint number; };
struct Other { uint number; };
struct Unused { float a, b, c; };

[shader("raygeneration")] void generate() {
  Count count = {0};
  TraceRay(Scene, 0, mask, 0, 0, 0, (RayDesc)1, count);
  Out.Store(0, count.number);
#ifdef __spirv__
  printf("once %u", count.number);
  printf("once %u", mask);
  printf("last %u", mask);
#endif
}
[shader("miss")] void miss(inout Count count) { count.number++; }
[shader("callable")] void called(inout Other other) { other.number++; }

#ifdef EXPORT
export float ignores(Unused unused) { return 1; }
#endif
