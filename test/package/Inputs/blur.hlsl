#include "weights.hlsli"

cbuffer Settings : register(b0) { float strength; };
Texture2D<float4> Source : register(t1);
RWTexture2D<float4> Target : register(u2);

[numthreads(8, 8, 1)]
void main(uint2 at : SV_DispatchThreadID) {
  float4 sum = 0;
  for (uint i = 0; i < 3; i++)
    sum += weights[i] * Source[at + uint2(i, 0)];
  Target[at] = lerp(Source[at + uint2(1, 0)], sum, strength);
}
