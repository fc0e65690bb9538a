// Casts that are assigned to, global resources as `inout`, static templates, a function with an
// intrinsic's name, and the built-in headers.
// RUN: hlsl-values %s %routes
#include <type_traits>
#include <vector_utils>
struct Three { uint3 v; };
struct Four { uint2 a; uint b[2]; };
RWStructuredBuffer<Four> Fours : register(u1);
ByteAddressBuffer Bytes : register(t0);
SamplerState Unused : register(s);
uint second(inout ByteAddressBuffer buffer) { return buffer.Load(4); }
namespace outer {
struct Number { int value; };
struct Maker { template <typename T> static T twice(Number n); };
template <typename T> T Maker::twice(outer::Number n) { return n.value * 2; }
}
float3 lit(float3 a, float3 b, uint i) { return a + b * i; }
void test(uint thread) {
  float four[4] = {1, 2, 3, 4};
  float two[2] = {IN(8), 9};
  (float[2])four = two;
  SHOW((float4)four); // = 8 9 3 4
  Three three = {IN(70), 71, 72};
  (Three)Fours[1] = three;
  SHOW((uint4)Fours[1]); // = 70 71 72 28
  SHOW(second(Bytes)); // = 4
  outer::Number number = {IN(21)};
  SHOW(outer::Maker::twice<float>(number)); // = float 42
  SHOW(lit(IN(float3(1, 2, 3)), float3(10, 20, 30), 2u)); // = float3 21 42 63
  int rounds = 0;
  [unroll(1.5)] for (int i = 0; i < 3; i++)
    rounds++;
  SHOW(rounds); // = 3
  SHOW((hlsl::slice<1, 2>(IN(int4(5, 6, 7, 8))))); // = int2 6 7
  SHOW(hlsl::slice<3>(IN(int4(5, 6, 7, 8)))); // = int3 5 6 7
  SHOW(bool3(hlsl::is_vector<float2>::value, hlsl::is_vector<float>::value, hlsl::is_signed<uint>::value)); // = 1 0 0
  SHOW(bool2(hlsl::is_arithmetic<int2>::value, hlsl::is_arithmetic_vector<int2>::value)); // = 0 1
}
