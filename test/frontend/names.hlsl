// Enums and namespaces. A helper for ray tracing is no error while nothing calls it.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s spirv --dxc %}
enum Side { Left = -1, Middle, Right, Far = Right + 9 };
enum class Mask : uint { None, Top = 0x80000000 };
static const int Depth = 1;
namespace outer {
static const int Depth = 2;
int pick(int x) { return 10; }
namespace inner {
static const int Depth = 3;
int3 depths() { return int3(::Depth, outer::Depth, Depth); }
}
}
namespace outer {
int pick(float x) { return 20 + Depth; }
}
namespace opened { int seven() { return 7; } }
using namespace opened;
using Pair = int2;
bool is_hidden(RaytracingAccelerationStructure scene, RayDesc ray) {
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
  query.Proceed();
  return query.CommittedStatus() == COMMITTED_TRIANGLE_HIT;
}
void test(uint thread) {
  SHOW(int4(Left, Middle, Side::Right, Far)); // = -1 0 1 10
  SHOW((uint)Mask::Top >> IN(31u)); // = uint 1
  SHOW((Side)IN(10) == Far); // = bool 1
  int table[Far];
  SHOW((uint)sizeof(table)); // = 40
  SHOW(outer::inner::depths()); // = 1 2 3
  SHOW(Pair(outer::pick(IN(1)), outer::pick(IN(1.0f)))); // = int2 10 22
  SHOW(seven()); // = 7
}
