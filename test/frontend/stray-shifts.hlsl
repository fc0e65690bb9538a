// A count out of range is masked, but clamped where DXC evaluates a constant.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: hlsl-values %s spirv dxil -- -HV 2018
// RUN: %if dxc %{ hlsl-values %s spirv dxil --dxc %}
static const uint BITS = 32;
static const uint MASK = (1u << BITS) - 1;
static const int BACK = -2, BASE = 256;
static const int2 REVERSED = int2(BASE << BACK, BASE >> BACK);
static const uint2 LANES = uint2(1, 1) << 33;
static const uint CALLED = max(1u << 33, 0u);
static uint Variable = 1u << 33;
enum { ENUMERATOR = (1u << 33) >> 28 };
void test(uint thread) {
  SHOW(MASK); // = 0x7fffffff
  SHOW(REVERSED.x); // = 64
  SHOW(REVERSED.y); // = 1024
  SHOW((int)ENUMERATOR); // = 8
  SHOW(LANES.x); // = 2
  SHOW(CALLED); // = 2
  SHOW(Variable); // dxil= 0x80000000 spirv= 2
  const uint constant = 1u << 33;
  uint local = 1u << 33, assigned;
  assigned = 1u << 33;
  SHOW(constant); // = 0x80000000
  SHOW(local); // dxil= 2 spirv= 0x80000000
  SHOW(assigned); // = 2
  assigned = BASE << BACK;
  SHOW(assigned); // dxil= 0 spirv= 64
  SHOW(IN(1u) << 33); // = 2
  SHOW((1u << 33) == 2 ? IN(1) : IN(0)); // dxil= 0 spirv= 1
  if ((1u << 33) == 2)
    assigned = 1;
  else
    assigned = 0;
  SHOW(assigned); // = 0
}
