// Which function a call means, and what it may be given.
// RUN: hlsl-values %s dxil
// RUN: %if vulkan %{ hlsl-values %s spirv %}
RWStructuredBuffer<uint> Words : register(u1);

// A global resource goes through any number of `inout` parameters that are not assigned to.
void put(inout RWStructuredBuffer<uint> to, uint value) { to[1] = value; }
void put_twice(inout RWStructuredBuffer<uint> to, uint value) { put(to, value * 2); }

// A vector of one lane is no scalar to an intrinsic.
float4 lit(float1 a, float1 b, float1 c) { return 70; }

void test(uint thread) {
  put_twice(Words, IN(21));
  SHOW(Words[1]); // = 42
  float1 one = IN(1.0);
  SHOW(lit(one, one, one).x); // = 70
  SHOW(lit(one.x, one.x, one.x).x); // = 1
}
