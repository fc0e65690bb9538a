// The functions of numbers that work element by element, at their edges.
// RUN: hlsl-values %s %routes
void test(uint thread) {
  float inf = asfloat(IN(0x7F800000u)), nan = asfloat(IN(0x7FC00000u));
  float4 ties = IN(float4(-2.5, -0.5, 1.5, 2.5));
  SHOW(round(ties)); // = float4 -2 0 2 2
  SHOW(floor(ties)); // = -3 -1 1 2
  SHOW(ceil(ties)); // = -2 0 2 3
  SHOW(trunc(ties)); // = -2 0 1 2
  SHOW(frac(IN(float3(-1.25, 3, 0.75)))); // = 0.75 0 0.75
  SHOW(abs(ties)); // = 2.5 0.5 1.5 2.5
  SHOW(abs(IN(int3(-3, 0x80000000, 4)))); // = int3 3 -2147483648 4
  SHOW(abs(IN(-2.5L))); // = double 2.5
  SHOW(sign(IN(float3(-3, 0, 0.1)))); // = int3 -1 0 1
  SHOW(sign(IN(int3(-3, 0, 9)))); // = int3 -1 0 1
  SHOW(saturate(float4(ties.xz, 0.25, inf))); // = 0 1 0.25 1
  SHOW(isinf(float4(inf, -inf, nan, 1))); // = bool4 1 1 0 0
  SHOW(isnan(float3(inf, nan, 1))); // = bool3 0 1 0
  SHOW(isnan(nan)); // = bool 1
  SHOW(isfinite(float3(inf, nan, 1))); // = bool3 0 0 1
  SHOW(min(ties, 0)); // = -2.5 -0.5 0 0
  SHOW(max(IN(0xFFFFFFFFu), 1u)); // = uint 0xFFFFFFFF
  SHOW(max(IN(-1), 1)); // = int 1
  SHOW(min(IN((int64_t)-5000000000ll), 1)); // = int64_t -5000000000
  SHOW(clamp(IN(int3(-9, 2, 9)), -1, 3)); // = int3 -1 2 3
  SHOW(clamp(IN(0x80000000u), 1u, 3u)); // = uint 3
  SHOW(fmod(IN(float4(5.5, -5.5, 5.5, -5.5)), float4(2, 2, -2, -2))); // spirv= 1.5 -1.5 1.5 -1.5 dxil= 1.5 -1.5 1.5 -1.5
  SHOW(ties % 2); // = -0.5 -0.5 1.5 0.5
  SHOW(step(1.5, ties)); // = 0 0 1 1
  SHOW(lerp(2, 6, ties)); // = -8 0 8 12
  SHOW(smoothstep(1, 2, ties)); // = 0 0 0.5 1
  SHOW(mad(IN(int2(-3, 4)), 5, 1)); // = int2 -14 21
  SHOW(mad(ties.x, 2, 1)); // = float -4
  SHOW(fma(IN(1.5L), 2.0L, 0.25L)); // = double 3.25
  SHOW(rcp(IN(float2(4, -0.5)))); // = 0.25 -2
  SHOW(ldexp(ties.z, IN(float2(3, -1)))); // = ~12 ~0.75

  float x = IN(0.5f);
  SHOW(float3(sin(x), cos(x), tan(x))); // = ~0.479426 ~0.877583 ~0.546302
  SHOW(float3(asin(x), acos(x), atan(x))); // = ~0.523599 ~1.047198 ~0.463648
  SHOW(float3(sinh(x), cosh(x), tanh(x))); // = ~0.521095 ~1.127626 ~0.462117
  SHOW(atan2(IN(float4(1, 1, -1, 0)), IN(float4(0, -1, -1, -1)))); // = ~1.570796 ~2.356194 ~-2.356194 ~3.141593
  SHOW(float3(exp(x), exp2(x), pow(9, x))); // = ~1.648721 ~1.414214 ~3
  SHOW(float3(log(x), log2(x), log10(x))); // = ~-0.693147 ~-1 ~-0.30103
  SHOW(float2(sqrt(x), rsqrt(x))); // = ~0.707107 ~1.414214
  SHOW(float2(degrees(x), radians(x))); // = ~28.64789 ~0.00872665
  SHOW(pow(ties.x, 2)); // = ~6.25

  float2 first, second;
  sincos(float2(x, 0), first, second);
  SHOW(float4(first, second)); // = ~0.479426 ~0 ~0.877583 ~1
  SHOW(modf(ties.xw, first)); // = -0.5 0.5
  SHOW(first); // = -2 2
  SHOW(frexp(IN(float2(12, 0)), first)); // = 0.75 0
  SHOW(first); // = 4 0
}
