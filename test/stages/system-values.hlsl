// System values that one target takes in a special form, or cannot hand on.
// REQUIRES: vulkan

// RUN: hlslc -T ps_6_2 -E evaluate -spirv %s -Fo %t.spv && spirv-val --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix EVALUATE
// RUN: hlslc -T ps_6_2 -E evaluate %s | FileCheck %s --check-prefix EVALUATE-DXIL
// EVALUATE: [[DISTANCE:%.*]] = OpAccessChain %_ptr_Input_float %in_var_SV_ClipDistance %uint_2
// EVALUATE: InterpolateAtCentroid [[DISTANCE]]
// EVALUATE: InterpolateAtSample %in_var_SV_Barycentrics %uint_1
// EVALUATE-DXIL-DAG: @dx.op.evalCentroid.f32(i32 89, i32 1, i32 0, i8 1)
// EVALUATE-DXIL-DAG: @dx.op.evalSampleIndex.f32(i32 88, i32 2, i32 0, i8 2, i32 1)
float evaluate(float first : SV_ClipDistance0, float2 more : SV_ClipDistance1,
               float3 weights : SV_Barycentrics) : SV_Target {
  return EvaluateAttributeCentroid(more.y) + EvaluateAttributeAtSample(weights.z, 1);
}

// RUN: not hlslc -T ps_6_0 -E position -spirv %s 2>&1 | FileCheck %s --check-prefix POSITION
// RUN: not hlslc -T ps_6_0 -E position %s 2>&1 | FileCheck %s --check-prefix POSITION
// POSITION: hlsl:[[@LINE+1]]:{{.*}} SV_Position cannot be evaluated elsewhere
float position(float4 p : SV_Position) : SV_Target { return EvaluateAttributeCentroid(p.x); }

// RUN: hlslc -T vs_6_2 -E narrow -enable-16bit-types %s -Fo %t.dxil
// RUN: %if dxv %{ dxv %t.dxil %}
// RUN: hlslc -T vs_6_2 -E narrow -enable-16bit-types %s | FileCheck %s --check-prefix NARROW
// NARROW-DAG: !"SV_VertexID", i8 3,
// NARROW-DAG: !"SV_Position", i8 8,
// NARROW-DAG: fpext {{.*}}half
#if __HLSL_ENABLE_16_BIT
float4 plane;
[clipplanes(plane)] half4 narrow(uint16_t id : SV_VertexID) : SV_Position { return id; }
#endif

struct Vertex { float4 position : SV_Position; };
struct Routed { float4 position : SV_Position; uint viewport : SV_ViewportArrayIndex; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors() { return (Factors)1; }

// RUN: not hlslc -T hs_6_0 -E routes -spirv %s 2>&1 | FileCheck %s --check-prefix ROUTES
// ROUTES: hlsl:[[@LINE+3]]:{{.*}} SV_ViewportArrayIndex goes only to the rasterizer
[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(1)] [patchconstantfunc("factors")]
Routed routes(InputPatch<Routed, 1> given) { return given[0]; }

// RUN: not hlslc -T lib_6_6 -DSTREAMS %s -Fo %t.lib 2>&1 | FileCheck %s --check-prefix STREAMS
// STREAMS: error: {{.*}} refuses several streams in a library
#ifdef STREAMS
[shader("geometry")] [maxvertexcount(2)]
void streams(point Vertex v[1], inout PointStream<Vertex> a, inout PointStream<Vertex> b) {
  a.Append(v[0]);
  b.Append(v[0]);
}
#endif

// RUN: hlslc -T as_6_5 -E dispatch -spirv -Od '-DROWS=id > 3' %s -Fo %t.spv
// RUN: not hlslc -T as_6_5 -E dispatch -spirv -DROWS=id %s 2>&1 | FileCheck %s --check-prefix ROWS
#ifdef ROWS
groupshared Vertex payload;
[numthreads(1, 1, 1)] void dispatch(uint id : SV_GroupID) {
  uint3 groups = uint3(id, ROWS, 1);
  // ROWS: hlsl:[[@LINE+1]]:{{.*}} the second and third count of groups must be 1
  DispatchMesh(groups.x, groups.y, groups.z, payload);
}
#endif

// RUN: not hlslc -T ds_6_0 -E indexed %s -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix INDEXED
// INDEXED: error: {{.*}} SV_TessFactor cannot have an index
[domain("isoline")] float4 indexed(float edges[2] : SV_TessFactor1) : SV_Position { return edges[1]; }
