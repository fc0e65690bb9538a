// What DXC takes and clang alone refuses, mistakes or crashes on.
// RUN: hlsl-values %s %routes -- -fvk-use-dx-layout
ByteAddressBuffer Bytes : register(t0);
struct Camera { float2 lens; float zoom[3]; uint mode : 2; };
cbuffer Camera : register(b1) { // floats
  Camera camera;
  const float preset = 9;
};
ConstantBuffer<Camera> Second : register(b2); // floats
sampler Unused { Filter = MIN_MAG_MIP_LINEAR; };
static float Annotated <string name = "gain"; float least = 0;> = 3;

[maxvertexcount(1)] void other_stage(point float4 p[1] : P, inout PointStream<float4> stream) {}

struct Reader {
  static const uint steps[2];
  uint start;
  template <typename T> T at(uint offset) { return Bytes.Load<T>(start + offset); }
  template <typename T> T sum() { return at<T>(steps[0]) + at<T>(steps[1]); }
};
static const uint Reader::steps[2] = {4, 16};

struct Scale {
  float factor;
  float operator*(float x) { return factor * x; }
  float operator[](uint i) { return factor + i; }
};
RWStructuredBuffer<uint> Words : register(u3);
void put(const RWStructuredBuffer<uint> words) { words[1] = 5; }

template <typename T> T same(T value) { return value; }

float doubled_zoom() {
  static const float doubled = camera.zoom[0] * 2;
  return doubled;
}

void test(uint thread) {
  SHOW(float4(camera.zoom[IN(1)], preset, Second.zoom[IN(2)], Annotated)); // = 32 56 48 3
  SHOW(doubled_zoom()); // = 32
  const Scale scale = {3};
  SHOW(1 + scale * 2 + scale[IN(1)]); // = 11
  put(Words);
  SHOW(Words[1]); // = 5
  Reader reader = {8};
  SHOW(reader.sum<uint2>()); // = 36 44

  float2x2 spread = IN(3), fraction = 0.5;
  int2x2 cut = IN(2.5f);
  SHOW(spread + fraction + (float2x2)cut); // = 5.5 5.5 5.5 5.5
  const int3x3 whole = IN(int3x3(-1, 2, 3, 4, 5, 6, 7, 8, 9));
  SHOW((half2x2)whole); // = half2x2 -1 2 4 5
  SHOW((float)whole); // = float -1
  bool2x2 truths = IN(float2x2(0.5, 0, 2, -0.0));
  truths[IN(1)] = bool2(true, false);
  SHOW(transpose(truths)); // = bool2x2 1 1 0 0
  struct Parts { int first; float2 rest[2]; };
  Parts parts = (Parts)IN(float2x3(1.5, 2, 3, 4, 5, 6));
  SHOW(float3(parts.first, parts.rest[1])); // = 1 4 5
  float2 v = IN(float2(1.5, 4));
  SHOW(v++); // = float2 1.5 4
  SHOW(--v.yx); // = float2 4 1.5
  spread++;
  float list[3] = {10, 20, 30};
  spread[1][0] = 7;
  SHOW(float3(list[v.x], v[v.x], spread[v.x][0])); // = 20 4 7

  float3 rows[2][2] = {1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4}, row[2] = rows[IN(1)];
  row[IN(0)].x = 9;
  rows[IN(0)] = row;
  SHOW(float3(rows[IN(0)][0].x, rows[IN(0)][1].z, rows[IN(1)][0].x)); // = 9 4 3

  struct Flags { uint low : 4; uint high : 28; } flags = {IN(5), 9};
  flags.high.x += 1;
  SHOW(flags.low.xxx + flags.high.x); // = 15 15 15

  bool yes = IN(true);
  SHOW(same(yes + yes)); // = int 2
  SHOW(max(yes + yes + yes, yes)); // = int 3
  SHOW(same(-yes)); // = int -1
}
