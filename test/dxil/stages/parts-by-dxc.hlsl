// Every part that describes a stage has the bytes that DXC writes, with either way of packing.
// REQUIRES: dxc, dxv
// DEFINE: %{flags} =
// DEFINE: %{parts} = obj2yaml %t | sed -n '/Name: *SFI0/,/Name: *\(STAT\|HASH\)/p' | sed '$d'
// DEFINE: %{same} = hlslc %{flags} %s -Fo %t && dxv %t && %{parts} > %t.ours \
// DEFINE:   && dxc -validator-version 1.8 %{flags} %s -Fo %t && %{parts} > %t.theirs \
// DEFINE:   && grep -q PSV0 %t.ours && diff %t.theirs %t.ours

struct Vertex {
    float3 normal : NORMAL;
    float cull : SV_CullDistance;
    float2 clip[2] : SV_ClipDistance;
    uint layer : SV_RenderTargetArrayIndex;
    float2 uv[2] : TEXCOORD;
    uint rate : SV_ShadingRate;
    nointerpolation float flat : FLAT;
    float4 position : SV_Position;
    float last : LAST;
};
struct Plain {
    float2 clip : SV_ClipDistance0;
    float a : A;
    float cull : SV_CullDistance;
    float3 more : SV_ClipDistance1;
    uint id : SV_PrimitiveID;
    uint b : B;
};

// REDEFINE: %{flags} = -T vs_6_4 -E vertex
// RUN: %{same}
// REDEFINE: %{flags} = -T vs_6_4 -E vertex -pack-optimized
// RUN: %{same}
Vertex vertex(float x : X, uint view : SV_ViewID) { return (Vertex)(x + view); }

// REDEFINE: %{flags} = -T gs_6_4 -E geometry
// RUN: %{same}
// REDEFINE: %{flags} = -T gs_6_4 -E geometry -pack-optimized
// RUN: %{same}
[maxvertexcount(2)] [instance(3)]
void geometry(lineadj Vertex v[4], uint id : SV_PrimitiveID, inout PointStream<Plain> a, inout PointStream<Vertex> b)
{
    a.Append((Plain)v[id].uv[id].y);
    b.Append(v[3]);
}

struct Patch {
    float2 before : BEFORE;
#if TRI
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
#elif QUAD
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
#else
    float edges[2] : SV_TessFactor;
#endif
    float rows[3] : ROWS;
    uint3 after : AFTER;
};
Patch patch(InputPatch<Vertex, 3> v) { return (Patch)v[1].last; }

#if TRI
#define DOMAIN [domain("tri")]
#elif QUAD
#define DOMAIN [domain("quad")]
#else
#define DOMAIN [domain("isoline")]
#endif

// REDEFINE: %{flags} = -T hs_6_4 -E hull
// RUN: %{same}
// REDEFINE: %{flags} = -T hs_6_4 -E hull -DTRI
// RUN: %{same}
// REDEFINE: %{flags} = -T hs_6_4 -E hull -DQUAD -pack-optimized
// RUN: %{same}
DOMAIN [partitioning("pow2")] [outputtopology("point")] [outputcontrolpoints(2)] [patchconstantfunc("patch")]
Vertex hull(InputPatch<Vertex, 3> v, uint i : SV_OutputControlPointID) { return v[i]; }

// REDEFINE: %{flags} = -T ds_6_4 -E domain -DTRI -pack-optimized
// RUN: %{same}
DOMAIN float4 domain(Patch p, OutputPatch<Vertex, 2> v, float2 at : SV_DomainLocation) : SV_Position
{
    return float4(p.edges[1], p.after.z, v[1].normal.y, at.x);
}

struct Payload { float3 a; bool b; double c; uint d[3]; };
groupshared Payload given;

// REDEFINE: %{flags} = -T as_6_5 -E amplification
// RUN: %{same}
[numthreads(3, 1, 1)]
void amplification(uint i : SV_GroupIndex)
{
    InterlockedAdd(given.d[i], 1);
    given.c = i;
    DispatchMesh(1, 1, 1, given);
}

// REDEFINE: %{flags} = -T ms_6_5 -E mesh
// RUN: %{same}
struct Corner { float4 position : SV_Position; float2 uv[2] : TEXCOORD; };
struct Face { uint id : SV_PrimitiveID; bool culled : SV_CullPrimitive; uint rate : SV_ShadingRate; float f : F; };
groupshared uint counts[5];
[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint i : SV_GroupIndex, uint view : SV_ViewID, in payload Payload p, out vertices Corner v[3],
          out primitives Face f[1], out indices uint3 corners[1])
{
    SetMeshOutputCounts(3, 1);
    counts[i] = p.d[i];
    GroupMemoryBarrierWithGroupSync();
    v[i].position = counts[2 - i];
    v[i].uv[i % 2] = view;
    f[0] = (Face)p.c;
    corners[0] = uint3(0, 1, 2);
}
