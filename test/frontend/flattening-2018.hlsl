// Before HLSL 2021, a struct becomes an array of its scalars without a cast.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil -- -HV 2018
// RUN: %if dxc %{ hlsl-values %s dxil --dxc -- -HV 2018 %}
// RUN: not hlsl-values %s dxil 2>&1 | grep "error: cannot convert 'Triple'"
struct Triple { float a, b, c; };
float digits(float d[3]) { return d[0] * 100 + d[1] * 10 + d[2]; }
void test(uint thread) {
  Triple triple = {IN(1), 2, 3};
  float copied[3] = triple;
  SHOW(copied[2]); // = 3
  SHOW(digits(triple)); // = 123
}
