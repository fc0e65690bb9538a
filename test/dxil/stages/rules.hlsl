// The validator's rules for each stage. The shaders are right until a macro breaks one rule, which
// is reported with a line. DXC, if it is there, takes and refuses the same.
// DEFINE: %{flags} =
// DEFINE: %{theirs} = dxc %{flags} %s -Fo %t.theirs 2> %t.log
// DEFINE: %{refused} = rm -f %t && not hlslc %{flags} %s -Fo %t 2> %t.log && test ! -e %t && FileCheck %s --input-file %t.log
// CHECK: rules.hlsl:{{[0-9:]+}}: error: {{.*}}[[WHY]]

// REDEFINE: %{flags} = -T gs_6_0 -E geometry
// RUN: hlslc %{flags} %s -Fo %t %if dxv %{ && dxv %t %} %if dxc %{ && %{theirs} %}
// REDEFINE: %{flags} = -T hs_6_0 -E hull
// RUN: hlslc %{flags} %s -Fo %t %if dxv %{ && dxv %t %} %if dxc %{ && %{theirs} %}
// REDEFINE: %{flags} = -T ds_6_0 -E domain
// RUN: hlslc %{flags} %s -Fo %t %if dxv %{ && dxv %t %} %if dxc %{ && %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh
// RUN: hlslc %{flags} %s -Fo %t %if dxv %{ && dxv %t %} %if dxc %{ && %{theirs} %}
// REDEFINE: %{flags} = -T as_6_5 -E amplification
// RUN: hlslc %{flags} %s -Fo %t %if dxv %{ && dxv %t %} %if dxc %{ && %{theirs} %}

// REDEFINE: %{flags} = -T gs_6_0 -E geometry -DINSTANCES=33
// RUN: %{refused} -DWHY="it has 33 instances, but DXIL allows 1 to 32" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T gs_6_0 -E geometry -DVERTICES=1025
// RUN: %{refused} -DWHY="it has 1025 output vertices" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T gs_6_0 -E geometry -DVERTICES=257
// RUN: %{refused} -DWHY="it has 1028 scalars in all its output vertices" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T gs_6_0 -E two_streams
// RUN: %{refused} -DWHY="several streams" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T gs_6_0 -E silent
// RUN: %{refused} -DWHY="it must write all of its output 'SV_Position'" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T hs_6_0 -E hull -DFACTOR=65
// RUN: %{refused} -DWHY="its greatest tessellation factor must be from 1 to 64" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T hs_6_0 -E hull -DPOINTS=0
// RUN: %{refused} -DWHY="it has 0 output control points" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T hs_6_0 -E hull -DLINES
// RUN: %{refused} -DWHY="its topology does not suit its domain" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T hs_6_0 -E hull -DEDGES=2
// RUN: %{refused} -DWHY="its domain has 3 of SV_TessFactor, but the signature has 2" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T hs_6_0 -E hull -DNO_INSIDE
// RUN: %{refused} -DWHY="its patch constants must include SV_InsideTessFactor" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ds_6_0 -E domain -DQUAD
// RUN: %{refused} -DWHY="reads a coordinate that the domain lacks" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DVERTICES=257
// RUN: %{refused} -DWHY="it has 257 vertices" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DPRIMITIVES=257
// RUN: %{refused} -DWHY="it has 257 primitives" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DROWS=31
// RUN: %{refused} -DWHY="it has 33 registers for a vertex and a primitive" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DVERTICES=256 -DROWS=7
// RUN: %{refused} -DWHY="it has 33280 bytes of output," %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DVERTICES=224 -DROWS=8 -DWORDS=4000
// RUN: %{refused} -DWHY="it has 48768 bytes of output and payload" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DWORDS=4097
// RUN: %{refused} -DWHY="it has 16388 bytes in its payload" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DSHARED=7169
// RUN: %{refused} -DWHY="groupshared memory takes 28676 bytes, but DXIL allows 28672" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DTHREADS=129
// RUN: %{refused} -DWHY="a group of 129 by 1 by 1 threads is not allowed" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DSOMETIMES
// RUN: %{refused} -DWHY="the counts of the mesh must be set on every way to this write" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ms_6_5 -E mesh -DTWICE
// RUN: %{refused} -DWHY="the counts of a mesh can be set in only one place" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T as_6_5 -E amplification -DWORDS=4097
// RUN: %{refused} -DWHY="it has 16388 bytes in its payload" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T as_6_5 -E amplification -DSOMETIMES
// RUN: %{refused} -DWHY="must dispatch a mesh on every way through it" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T as_6_5 -E amplification -DTWICE
// RUN: %{refused} -DWHY="a mesh can be dispatched in only one place" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T as_6_5 -E empty
// RUN: %{refused} -DWHY="it has 0 bytes in its payload, but DXIL allows 4 to 16384" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ps_6_1 -E coverages
// RUN: %{refused} -DWHY="SV_Coverage or SV_InnerCoverage, but not both" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ps_6_1 -E crowded
// RUN: %{refused} -DWHY="SV_ViewID needs a free place" %if dxc %{ && not %{theirs} %}
// REDEFINE: %{flags} = -T ps_6_1 -E barycentrics
// RUN: %{refused} -DWHY="just one must be 'noperspective'" %if dxc %{ && not %{theirs} %}

#ifndef INSTANCES
#define INSTANCES 32
#endif
#ifndef VERTICES
#define VERTICES 4
#endif
#ifndef PRIMITIVES
#define PRIMITIVES 1
#endif
#ifndef FACTOR
#define FACTOR 64
#endif
#ifndef POINTS
#define POINTS 3
#endif
#ifndef EDGES
#define EDGES 3
#endif
#ifndef ROWS
#define ROWS 1
#endif
#ifndef WORDS
#define WORDS 4
#endif
#ifndef SHARED
#define SHARED 7168
#endif
#ifndef THREADS
#define THREADS 128
#endif

struct Vertex { float4 position : SV_Position; };

[maxvertexcount(VERTICES)] [instance(INSTANCES)]
void geometry(line Vertex v[2], inout LineStream<Vertex> stream) { stream.Append(v[1]); }

[maxvertexcount(2)]
void two_streams(line Vertex v[2], inout LineStream<Vertex> a, inout LineStream<Vertex> b)
{
    a.Append(v[0]);
    b.Append(v[1]);
}

[maxvertexcount(2)]
void silent(line Vertex v[2], inout LineStream<Vertex> stream) {}

struct Patch {
    float edges[EDGES] : SV_TessFactor;
#if !NO_INSIDE
    float inside : SV_InsideTessFactor;
#endif
};
Patch patch() { return (Patch)1; }

#if LINES
[outputtopology("line")]
#else
[outputtopology("triangle_cw")]
#endif
[domain("tri")] [partitioning("integer")] [outputcontrolpoints(POINTS)] [maxtessfactor(FACTOR)] [patchconstantfunc("patch")]
Vertex hull(InputPatch<Vertex, 3> v) { return v[2]; }

#if QUAD
[domain("quad")]
#else
[domain("tri")]
#endif
float4 domain(float3 at : SV_DomainLocation) : SV_Position { return at.z; }

struct Payload { uint words[WORDS]; };
struct Corner { float4 position : SV_Position; float4 rows[ROWS] : R; };
struct Face { float4 color : COLOR; };
groupshared uint memory[SHARED];

[outputtopology("line")] [numthreads(THREADS, 1, 1)]
void mesh(uint i : SV_GroupIndex, in payload Payload p, out vertices Corner v[VERTICES], out primitives Face f[PRIMITIVES])
{
    memory[i] = p.words[i];
#if SOMETIMES
    if (i)
#endif
        SetMeshOutputCounts(1, 1);
#if TWICE
    SetMeshOutputCounts(2, 1);
#endif
    v[i].position = memory[i / 2];
}

groupshared Payload given;

[numthreads(2, 1, 1)]
void amplification(uint i : SV_GroupIndex)
{
#if SOMETIMES
    if (i)
#endif
        DispatchMesh(1, 1, 1, given);
#if TWICE
    DispatchMesh(2, 1, 1, given);
#endif
}

struct Nothing {};
[numthreads(1, 1, 1)]
void empty()
{
    Nothing nothing;
    DispatchMesh(1, 1, 1, nothing);
}

float coverages(uint all : SV_Coverage, uint inner : SV_InnerCoverage) : SV_Target { return all + inner; }
float crowded(float a[32] : A, uint view : SV_ViewID) : SV_Target { return a[0] + view; }
float3 barycentrics(float3 a : SV_Barycentrics0, centroid float3 b : SV_Barycentrics1) : SV_Target { return a + b; }
