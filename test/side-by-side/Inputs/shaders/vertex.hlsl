#include "fault.hlsli"
cbuffer Constants : register(b0) { float4x4 transform; };
struct Vertex { float4 position : SV_Position; float2 uv[2] : UV; uint tag : TAG; };

Vertex main(float3 position : POSITION, float2 uv : UV, uint tag : TAG, uint copy : SV_InstanceID) {
  Vertex v;
  // Every vertex is outside the view, and must be compared all the same.
  v.position = PICK(1, mul(transform, float4(position, 1)), mul(float4(position, 1), transform));
  v.position.w = -1;
  v.uv[0] = uv;
  v.uv[1] = PICK(2, uv, uv.yx);
  v.tag = tag + PICK(3, copy, 0);
  return v;
}
