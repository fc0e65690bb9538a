// `sizeof` is what a value takes in a ByteAddressBuffer.
// RUN: hlsl-values %s %routes
struct Point { float3 place; float weight; };
struct Mixed : Point { float a; float3 b; float2 c; };
struct Wide { float a; double b; float c; };
struct Bits { uint a : 4; uint b : 28; uint c : 1; float3 d; };
static const uint STRIDE = sizeof(Mixed);
static float lanes[STRIDE / 4];

template <typename T> uint size_of(T value) { return sizeof(value); }

void test(uint thread) {
  SHOW(uint4(sizeof(float3), sizeof(Point), sizeof(Wide), sizeof(Bits))); // = 12 16 24 20
  SHOW(uint4(sizeof(float3x3), sizeof(float3[2]), sizeof(bool), sizeof(bool3))); // = 36 24 4 12
  const uint local = 2 * sizeof(Mixed);
  SHOW(uint4(STRIDE, local, sizeof(lanes), size_of(IN(int3(1, 2, 3))))); // = 40 80 40 12
}
