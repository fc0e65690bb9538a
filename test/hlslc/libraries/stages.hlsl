// A library with entry points of many stages. The validator judges what RDAT says of each.
// REQUIRES: dxv
// RUN: for flags in '-T lib_6_8' '-T lib_6_8 -Od' '-T lib_6_7 -validator-version 1.7'; do \
// RUN:   hlslc $flags -no-warnings %s -Fo %t.dxo && dxv %t.dxo || exit; \
// RUN: done
//
// DXC's linker takes a shader out of it, and joins it with a function of its own that shares a texture.
// RUN: %if dxc %{ hlslc -T lib_6_8 %s -Fo %t.dxo && dxc -T lib_6_8 -DOUTSIDE %s -Fo %t.outside && \
// RUN:   dxc -link -T ps_6_8 -E pixel '%t.outside;%t.dxo' | FileCheck %s %}
// CHECK: ; Resource Bindings:
// CHECK: ; Filter {{.*}} s0 1
// CHECK-NEXT: ; Color {{.*}} t0 1
// CHECK-NEXT: ;{{$}}
// CHECK: define void @pixel()
// CHECK-COUNT-2: @dx.op.sample.f32

Texture2D Color;
SamplerState Filter;
float4 outside(float2 at);

#ifdef OUTSIDE
export float4 outside(float2 at) { return Color.Sample(Filter, at * 2); }
#else
struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
struct Task { uint count; };
RWStructuredBuffer<uint> Out;
RaytracingAccelerationStructure Scene;
groupshared Task Shared;

[shader("pixel")] float4 pixel(float2 at : AT) : SV_Target { return Color.Sample(Filter, at) + outside(at); }
[shader("pixel")] float4 rated(uint rate : SV_ShadingRate) : SV_Target { return rate; }
[shader("pixel")] float3 weighed(float3 weights : SV_Barycentrics) : SV_Target { return weights + IsHelperLane(); }
[shader("vertex")] float4 vertex(uint view : SV_ViewID) : SV_Position { return view; }

Factors factors(InputPatch<Vertex, 2> patch) { return (Factors)(patch[1].position.x + Out[0]); }
[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 2> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
[shader("domain")] [domain("isoline")]
Vertex domain(Factors f, OutputPatch<Vertex, 2> patch, float2 at : SV_DomainLocation) { return patch[at.x > f.edges[0]]; }
[shader("geometry")] [maxvertexcount(1)]
void geometry(point Vertex given[1], inout PointStream<Vertex> points) { points.Append(given[0]); }

[shader("amplification")] [numthreads(4, 1, 1)]
void task(uint i : SV_GroupIndex)
{
    Shared.count = i;
#if __SHADER_TARGET_MINOR >= 8
    Shared.count = ddx(float(i));
#endif
    DispatchMesh(1, 1, 1, Shared);
}
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(in payload Task given, out vertices Vertex corners[1], out indices uint2 lines[1])
{
    SetMeshOutputCounts(1, 1);
    corners[0].position = given.count;
    lines[0] = 0;
}

export uint from_heap(uint i) { Buffer<uint> b = ResourceDescriptorHeap[i]; return b[0]; }
export uint in_wave(uint i) { GroupMemoryBarrierWithGroupSync(); return WaveActiveSum(i) + WaveMatch(i).x; }
export bool query(float t)
{
    RayQuery<0> q;
    q.TraceRayInline(Scene, 0, 255, (RayDesc)t);
    return q.Proceed();
}
#endif
