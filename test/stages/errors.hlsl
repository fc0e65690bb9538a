// Each misuse of a stage's parameters or attributes gets one error, at the user's line.
// DEFINE: %{case} =
// DEFINE: %{profile} =
// DEFINE: %{one} = not hlslc -T %{profile} -D%{case} %s -Fo %t.out
// DEFINE: %{check} = FileCheck %s --check-prefix=%{case} --implicit-check-not=error:
// DEFINE: %{dxil} = %{one} 2>&1 | %{check}
// DEFINE: %{spirv} = %{one} -spirv 2>&1 | %{check}
// DEFINE: %{both} = %{dxil} && %{spirv}
// RUN: rm -f %t.out

struct V { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
#define HULL(name) [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] \
                   [outputcontrolpoints(3)] [patchconstantfunc(name)]
#define MESH [numthreads(1, 1, 1)] [outputtopology("triangle")]

// REDEFINE: %{profile} = gs_6_5
// REDEFINE: %{case} = NO_COUNT
// RUN: %{both}
#ifdef NO_COUNT
// NO_COUNT: errors.hlsl:[[@LINE+1]]:{{.*}} error: a geometry shader needs the attribute 'maxvertexcount'
void main(point V v[1], inout PointStream<V> s) {}
#endif

// REDEFINE: %{case} = FEW_VERTICES
// RUN: %{both}
#ifdef FEW_VERTICES
// FEW_VERTICES: errors.hlsl:[[@LINE+1]]:{{.*}} error: this array must have the primitive's 3 vertices
[maxvertexcount(1)] void main(triangle V v[2], inout PointStream<V> s) {}
#endif

// REDEFINE: %{case} = STRIPS
// RUN: %{both}
#ifdef STRIPS
// STRIPS: errors.hlsl:[[@LINE+1]]:{{.*}} error: if there are several streams, each must be a 'PointStream'
[maxvertexcount(1)] void main(point V v[1], inout LineStream<V> a, inout LineStream<V> b) {}
#endif

// REDEFINE: %{case} = STREAM_IN
// RUN: %{dxil}
#ifdef STREAM_IN
// STREAM_IN: errors.hlsl:[[@LINE+1]]:{{.*}} error: a stream must be 'inout'
[maxvertexcount(1)] void main(point V v[1], PointStream<V> s) {}
#endif

// REDEFINE: %{case} = LOOSE_INPUT
// RUN: %{both}
#ifdef LOOSE_INPUT
// LOOSE_INPUT: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'A' cannot be a geometry shader's input
[maxvertexcount(1)] void main(point V v[1], float a : A, inout PointStream<V> s) {}
#endif

// REDEFINE: %{case} = LOOSE_OUTPUT
// RUN: %{both}
#ifdef LOOSE_OUTPUT
// LOOSE_OUTPUT: errors.hlsl:[[@LINE+1]]:{{.*}} error: a geometry shader gives its outputs only to streams
[maxvertexcount(1)] V main(point V v[1], inout PointStream<V> s) { return v[0]; }
#endif

// REDEFINE: %{case} = CHOSEN_STREAM
// RUN: %{both}
#ifdef CHOSEN_STREAM
// CHOSEN_STREAM: errors.hlsl:[[@LINE+1]]:{{.*}} error: this may be one of several 'PointStream<V>'
[maxvertexcount(1)] void main(point V v[1], inout PointStream<V> a, inout PointStream<V> b) { PointStream<V> c = a; if (v[0].position.x) c = b; c.Append(v[0]); }
#endif

// REDEFINE: %{profile} = vs_6_5
// REDEFINE: %{case} = WRONG_STAGE
// RUN: %{both}
#ifdef WRONG_STAGE
// WRONG_STAGE: errors.hlsl:[[@LINE+1]]:{{.*}} error: only a geometry shader has such a parameter
V main(triangle V v[3]) { return v[0]; }
#endif

// REDEFINE: %{case} = NO_HULL
// RUN: %{both}
#ifdef NO_HULL
// NO_HULL: errors.hlsl:[[@LINE+1]]:{{.*}} error: only a hull shader can call 'ProcessIsolineTessFactors'
V main(float x : X) { ProcessIsolineTessFactors(1, 2, x, x); return (V)x; }
#endif

// REDEFINE: %{profile} = hs_6_5
// REDEFINE: %{case} = NO_FUNCTION
// RUN: %{both}
#ifdef NO_FUNCTION
// NO_FUNCTION: errors.hlsl:[[@LINE+1]]:{{.*}} error: there is no function 'absent' to give the patch constants
HULL("absent") V main(InputPatch<V, 3> p) { return p[0]; }
#endif

// REDEFINE: %{case} = BAD_DOMAIN
// RUN: %{both}
#ifdef BAD_DOMAIN
// BAD_DOMAIN: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}} to be one of 'isoline', 'tri', 'quad'
Factors f() { return (Factors)1; } HULL("f") [domain("disc")] V main() { return (V)0; }
#endif

// REDEFINE: %{case} = FEW_POINTS
// RUN: %{both}
#ifdef FEW_POINTS
// FEW_POINTS: errors.hlsl:[[@LINE+1]]:{{.*}} error: this patch must have the 3 output control points
Factors f(OutputPatch<V, 2> p) { return (Factors)1; } HULL("f") V main() { return (V)0; }
#endif

// REDEFINE: %{case} = NO_OUTPUT
// RUN: %{both}
#ifdef NO_OUTPUT
// NO_OUTPUT: errors.hlsl:[[@LINE+1]]:{{.*}} error: the hull shader has no such output 'A0'
Factors f(OutputPatch<float, 3> p : A) { return (Factors)p[0]; } HULL("f") V main() { return (V)0; }
#endif

// REDEFINE: %{case} = LATE_ID
// RUN: %{both}
#ifdef LATE_ID
// LATE_ID: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'SV_OutputControlPointID' cannot be a patch constant function's input
Factors f(uint i : SV_OutputControlPointID) { return (Factors)i; } HULL("f") V main() { return (V)0; }
#endif

// REDEFINE: %{profile} = ms_6_5
// REDEFINE: %{case} = READ_OUTPUT
// RUN: %{both}
#ifdef READ_OUTPUT
// READ_OUTPUT: errors.hlsl:[[@LINE+1]]:{{.*}} error: a mesh shader cannot read its outputs
MESH void main(out vertices V v[3]) { SetMeshOutputCounts(3, 0); v[0].position *= 2; }
#endif

// REDEFINE: %{case} = READ_IN_HELPER
// RUN: %{both}
#ifdef READ_IN_HELPER
// READ_IN_HELPER: errors.hlsl:[[@LINE+1]]:{{.*}} error: a mesh shader cannot read its outputs
void twice(inout V v) { v.position *= 2; } MESH void main(out vertices V v[3]) { twice(v[0]); }
#endif

// REDEFINE: %{case} = ONE_INDEX
// RUN: %{dxil}
#ifdef ONE_INDEX
// ONE_INDEX: errors.hlsl:[[@LINE+1]]:{{.*}} error: a primitive's indices must be written all at once
MESH void main(out indices uint3 i[1]) { SetMeshOutputCounts(0, 1); i[0].x = 1; }
#endif

// REDEFINE: %{case} = LINES
// RUN: %{both}
#ifdef LINES
// LINES: errors.hlsl:[[@LINE+1]]:{{.*}} error: a primitive of this topology has 3 indices
MESH void main(out indices uint2 i[1]) {}
#endif

// REDEFINE: %{case} = LENGTHS
// RUN: %{both}
#ifdef LENGTHS
// LENGTHS: errors.hlsl:[[@LINE+1]]:{{.*}} error: this must have the length 2, as 'i' has
MESH void main(out indices uint3 i[2], out primitives uint p[3] : P) {}
#endif

// REDEFINE: %{profile} = as_6_5
// REDEFINE: %{case} = PLAIN_PAYLOAD
// RUN: %{both}
#ifdef PLAIN_PAYLOAD
// PLAIN_PAYLOAD: errors.hlsl:[[@LINE+1]]:{{.*}} error: a payload must be a struct without resources
[numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, 5); }
#endif

// RUN: not test -e %t.out
