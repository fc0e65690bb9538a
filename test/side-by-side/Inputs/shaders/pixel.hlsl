#include "fault.hlsli"
Texture2D<float4> Picture : register(t0);
SamplerState Smooth : register(s1);
struct Pixel { float4 colour : SV_Target0; uint tag : SV_Target2; float depth : SV_Depth; };

Pixel main(float4 at : SV_Position, float2 uv : UV, float2 more : MORE, uint tag : TAG,
           bool front : SV_IsFrontFace) {
  Pixel p;
  p.colour = PICK(1, Picture.Sample(Smooth, uv), Picture.SampleLevel(Smooth, uv, 0));
  p.colour.w = PICK(2, ddx(more.y), ddy(more.y));
  p.tag = tag + PICK(3, front, true);
  p.depth = at.z * PICK(4, 1, 0.5);
  if (PICK(5, at.x < 1 && at.y < 1, false))
    discard;
  return p;
}
