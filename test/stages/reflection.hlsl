// Each entry point of a library is reflected with its own signatures and properties, on both targets.
// A hull shader uses what its patch constant function does.
// RUN: hlslc -T lib_6_5 %s -Fo %t.dxo --reflect %t.dxil.json
// RUN: FileCheck %s -DSTREAMS=1 < %t.dxil.json
// RUN: hlslc -T lib_6_5 -spirv -fspv-target-env=vulkan1.3 %s -Fo %t.spv --reflect %t.spirv.json
// RUN: FileCheck %s -DSTREAMS=2 --check-prefixes CHECK,SECOND < %t.spirv.json

struct V { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
Buffer<float> Levels;

// CHECK:      "name": "gs", "stage": "geometry", "inputPrimitive": "lineadj", "outputTopology": "point",
// CHECK-SAME: "inputVertices": 4, "maxVertices": 5, "instances": 3, "streams": [[STREAMS]],
// CHECK-NEXT: "inputs": [{"semantic": "SV_Position", {{[^]]*}}}, {"semantic": "SV_PrimitiveID",
// CHECK-NEXT: "outputs": [{"semantic": "SV_Position", {{[^}]*}} "stream": 0}
// SECOND-SAME: {"semantic": "KEPT", {{.*}} "stream": 1}]},
[shader("geometry")] [maxvertexcount(5)] [instance(3)]
#ifdef __spirv__
void gs(lineadj V v[4], uint id : SV_PrimitiveID, inout PointStream<V> a, inout PointStream<uint> b : KEPT) {
  b.Append(id);
#else // In DXIL a library has only one stream.
void gs(lineadj V v[4], uint id : SV_PrimitiveID, inout PointStream<V> a) {
#endif
  a.Append(v[3]);
}

// CHECK-NEXT: "name": "hs", "stage": "hull", "domain": "isoline", "partitioning": "fractional_even",
// CHECK-SAME: "outputTopology": "line", "inputVertices": 6, "outputControlPoints": 2, "maxTessFactor": 7.5,
// CHECK:      "patchConstants": [{"semantic": "SV_TessFactor", "index": 0, "rows": 2, "type": "f32", "lanes": 1}]},
Factors factors() { return (Factors)Levels[0]; }

[shader("hull")] [domain("isoline")] [partitioning("fractional_even")] [outputtopology("line")]
[outputcontrolpoints(2)] [maxtessfactor(7.5)] [patchconstantfunc("factors")]
V hs(InputPatch<V, 6> p, uint i : SV_OutputControlPointID) { return p[i]; }

// CHECK-NEXT: "name": "ms", "stage": "mesh", "threads": [2, 1, 1], "outputTopology": "line",
// CHECK-SAME: "maxVertices": 2, "maxPrimitives": 1,
// CHECK:      "primitives": [{"semantic": "ID", "index": 0, "rows": 1, "type": "u32", "lanes": 1}]}
[shader("mesh")] [numthreads(2, 1, 1)] [outputtopology("line")]
void ms(uint t : SV_GroupIndex, out vertices V v[2], out indices uint2 ends[1], out primitives uint id[1] : ID) {
  SetMeshOutputCounts(2, 1);
  v[t] = (V)t;
  ends[0] = uint2(0, 1);
  id[0] = 4;
}

// CHECK: "uses": {"gs": ["unused"], "hs": ["read"], "ms": ["unused"]}
