// Functions of whole vectors, and of truth values.
// RUN: hlsl-values %s %routes
void test(uint thread) {
  float3 a = IN(float3(2, 3, 6)), up = IN(float3(0, 1, 0));
  SHOW(dot(a, float3(1, -2, 3))); // = float 14
  SHOW(dot(IN(int4(1, -2, 3, 4)), int4(5, 6, 7, 8))); // = int 46
  SHOW(dot(a, 1)); // = float 11
  SHOW(cross(a, up)); // = -6 0 2
  SHOW(length(a)); // = ~7
  SHOW(length(-a.x)); // = 2
  SHOW(distance(a.xy, float2(5, 7))); // = ~5
  SHOW(normalize(a)); // = ~0.285714 ~0.428571 ~0.857143
  SHOW(reflect(a, up)); // = 2 -3 6
  SHOW(refract(IN(float3(0.6, -0.8, 0)), up, 0.5)); // = ~0.3 ~-0.953939 0
  SHOW(refract(IN(float3(0.8, -0.6, 0)), up, 2)); // = 0 0 0
  SHOW(faceforward(a, up, up)); // = -2 -3 -6
  SHOW(faceforward(a, -up, up)); // = 2 3 6
  SHOW(dst(float4(a, 1), float4(5, 6, 7, 8))); // = 1 18 6 8
  SHOW(lit(a.x, a.y, 2)); // = 1 2 ~9 1
  SHOW(lit(-a.x, a.y, 2)); // = 1 0 0 1

  SHOW(bool4(all(a), all(up), any(up), any(up.xz))); // = 1 0 1 0
  SHOW(bool2(all(IN(int2x2(1, 2, 3, 0))), any(IN(int2x2(0, 0, 3, 0))))); // = 0 1
  SHOW(and(a > 2, up == 0)); // = bool3 0 0 1
  SHOW(or(a > 3, up)); // = bool3 0 1 1
  SHOW(select(a > 2, a, -1)); // = float3 -1 3 6
  SHOW(select(a.x > 2, a, up)); // = float3 0 1 0
  SHOW((int3)(a > 2)); // = 0 1 1
  SHOW((a > 2) * 2.5f); // = 0 2.5 2.5
  SHOW((uint3)!up); // = 1 0 1
  SHOW(dot(a > 2, a)); // = 9
}
