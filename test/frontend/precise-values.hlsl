// Fast math would cancel the large term and leave 1.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s dxil --dxc %}
float absorbed(float small, float large) { return (small + large) - large; }
void test(uint thread) {
  float large = IN(1e10f);
  float sum = IN(1.0f) + large;
  precise float rest = sum - large;
  SHOW(rest); // = 0
  precise float through_call = absorbed(IN(1.0f), IN(2e10f));
  SHOW(through_call); // = 0
}
