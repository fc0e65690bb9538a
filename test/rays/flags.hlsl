// SPIR-V has a ray flag for opacity micromaps only with their extension.
// DEFINE: %{compile} = hlslc -T lib_6_5 -spirv -fspv-target-env=vulkan1.2 %s -Fo %t.spv
// RUN: %{compile} -DQUERY=0x201 -DTRACE=0x102
// RUN: %if vulkan %{ spirv-val --target-env vulkan1.2 %t.spv %}
// RUN: not %{compile} -DQUERY=0x401 -DTRACE=0 2>&1 | FileCheck %s --check-prefix QUERY
// RUN: not %{compile} -DQUERY=0 -DTRACE=0x402 2>&1 | FileCheck %s --check-prefix TRACE

RaytracingAccelerationStructure Scene;
struct Payload { bool goes_on; };

[shader("raygeneration")] void generate() {
  RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 100};
  RayQuery<RAY_FLAG_NONE> q;
  // QUERY: flags.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}opacity micromaps
  q.TraceRayInline(Scene, QUERY, 1, ray);
  Payload p = {q.Proceed()};
  // TRACE: flags.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}opacity micromaps
  TraceRay(Scene, TRACE, 1, 0, 0, 0, ray, p);
}
