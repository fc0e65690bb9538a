// Adds up the light that falls on points of a surface. Each group handles one layer of lights.
struct Light {
  float3 position;
  float intensity;
  float3 colour;
  uint layer;
};

struct Surfel {
  float4 position;
  float4 normal;
};

cbuffer Scene : register(b0) {
  uint light_count;
  float3 ambient;
  Light lights[4];
};

StructuredBuffer<Surfel> Surfels : register(t1);
RWBuffer<float4> Layers[2] : register(u2);

float3 irradiance(uint light, Surfel surfel) {
  float3 towards = lights[light].position - surfel.position.xyz;
  float facing = saturate(dot(surfel.normal.xyz, normalize(towards)));
  return lights[light].colour * lights[light].intensity * facing / dot(towards, towards);
}

[numthreads(4, 1, 1)]
void main(uint3 group : SV_GroupID, uint index : SV_GroupIndex) {
  Surfel surfel = Surfels[index];
  float3 total = ambient;
  for (uint i = 0; i < light_count; i++)
    if (lights[i].layer == group.x)
      total += irradiance(i, surfel);
  Layers[group.x][index] = float4(total, 1);
}
