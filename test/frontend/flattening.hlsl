// Casts and initializer lists take values apart into scalars, and convert each.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s dxil --dxc %}
struct Mixed { int a; float2 b; uint c; };
struct Nested { Mixed mixed; float tail[2]; };
struct Triple { float a, b, c; };
float digits(float d[3]) { return d[0] * 100 + d[1] * 10 + d[2]; }
void test(uint thread) {
  Mixed mixed = (Mixed)float4(IN(-1.5f), 2.5, 3.5, 4.5);
  SHOW(float4(mixed.a, mixed.b, mixed.c)); // = -1 2.5 3.5 4
  SHOW((int4)mixed); // = int4 -1 2 3 4
  Nested filled = (Nested)IN(2.5f);
  SHOW(float3(filled.mixed.a, filled.mixed.b.y, filled.tail[1])); // = 2 2.5 2.5
  Nested listed = {mixed, int2(IN(8), 9)};
  SHOW(float3(listed.mixed.c, listed.tail[0], listed.tail[1])); // = 4 8 9
  Triple front = (Triple)listed;
  SHOW(float3(front.a, front.b, front.c)); // = -1 2.5 3.5
  int2 counted[] = {1, {2, 3}, float3(IN(4.5f), 5.5, 6.5)};
  SHOW(int3(sizeof(counted), counted[1])); // = 24 3 4
  float2x2 by_rows = {IN(1), int2(2, 3), 4};
  SHOW(by_rows[1]); // = float2 3 4
  Triple triple = {IN(1), 2, 3};
  SHOW(digits((float[3])triple)); // = 123
}
