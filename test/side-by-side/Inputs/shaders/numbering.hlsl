// The altered compiler numbers bindings and locations the other way round, and means the same.
#ifdef ALTERED
#define AT(first, second) second
#else
#define AT(first, second) first
#endif
[[vk::binding(AT(0, 1))]] StructuredBuffer<float> A;
[[vk::binding(AT(1, 0))]] StructuredBuffer<float> B;
struct Push { float scale; uint index; };
[[vk::push_constant]] Push push;

float4 main([[vk::location(AT(0, 1))]] float x : X, [[vk::location(AT(1, 0))]] float y : Y)
    : SV_Target {
  return float4(A[push.index], B[push.index], x * push.scale, y);
}
