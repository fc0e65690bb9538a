// The pragma overrides -Zpr from its line on, and a keyword overrides both. Words hold their offsets.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: hlsl-values %s spirv dxil --tag rows -- -Zpr
// RUN: %if dxc %{ hlsl-values %s dxil --dxc --tag rows -- -Zpr %}
cbuffer Matrices : register(b0) { // floats
  float2x2 unstated;
#pragma pack_matrix(row_major)
  float2x2 by_rows;
  column_major float2x2 keyword;
#pragma pack_matrix(column_major)
  float2x2 by_columns;
};
void test(uint thread) {
  SHOW(unstated[0]); // = 0 16 rows= 0 4
  SHOW(by_rows[0]); // = 32 36
  SHOW(keyword[0]); // = 64 80
  SHOW(by_columns[0]); // = 96 112
}
