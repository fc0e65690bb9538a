#include "fault.hlsli"
struct Payload { float2 sum; uint depth; };
struct Ball { float3 normal; };
RaytracingAccelerationStructure Scene : register(t0);
RWStructuredBuffer<float2> Sums : register(u1);

[shader("raygeneration")] void generate() {
  uint2 at = DispatchRaysIndex().xy;
  RayDesc ray = { float3(at, 0), 0, float3(0, 0, 1), PICK(1, 10, 11) };
  Payload p = { float2(0, 1), 2 };
  TraceRay(Scene, 0, 0xFF, 0, 1, 0, ray, p);
  Sums[4 * at.y + at.x] = p.sum;
}

[shader("closesthit")] void shade(inout Payload p, Ball ball) {
  CallShader(1, p);
  p.sum += PICK(2, ball.normal.xy, ball.normal.xz) * ObjectToWorld3x4()[1][3];
}

[shader("anyhit")] void sift(inout Payload p, Ball ball) {
  p.depth++;
  if (RayTCurrent() > PICK(3, 0.5, 0.7))
    IgnoreHit();
}

[shader("intersection")] void meet() {
  Ball ball = { ObjectRayOrigin() };
  if (!ReportHit(RayTMin(), 3, ball)) {
    ball.normal = PICK(4, ObjectRayDirection(), WorldRayDirection());
    ReportHit(RayTCurrent(), 4, ball);
  }
}
