// Each way in which SV_ViewID or an input can reach an output. A table has the number of input
// scalars, that of output scalars, the mask of the outputs that the view reaches, and each input's.
// DEFINE: %{entry} =
// DEFINE: %{profile} = vs_6_1
// DEFINE: %{once} = -T %{profile} -E %{entry} %s -Fo %t -Fc %t.ll \
// DEFINE:   && FileCheck %s --check-prefix=%{entry} < %t.ll
// DEFINE: %{check} = hlslc %{once} && hlslc -Od %{once}

// REDEFINE: %{entry} = DATA
// RUN: %{check} %if dxv %{ && dxv %t %}
// DATA: [i32 2, i32 3, i32 5, i32 3, i32 4]
float3 DATA(float2 a : A, uint view : SV_ViewID) : O { return float3(a.x + view, a.x, a.y * view); }

// The last output comes after the branch has closed.
// REDEFINE: %{entry} = BRANCH
// RUN: %{check} %if dxv %{ && dxv %t %}
// BRANCH: [i32 2, i32 2, i32 1, i32 1, i32 2]
float2 BRANCH(float2 a : A, uint view : SV_ViewID) : O
{
    float x = 1;
    [branch] if (view) {
        [branch] if (a.x > 0)
            x = 2;
    }
    return float2(x, a.y);
}

// REDEFINE: %{entry} = TRIPS
// RUN: %{check} %if dxv %{ && dxv %t %}
// TRIPS: [i32 2, i32 2, i32 1, i32 1, i32 2]
float2 TRIPS(float2 a : A, uint view : SV_ViewID) : O
{
    float x = a.x;
    [loop] for (uint i = 0; i < view; i++)
        x = sin(x);
    return float2(x, a.y);
}

// REDEFINE: %{entry} = VARIABLE
// RUN: %{check} %if dxv %{ && dxv %t %}
// VARIABLE: [i32 2, i32 2, i32 1, i32 1, i32 2]
float2 VARIABLE(uint2 a : A, uint view : SV_ViewID) : O
{
    float cells[16] = (float[16])0;
    cells[view] = 1;
    return float2(cells[a.x], a.y);
}

// What is written can be read back, but not from a resource that is read-only.
// REDEFINE: %{entry} = RESOURCE
// RUN: %{check} %if dxv %{ && dxv %t %}
// RESOURCE: [i32 1, i32 2, i32 1, i32 3]
RWStructuredBuffer<float> written;
StructuredBuffer<float> fixed;
float2 RESOURCE(uint a : A, uint view : SV_ViewID) : O
{
    written[view] = 1;
    return float2(written[a], fixed[a]);
}

// Without the view there is no mask for it, but later stages need the rest.
// REDEFINE: %{entry} = EVALUATED
// REDEFINE: %{profile} = ps_6_1
// RUN: %{check} %if dxv %{ && dxv %t %}
// EVALUATED: [i32 2, i32 2, i32 2, i32 1]
float2 EVALUATED(float2 a : A) : SV_Target { return float2(EvaluateAttributeCentroid(a.y), a.x); }

// A table for each of four streams.
// REDEFINE: %{entry} = STREAMS
// REDEFINE: %{profile} = gs_6_1
// RUN: %{check} %if dxv %{ && dxv %t %}
// STREAMS: [i32 2, i32 1, i32 0, i32 1, i32 0, i32 1, i32 1, i32 0, i32 1, i32 0, i32 0]
struct Pair { float2 a : A; };
struct One { float o : O; };
[maxvertexcount(2)]
void STREAMS(point Pair v[1], uint view : SV_ViewID, inout PointStream<One> first, inout PointStream<One> second)
{
    first.Append((One)v[0].a.x);
    if (view)
        second.Append((One)v[0].a.y);
}

// The factors are scalars 3 and 7. The first depends on what the control points do.
// REDEFINE: %{entry} = HULL
// REDEFINE: %{profile} = hs_6_1
// RUN: %{check} %if dxv %{ && dxv %t %}
// HULL: [i32 2, i32 1, i32 1, i32 1, i32 0, i32 8, i32 8, i32 8, i32 128]
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors(InputPatch<Pair, 1> given, OutputPatch<One, 1> made)
{
    Factors f = {made[0].o, given[0].a.y};
    return f;
}
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)] [patchconstantfunc("factors")]
One HULL(InputPatch<Pair, 1> given, uint view : SV_ViewID) { return (One)(given[0].a.x + view); }

// REDEFINE: %{entry} = DOMAIN
// REDEFINE: %{profile} = ds_6_1
// RUN: %{check} %if dxv %{ && dxv %t %}
// DOMAIN: [i32 1, i32 3, i32 4, i32 1, i32 8, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 2]
[domain("isoline")]
float3 DOMAIN(Factors f, OutputPatch<One, 1> points, uint view : SV_ViewID) : O
{
    return float3(points[0].o, f.edges[1], view);
}

// Which vertex is written counts too.
// REDEFINE: %{entry} = MESH
// REDEFINE: %{profile} = ms_6_5
// RUN: %{check} %if dxv %{ && dxv %t %}
// MESH: [i32 0, i32 1, i32 1, i32 2, i32 2]
groupshared float passed;
[outputtopology("line")] [numthreads(2, 1, 1)]
void MESH(uint view : SV_ViewID, uint thread : SV_GroupIndex, out vertices One v[2], out primitives Pair p[1])
{
    SetMeshOutputCounts(2, 1);
    if (thread)
        passed = view;
    GroupMemoryBarrierWithGroupSync();
    v[view].o = 1;
    p[0].a = float2(1, passed);
}
