#include "fault.hlsli"
struct Point { float4 position : SV_Position; float2 uv : UV; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; uint tag : TAG; };
struct Face { uint tag : TAG; };
struct Task { float scale; uint tags[40]; };
groupshared Task task;

[maxvertexcount(6)] [instance(2)]
void gs(triangle Point corners[3], uint copy : SV_GSInstanceID, inout LineStream<Point> lines) {
  for (uint i = 0; i < 6; i++) {
    Point p = corners[(i + PICK(1, copy, 0)) % 3];
    lines.Append(p);
    if (i == PICK(2, 2, 3))
      lines.RestartStrip();
  }
}

Constants constants(const OutputPatch<Point, 3> points, uint patch : SV_PrimitiveID) {
  Constants c = { { 1, 2, points[PICK(3, 2, 1)].uv.x }, 4, patch };
  return c;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point hs(InputPatch<Point, 4> given, uint id : SV_OutputControlPointID) { return given[id + 1]; }

[domain("tri")]
Point ds(Constants c, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> points) {
  Point p = { points[2].position * at.z, points[0].uv * c.edges[PICK(4, 1, 2)] + c.tag };
  return p;
}

[numthreads(40, 1, 1)]
void as(uint thread : SV_GroupIndex, uint group : SV_GroupID) {
  task.tags[thread] = thread + PICK(5, 0, thread == 39);
  task.scale = group;
  GroupMemoryBarrierWithGroupSync();
  DispatchMesh(group, 2, 1, task);
}

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void ms(uint thread : SV_GroupIndex, in payload Task given, out vertices Point points[3],
        out indices uint3 triangles[1], out primitives Face faces[1]) {
  SetMeshOutputCounts(3, 1);
  points[thread].position = given.scale * thread;
  points[thread].uv = thread;
  triangles[0] = uint3(0, 1, 2);
  faces[0].tag = given.tags[PICK(6, 30, 31)];
}

RaytracingAccelerationStructure Scene : register(t0);
StructuredBuffer<float4> Rays : register(t1);
RWStructuredBuffer<float> Distances : register(u2);

[numthreads(8, 1, 1)]
void query(uint id : SV_DispatchThreadID) {
  RayDesc ray = { Rays[2 * id].xyz, 0, Rays[2 * id + 1].xyz, 100 };
  RayQuery<RAY_FLAG_NONE> q;
  q.TraceRayInline(Scene, 0, 0xFF, ray);
  while (q.Proceed())
    if (q.CandidateType() == PICK(7, CANDIDATE_NON_OPAQUE_TRIANGLE, 5))
      q.CommitNonOpaqueTriangleHit();
  Distances[id] = q.CommittedRayT();
}

#if __SHADER_TARGET_MINOR >= 6
[numthreads(8, 1, 1)]
void heap(uint id : SV_DispatchThreadID) {
  Texture2D<float> image = ResourceDescriptorHeap[PICK(8, 1, 2)];
  RWByteAddressBuffer results = ResourceDescriptorHeap[4];
  results.Store(4 * id, asuint(image[uint2(id, 0)]));
}
#endif
