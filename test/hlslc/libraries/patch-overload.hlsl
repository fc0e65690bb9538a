// An overload of a patch constant function is an export like any other.
// RUN: hlslc -T lib_6_6 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: %if dxv %{ dxv %t.dxo %}
// CHECK: define {{.*}}float @"\01?factors@@YAMM@Z"(float
struct Point { float4 position : POSITION; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Factors factors() { return (Factors)2; }
export float factors(float x) { return x * 2; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point hull(InputPatch<Point, 3> points, uint i : SV_OutputControlPointID) { return points[i]; }
