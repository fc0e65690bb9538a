// Matrices as values: construction, products, element-wise functions and swizzles.
// RUN: hlsl-values %s %routes
// RUN: hlsl-values %s spirv -- -Zpr -Od
struct Holder { float2x2 m; float _m; };
static int Calls;
int next() { return Calls++; }
void test(uint thread) {
  float2x3 a = IN(float2x3(1, 2, 3, 4, 5, 6));
  float3x2 b = {a[1], a[0]};
  SHOW(a[1]); // = float3 4 5 6
  SHOW(b); // = float3x2 4 5 6 1 2 3
  float flat[7] = {a, 7};
  SHOW(float3(flat[1], flat[3], flat[6])); // = 2 4 7
  SHOW(float4((float2x2)a)); // = 1 2 4 5
  SHOW(transpose(a)); // = float3x2 1 4 2 5 3 6
  SHOW(mul(a, b)); // = float2x2 22 16 58 43
  SHOW(mul(a, float3(1, 0, -1))); // = float2 -2 -2
  SHOW(mul(float2(1, 10), a)); // = float3 41 52 63
  SHOW(mul(2, a)); // = 2 4 6 8 10 12
  SHOW(mul(a[0], a[1])); // = float 32
  SHOW(mul(IN(int2x2(1, 2, 3, 4)), int2(1, -1))); // = int2 -1 -1
  SHOW(determinant(IN(float2x2(1, 2, 3, 4)))); // = -2
  SHOW(determinant(float3x3(a[0], a[1], 7, 8, 10))); // = -3
  SHOW(determinant(IN(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)))); // = 30
  SHOW(clamp(a, 2, 5)); // = float2x3 2 2 3 4 5 5
  SHOW(a * a - a + 1); // = 1 3 7 13 21 31
  SHOW((float2x2)a); // = 1 2 4 5
  SHOW((float2x2)b); // = 4 5 6 1
  SHOW((float1x2)a); // = 1 2
  SHOW((int2x3)(a * 0.5)); // = 0 1 1 2 2 3
  SHOW(a[IN(1)][IN(2)]); // = 6
  SHOW(a[IN(1)].zx); // = 6 4
  SHOW(a[1].y); // = float 5
  SHOW(a[1].zx); // = 6 4
  SHOW(a[0].zzyx); // = 3 3 2 1
  SHOW(a[1].zyx.xy); // = 6 5
  SHOW(transpose(a)[2].y); // = 6
  b[2].y += 10;
  SHOW(b[2]); // = 2 13

  SHOW(a._m12); // = float 6
  SHOW(a._12); // = float 2
  SHOW(a._m00_m11_m02); // = float3 1 5 3
  SHOW(transpose(a)._31_12.yx); // = 4 3
  a._11_23 = float2(-1, -6);
  a._m01_m10 += 10;
  a._13 *= 2;
  SHOW(a); // = -1 12 6 14 5 -6
  a._11_12 = a._12_11;
  SHOW(a[0]); // = 12 -1 6
  a[1].zx = float2(7, 8);
  a[IN(0)] = 0;
  SHOW(a); // = 0 0 0 8 5 7
  Holder list[2] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  list[next()].m._m00_m11 = 0;
  SHOW(list[0].m); // = 0 2 3 0
  SHOW(list[next()].m._21_12); // = 8 7
  SHOW(Calls); // = 2
}
