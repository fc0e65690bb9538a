// A product that is computed in one loop is used after it, and after another.
// RUN: hlsl-values %s %routes
StructuredBuffer<float4x4> Turns : register(t1); // floats
void test(uint thread) {
  float4x4 turn = float4x4(0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, IN(1), 0, 0, 0);
  float4x4 product = Turns[0];
  for (int i = 0; i < IN(2); i++)
    product = mul(product, turn);
  float4x4 halfway = product;
  for (int j = 0; j < IN(1); j++)
    product = mul(product, turn);
  SHOW(product[0]); // = 16 32 48 0
  SHOW(mul(turn[1], halfway)); // = 40 56 8 24
}
