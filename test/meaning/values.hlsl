// HLSL that C's rules would let an optimizer break.
// REQUIRES: vulkan, llvm-22
// RUN: hlsl-values %s %every-route
// RUN: hlsl-values %s spirv dxil -- -Od
struct Bone { float2 axes[3], id; };
StructuredBuffer<Bone> Bones : register(t1); // floats
static const int Table[3] = {1, 2, 3};

#pragma dxc diagnostic ignored "-Wreturn-type"
int falls_off(int k) { if (k == 1) return 30; }
void flip(inout bool a, out bool2 b) { b = bool2(a, !a); a = !a; }
uint quotient(uint a, uint b) { return a / b; }

void test(uint t) {
  uint count = IN(0u), mean = IN(7u) / count;
  if (count == 0) mean = 77;
  SHOW(mean); // = 77
  SHOW(quotient(7, 0) * 0 + 5); // = 5
  uint2 divisors = uint2(count, IN(2u));
  SHOW(select(divisors > 0, 9 % divisors, 77)); // = 77 1

  int n = IN(1234) & 0xffff, most = IN(2147483647);
  SHOW((n * (n * n * 15731 + 789221) + 1376312589) & 0x7fffffff); // = 2059497407
  SHOW(most + 1 > most); // = 0
  SHOW(abs(most + 1) < 0); // = 1
  SHOW(most * 2 / 2); // = -1
  int trips = 0;
  for (int i = most - 2; i > 0; i++) trips++;
  SHOW(trips); // = 3

  float negative = -1.5;
  SHOW((uint)negative + 5); // = 5
  int unset;
  SHOW(int(unset == n) + int(unset != n)); // = 1
  SHOW(n == 1 ? 0 : falls_off(n) * 0 + 7); // = 7

  // Clang's copies of these are too small, so every access to them is past the end.
  bool one = IN(true);
  bool2 two;
  flip(one, two);
  SHOW(bool3(one, two)); // = 0 1 0

  int local[3] = {IN(1), IN(2), IN(3)};
  int sum = 0;
  for (int j = 0; j <= 3; j++) sum += (local[j] + Table[j]) * int(j < 3);
  SHOW(sum); // = 12
  [loop] for (int k = 0; k <= IN(5); k++) local[k] += 10;
  SHOW(local[0] + local[1] + local[2]); // = 36
  int3 lanes = int3(1, 2, 3);
  for (int l = 2; l < 5; l++) sum += lanes[l] * int(l < 3);
  SHOW(sum); // = 15

  SHOW(Bones[1].axes[IN(2)]); // = 48 52
  uint past = 4;
  SHOW(Bones[1].axes[past].x < 64 && Bones[1].axes[IN(past)].x < 64); // = 0 dxil= 1

  // Small integers in floats are denormals, which float operations may flush.
  float packed = asfloat(IN(3u));
  SHOW(asuint(packed) ^ 0x80000000); // = 0x80000003
  SHOW((asuint(packed) & 0x7fffffff) != 0); // = 1
  SHOW(asuint(asfloat(asuint(packed) & 0x7fffffff | asuint(IN(-1.0f)) & 0x80000000))); // = 0x80000003

  float zero = asfloat(IN(0x80000000u)), tested = zero;
  if (tested == 0) tested = 0;
  SHOW(asuint(float3(tested, zero <= 0 ? 0 : zero, zero < 0 ? -zero : zero))); // = 0 0 0x80000000
  float nothing = IN(0.0f) / IN(0.0f);
  SHOW(bool3(isnan(nothing), nothing != nothing, isinf(1 / IN(0.0f)))); // = 1 1 1

  SHOW(pow(IN(-3.0f), 2)); // = 9
  SHOW(pow(IN(2.0f), IN(3.0f))); // = ~8
  SHOW(atan2(IN(1.0f), IN(-1.0f))); // = ~2.356
}
