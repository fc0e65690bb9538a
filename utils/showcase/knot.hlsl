// A glazed knot above a tiled floor, with soft shadows.
cbuffer Frame : register(b0) {
  row_major float4x4 world_to_clip;
  float3 eye;
  uint bead_count;
  float3 sun;
};

Texture2DArray<float4> Materials : register(t1); // colour and gloss
SamplerState Trilinear : register(s2);
StructuredBuffer<float4> Beads : register(t3); // spheres that stand in for the knot's shape

struct Vertex {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float3 uv : TEXCOORD;
};

struct Varyings {
  float4 clip : SV_Position;
  centroid float3 position : POSITION;
  centroid float3 normal : NORMAL;
  float2 uv : TEXCOORD;
  nointerpolation uint material : MATERIAL;
};

Varyings vs(Vertex vertex) {
  Varyings result;
  result.clip = mul(world_to_clip, float4(vertex.position, 1));
  result.position = vertex.position;
  result.normal = vertex.normal;
  result.uv = vertex.uv.xy;
  result.material = vertex.uv.z;
  return result;
}

// How much of the sun, and of the sky, a point sees.
float2 visibility(float3 position, float3 normal) {
  float sunlit = 1, hidden = 0;
  for (uint i = 0; i < bead_count; i++) {
    float3 towards = Beads[i].xyz - position;
    float radius = Beads[i].w, range = length(towards), along = max(dot(towards, sun), 0);
    float gap = length(towards - along * sun) - radius, blur = 0.04 + 0.07 * along;
    float shadow = (1 - smoothstep(-blur, blur, gap)) * smoothstep(radius, 2 * radius, along);
    sunlit = min(sunlit, 1 - shadow);
    hidden += saturate(dot(normal, towards) / range) * radius * radius / (range * range);
  }
  return float2(sunlit, exp(-0.3 * hidden));
}

float4 ps(Varyings input) : SV_Target {
  float4 material = Materials.Sample(Trilinear, float3(input.uv, input.material));
  float3 normal = normalize(input.normal), view = normalize(eye - input.position);
  float2 visible = visibility(input.position, normal);

  float3 sunlight = float3(2.3, 2.0, 1.6) * visible.x * saturate(dot(normal, sun));
  float3 sky = lerp(float3(0.2, 0.17, 0.15), float3(0.36, 0.46, 0.66), normal.y / 2 + 0.5);
  float highlight = pow(saturate(dot(normal, normalize(view + sun))), 90);
  float fresnel = pow(1 - saturate(dot(normal, view)), 4);
  float3 colour = material.rgb * (sunlight + sky * visible.y) +
                  material.a * (1.5 * highlight * sunlight + fresnel * sky * visible.y);

  float haze = smoothstep(2.5, 12, length(input.position.xz));
  colour = lerp(colour, float3(0.012, 0.016, 0.028), haze);
  return float4(pow(1 - exp(-colour), 1 / 2.2), 1);
}
