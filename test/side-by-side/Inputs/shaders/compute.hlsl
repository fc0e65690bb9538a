#include "fault.hlsli"
struct Item { float weight; uint next; };
cbuffer Constants : register(b0) { float gain; uint count; };
StructuredBuffer<Item> Items : register(t1);
Texture2D<float4> Pictures[] : register(t0, space1);
Texture2D<float> Depths : register(t2);
Texture2DMS<float4> Samples : register(t3);
SamplerState Smooth : register(s4);
SamplerComparisonState Nearer : register(s5);
RWStructuredBuffer<Item> Results : register(u6);
RWTexture2D<float4> Canvas : register(u7);
AppendStructuredBuffer<uint> Chosen : register(u8);

[numthreads(4, 4, 1)] void main(uint2 id : SV_DispatchThreadID) {
  uint n = id.y * 16 + id.x;
  float2 uv = (id + 0.3) / 16;
  float sum = 0;
  for (uint i = 0; i < PICK(1, count, min(count, 2)); i++)
    sum += Items[Items[n].next + i].weight * gain;
  Results[n].weight = sum * PICK(2, 1, 1.001);
  if (PICK(3, true, n != 37))
    Results[n].next = n;
  float4 colour = Pictures[PICK(4, count, 0)].SampleLevel(Smooth, uv, PICK(5, 2, 3));
  colour.x += Depths.SampleCmpLevelZero(Nearer, uv, PICK(6, 0.5, 0.6));
  Canvas[id] = colour + Samples.Load(id, PICK(7, 1, 2));
  if (PICK(8, n == 0, false))
    Chosen.Append(5);
}
