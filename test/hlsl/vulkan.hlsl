// Push constants, specialization constants and the other [[vk::...]] attributes.
// RUN: hlsl-values %s spirv
struct Pushed { float a; float3 b; row_major float2x2 m; float c[2]; };
[[vk::push_constant]] Pushed Push; // 40 bytes
[[vk::constant_id(1)]] const int Given = 3; // constant 1 is Int32 -7
[[vk::constant_id(2)]] const float Kept = 2.5;
[[vk::constant_id(3)]] const bool Flag = false; // constant 3 is Bool 1
struct Spread { float a; [[vk::offset(20)]] float b; float2 c; };
StructuredBuffer<Spread> Spreads : register(t0); // floats
cbuffer Constants : register(b1) { // floats
  float first;
  [[vk::offset(40)]] float second;
  float third;
  Spread inner;
};
void test(uint thread) {
  SHOW(Push.b); // = 4 8 12
  SHOW(Push.m); // = 16 20 24 28
  SHOW(Push.c[IN(1)]); // = 36
  SHOW(Given * 2); // = -14
  SHOW(Kept); // = 2.5
  SHOW(Flag); // = 1
  SHOW(float3(Spreads[1].a, Spreads[1].b, Spreads[1].c.x)); // = 32 52 56
  SHOW(float3(second, third, inner.b)); // = 40 44 68
}
