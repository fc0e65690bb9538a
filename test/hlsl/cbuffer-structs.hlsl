// Structs and arrays are copied and passed out of cbuffers, and their methods are called.
// Every word holds its own offset.
// RUN: hlsl-values %s %routes --tag dx -- -fvk-use-dx-layout
// RUN: hlsl-values %s spirv --tag vk -- -Od
struct Light {
  float3 place;
  float power;
  float3 color, direction;
  float2 cone[2];
  float twice() { return 2 * power; }
  float lane(uint i) { return cone[i].y; }
  float lane(uint i, uint j) { return cone[i][j]; }
};
struct Base { float2 first; };
struct Derived : Base { float second; row_major float2x3 turn; };
struct Nested { float a; Derived inner[2]; float z; };
cbuffer Scene : register(b0) { // floats
  float lead;
  Light lights[2];
  Light one;
  float3 corners[2];
  float tail;
  Nested nested;
};
struct Flags { bool off; uint low : 3; uint high : 29; bool2 pair; };
struct Nothing {};
namespace space {
cbuffer Words : register(b1) { Flags flags; Nothing nothing; Flags unused; uint last; }
uint high_bits() { Flags copy = flags; return copy.high; }
}
cbuffer Placed : register(b2) { // floats
  float after : packoffset(c2.w);
  float3 pairs[2] : packoffset(c0);
  Base base : packoffset(c3);
};
ConstantBuffer<Light> Single : register(b3); // floats
StructuredBuffer<Light> Listed : register(t4); // floats

float3 aim(Light light) { return light.direction; }
float pick(Light all[2], uint i) { return all[i].color.y; }
float3 corner(float3 all[2], uint i) { return all[i]; }
float of_constant(const Light light) { return light.twice() + light.lane(0); }

void test(uint thread) {
  Light copy = lights[IN(1)];
  SHOW(float4(copy.place.z, copy.power, copy.color.x, copy.cone[1].y)); // = 104 108 112 164
  SHOW(aim(lights[IN(0)])); // = 48 52 56
  SHOW(float3(one.twice(), lights[IN(1)].twice(), one.lane(IN(1)))); // = 376 216 244
  SHOW(pick(lights, IN(1))); // = 116
  SHOW(float4(corner(corners, IN(1)), tail)); // dx= 272 276 280 284 vk= 272 276 280 288
  if (IN(1))
    copy = one;
  SHOW(copy.power); // = 188
  Nested n = nested;
  SHOW(float3(n.inner[1].first.y, n.inner[IN(1)].second, n.z)); // dx= 356 360 396 vk= 388 400 448
  Derived d = nested.inner[IN(0)];
  SHOW(d.turn); // dx= 320 324 328 336 340 344 vk= 352 356 360 368 372 376
  Flags f = space::flags;
  SHOW(uint4(f.off, f.low, f.pair)); // = 0 4 1 1
  SHOW(uint3(space::high_bits(), space::unused.high, space::last)); // = 0 2 32
  Base b = base;
  SHOW(float3(after, corner(pairs, IN(1)).z, b.first.y)); // = 44 24 52
  SHOW(float2(aim(Single).x, Single.twice())); // = 32 24
  SHOW(of_constant(one)); // = 604
  SHOW(Listed[IN(0)].twice() + Listed[0].lane(0, 0) - Listed[0].cone[0].x); // = 24
}
