// The operators and casts of matrices that clang lacks.
// RUN: hlsl-values %s %routes
struct Pair { float2x2 m; int n; };
void test(uint thread) {
  float2x2 a = IN(float2x2(1, 2, 3, 4)), b = IN(float2x2(4, 2, 2, -8));
  int2x2 i = IN(int2x2(7, -7, 12, 0));
  SHOW(a / b); // = float2x2 0.25 1 1.5 -0.5
  SHOW(a / 2); // = 0.5 1 1.5 2
  SHOW(8 / b); // = 2 4 4 -1
  SHOW(i % 4); // = int2x2 3 -3 0 0
  SHOW(a % b); // = 1 0 1 4
  SHOW(-a); // = float2x2 -1 -2 -3 -4
  SHOW(+a); // = 1 2 3 4
  SHOW(a < b); // = bool2x2 1 0 0 0
  SHOW(a >= 3); // = bool2x2 0 0 1 1
  SHOW(a == b); // = 0 1 0 0
  SHOW(any(a != a)); // = 0
  SHOW(!i); // = bool2x2 0 0 0 1
  SHOW(~i); // = -8 6 -13 -1
  SHOW(i & 6); // = 6 0 4 0
  SHOW((i | 1) ^ i); // = 0 0 1 1
  SHOW(i << 1); // = 14 -14 24 0
  SHOW(i >> 1); // = 3 -4 6 0
  SHOW(a + i); // = float2x2 8 -5 15 4
  SHOW(i * 0.5f); // = float2x2 3.5 -3.5 6 0
  SHOW(select(a < b, a, b)); // = 1 2 2 -8
  SHOW((float4)a); // = 1 2 3 4
  SHOW((float2x2)float4(a[1], a[0])); // = 3 4 1 2
  SHOW(float4(a)); // = 1 2 3 4
  SHOW((float)b); // = 4
  SHOW((float3)IN(float1x3(1, 2, 3))); // = 1 2 3
  Pair pair = (Pair)0;
  SHOW(pair.m); // = 0 0 0 0
  a *= b;
  SHOW(a); // = 4 4 6 -32
  a /= b;
  SHOW(a); // = 1 2 3 4
  i %= 5;
  SHOW(i); // = 2 -2 2 0
}
