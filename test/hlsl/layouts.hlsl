// Where members lie under each layout rule. Every word holds its own offset.
// RUN: hlsl-values %s spirv --tag vk
// RUN: hlsl-values %s %routes --tag dx -- -fvk-use-dx-layout
// RUN: hlsl-values %s spirv --tag gl -- -fvk-use-gl-layout
// RUN: hlsl-values %s spirv --tag scalar -- -fvk-use-scalar-layout
struct Inner { float a; float2 b; };
cbuffer Loose : register(b0) { // floats
  float first;
  float2 pair;
  float3 triple;
  float list[2];
  float after_list;
  Inner inner;
  float after_inner;
  float2x3 columns;
  float after_matrix;
};
cbuffer Placed : register(b1) { // floats
  float late : packoffset(c2.y);
  float2 early : packoffset(c0.z);
  float2x2 placed : packoffset(c4);
};
struct Element { float a; float3 b; float2 c; float d[2]; float3x2 m; float e; };
StructuredBuffer<Element> Elements : register(t2); // floats
StructuredBuffer<float3> Triples : register(t3); // floats
struct Mixed { uint a; uint64_t b; bool c; uint d; };
RWStructuredBuffer<Mixed> Written : register(u4);
void test(uint thread) {
  SHOW(float2(pair.x, triple.x)); // vk= 4 16 dx= 4 16 gl= 8 16 scalar= 4 12
  SHOW(float2(list[IN(1)], after_list)); // vk= 48 64 dx= 48 52 gl= 48 64 scalar= 28 32
  SHOW(float2(inner.b.x, after_inner)); // vk= 84 96 dx= 68 76 gl= 88 96 scalar= 40 48
  SHOW(columns[1]); // vk= 116 132 148 dx= 84 100 116 gl= 116 132 148 scalar= 56 64 72
  SHOW(after_matrix); // vk= 160 dx= 120 gl= 160 scalar= 76
  SHOW(float3(late, early)); // = 36 8 12
  SHOW(placed); // = 64 80 68 84 scalar= 64 72 68 76
  Element e = Elements[0];
  SHOW(float3(e.b.x, e.c.x, e.d[1])); // = 4 16 28 gl= 16 32 44
  SHOW(float3(e.m[2], e.e)); // vk= 40 56 64 dx= 40 52 56 gl= 56 72 80 scalar= 40 52 56
  SHOW(Elements[IN(1)].a); // vk= 80 dx= 60 gl= 96 scalar= 60
  SHOW(Triples[IN(2)].y); // vk= 36 dx= 28 gl= 36 scalar= 28
  Written[2] = Written[IN(1)];
  SHOW(uint3(Written[2].a, Written[2].b, Written[2].d)); // = 24 32 44
}
