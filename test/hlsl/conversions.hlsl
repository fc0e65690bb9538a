// The type that DXC's overloads and implicit conversions give a call or an expression.
// RUN: hlsl-values %s %routes
enum Mode { Off, On = 5 };
float widen(float3 v) { return v.x + v.y + v.z; }
void give(out float value) { value = 2.75; }
void test(uint thread) {
  int i = IN(-3);
  uint u = IN(7u);
  float f = IN(1.5f);
  float4 v = IN(float4(1, 2, 3, 4));
  SHOW(max(i, f)); // = float 1.5
  SHOW(max(i, u)); // = uint 4294967293
  SHOW(max(u, 0)); // = uint 7
  SHOW(max(i, 0.5)); // = float 0.5
  SHOW(min(f, 1)); // = float 1
  SHOW(max(f, IN(2.0L))); // = double 2
  SHOW(min(v, v.wz)); // = float2 1 2
  SHOW(clamp(v, 2, f * 2)); // = float4 2 2 3 3
  SHOW(lerp(0, 10, f)); // = float 15
  SHOW(sqrt(u + 9)); // = float 4
  SHOW(floor(i)); // = float -3
  SHOW(pow(2, u)); // = float ~128
  SHOW(abs(u)); // = uint 7
  SHOW(saturate(i)); // = float 0
  SHOW(dot(v, v.xy)); // = float 5
  SHOW(dot(int2(i, 1), v.xy)); // = float -1
  SHOW(cross(v, v.zyx)); // = float3 -4 8 -4
  SHOW(max(On, i)); // = 5
  SHOW(i < On); // = 1
  SHOW(countbits(i)); // = 31
  SHOW(asuint(1)); // = uint 1
  SHOW(asuint(1.0)); // = uint 0x3F800000
  SHOW(widen(f)); // = 4.5
  SHOW(widen(v)); // = 6
  SHOW(v.xy * i); // = float2 -3 -6
  SHOW(int2(i, 4) * f); // = float2 -4.5 6
  SHOW(uint2(u, 1) * 0.5); // = float2 3.5 0.5
  SHOW(int2(i, 4) / u); // = uint2 613566756 0
  SHOW(v + v.xy); // = float2 2 4
  SHOW(i / 2); // = -1
  SHOW(i % 2); // = -1
  SHOW(i >> 1); // = -2
  SHOW(u / 2.0); // = float 3.5
  SHOW(f.xxx); // = float3 1.5 1.5 1.5
  SHOW((int)-f); // = -1
  SHOW((bool)(f - 1)); // = 1
  SHOW(u > 1 ? v.xy : 0); // = float2 1 2
  SHOW(u > 9 ? i : f); // = float 1.5
  SHOW(IN(1.0L) * 0.1); // = double 0.1
  SHOW(IN(1.0L) * -(1 / 3.0)); // = double -0.3333333333333333
  SHOW(IN(1.0L) * 0.1f); // = double 0.10000000149011612
  SHOW((uint64_t)u + (1 << 40)); // = 0x10000000007
  bool2 both = v.xy > 0;
  SHOW((int)((u > 1) + (f > 1) + (i < 0))); // = 3
  SHOW((float2)(both + both)); // = 2 2
  SHOW((int2)-both); // = -1 -1
  SHOW(both.x + both.y ? f : 0); // = 1.5
  int2 whole = int2(i, 4);
  whole *= f;
  SHOW(whole); // = -4 6
  whole.yx /= 0.5;
  SHOW(whole); // = -8 12
  i *= f;
  SHOW(i); // = -4
  give(i);
  SHOW(i); // = 2
  give(v.z);
  SHOW(v); // = 1 2 2.75 4
  modf(f, i);
  SHOW(i); // = 1
}
