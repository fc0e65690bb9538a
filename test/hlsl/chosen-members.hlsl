// `c ? s.a : s.b` can be a choice of addresses, which must not hide the members from their layout.
// RUN: hlsl-values %s %routes --tag dx -- -fvk-use-dx-layout
// RUN: hlsl-values %s %routes --tag dx -- -fvk-use-dx-layout -Od
// RUN: hlsl-values %s spirv --tag gl -- -fvk-use-gl-layout
struct Light { float3 day; float3 night; float list[2]; float a, b; };
struct Turns { column_major float3x3 columns; row_major float3x3 rows; };
cbuffer Constants : register(b0) { // floats
  Light light;
  float list[2], loose;
};
StructuredBuffer<Light> Lights : register(t1); // floats
RWStructuredBuffer<Light> Others : register(u2); // floats
StructuredBuffer<Turns> Both : register(t3); // floats
void test(uint thread) {
  bool yes = IN(1), no = IN(0);
  SHOW(float2(yes ? light.b : light.a, no ? light.b : light.a)); // dx= 56 52 gl= 68 64
  SHOW(float2(yes ? list[1] : loose, no ? list[1] : loose)); // dx= 80 84 gl= 96 112
  SHOW((yes ? Lights[0].night : Lights[0].day).y); // dx= 16 gl= 20
  SHOW((no ? Lights[0].day : Lights[IN(1)].night).y); // dx= 56 gl= 68
  SHOW(float2(yes ? Lights[0].list[IN(1)] : Lights[0].b, 1)); // dx= 28 1 gl= 32 1
  SHOW(float2(no ? Lights[0].a : yes ? Lights[1].list[IN(1)] : Lights[0].b, 1)); // dx= 68 1 gl= 80 1
  SHOW(float2(yes ? no ? Others[0].a : Others[IN(1)].b : Others[0].list[0], 1)); // dx= 76 1 gl= 88 1
  SHOW(float2((yes ? Both[0].rows : Both[0].columns)._m20, 1)); // dx= 60 1 gl= 80 1
  SHOW(float2((no ? Both[0].rows : Both[0].columns)._m20, 1)); // = 8 1
}
