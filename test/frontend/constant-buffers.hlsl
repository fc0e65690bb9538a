// Members that lie where one would not expect them. Every word holds its own offset.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s spirv dxil --dxc %}
cbuffer Crowded : register(b0) { // floats
  float before;
  groupshared float Shared[2];
  float after;
  float last;
};
cbuffer Narrow : register(b1) { // floats
  float wide;
  min16float narrow;
  min16float neighbor;
  float wide_again;
};
void test(uint thread) {
  SHOW(float3(before, after, last)); // dxil= 0 36 40 spirv= 0 48 52
  SHOW(float2(wide, wide_again)); // dxil= 0 32 spirv= 0 12
}
