// Before 202x a literal takes the type of what it meets. From then on it is a float or an int.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: hlsl-values %s spirv dxil --tag new -- -HV 202x
// RUN: %if dxc %{ hlsl-values %s dxil --dxc && hlsl-values %s dxil --dxc --tag new -- -HV 202x %}
void test(uint thread) {
  // The float that is nearest to 0.1 is 13421773 / 2^27.
  SHOW(IN(1.0l) * 0.1); // = double 0.1 new= double 0.100000001490116119384765625
  SHOW(double2(0.1, 0.1l)); // = 0.1 0.1 new= 0.100000001490116119384765625 0.1
  SHOW(IN(1.0f) * 0.1); // = float 0.1
}
