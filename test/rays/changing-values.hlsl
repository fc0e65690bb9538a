// What another shader may change is read again after it: the distance of the hit, and the thread's
// lane. lavapipe changes neither, so no run shows it.
// RUN: hlslc -T lib_6_5 %s | FileCheck %s --check-prefix DXIL
// RUN: hlslc -T lib_6_5 -spirv -fspv-target-env=vulkan1.2 %s -Fo %t.spv
// RUN: %if vulkan %{ spirv-dis %t.spv | FileCheck %s --check-prefix SPIRV %}

RWStructuredBuffer<float4> Out;
struct Attributes { float x; };

// DXIL-DAG: call {{.*}}rayTCurrent
// DXIL-DAG: call {{.*}}waveGetLaneIndex
// DXIL: call {{.*}}reportHit
// DXIL-DAG: call {{.*}}rayTCurrent
// DXIL-DAG: call {{.*}}waveGetLaneIndex

// SPIRV-DAG: OpDecorate [[T:%.*]] BuiltIn RayTmaxKHR
// SPIRV-DAG: OpDecorate [[T]] Volatile
// SPIRV-DAG: OpDecorate [[LANE:%.*]] BuiltIn SubgroupLocalInvocationId
// SPIRV-DAG: OpDecorate [[LANE]] Volatile
// SPIRV-DAG: OpLoad %float [[T]]
// SPIRV-DAG: OpLoad %uint [[LANE]]
// SPIRV: OpReportIntersectionKHR
// SPIRV-DAG: OpLoad %float [[T]]
// SPIRV-DAG: OpLoad %uint [[LANE]]
[shader("intersection")] void intersect() {
  float2 before = float2(RayTCurrent(), WaveGetLaneIndex());
  Attributes a = {1};
  ReportHit(2, 0, a);
  Out[0] = float4(before, RayTCurrent(), WaveGetLaneIndex());
}
