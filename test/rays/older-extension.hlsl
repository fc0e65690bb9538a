// SPV_NV_ray_tracing names variables by location, and its last calls do not end a block.
// REQUIRES: vulkan
// RUN: hlslc -T lib_6_3 -spirv -fspv-extension=SPV_NV_ray_tracing %s -Fo %t.spv
// RUN: spirv-val --target-env vulkan1.0 %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: not hlslc -T lib_6_3 -spirv %s -Fo %t.spv 2>&1 | FileCheck %s --check-prefix NEWER

// NEWER: error: ray tracing needs SPIR-V 1.4

// CHECK: OpCapability RayTracingNV
// CHECK-NEXT: OpExtension "SPV_NV_ray_tracing"
// CHECK: OpDecorate %payload Location 0
// CHECK: OpDecorate %payload_0 Location 1
// CHECK: OpDecorate %callable Location 0
// CHECK: BuiltIn HitTNV
// CHECK: OpVariable {{.*}} ShaderRecordBuffer
// CHECK: OpTraceNV {{.*}} %uint_0{{$}}
// CHECK: OpTraceNV {{.*}} %uint_1{{$}}
// CHECK: OpTraceNV {{.*}} %uint_0{{$}}
// CHECK: OpExecuteCallableNV %uint_5 %uint_0
// CHECK-DAG: OpIgnoreIntersectionNV
// CHECK-DAG: OpTerminateRayNV
RaytracingAccelerationStructure Scene;
struct First { float x; };
struct Second { float2 x; };
[[vk::shader_record_nv]] ConstantBuffer<First> Record;

[shader("raygeneration")] void generate() {
  First a = {Record.x};
  Second b = (Second)0;
  TraceRay(Scene, 0, 255, 0, 0, 0, (RayDesc)1, a);
  TraceRay(Scene, 0, 255, 0, 0, 0, (RayDesc)1, b);
  TraceRay(Scene, 0, 255, 0, 0, 0, (RayDesc)1, a);
  CallShader(5, a);
}

[shader("anyhit")] void any_hit(inout First p, Second a) {
  if (RayTCurrent() > 1)
    IgnoreHit();
  AcceptHitAndEndSearch();
}
