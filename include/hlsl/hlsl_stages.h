// What vertex and pixel shaders need. The clang plugin writes an entry point that calls these.
#define discard __builtin_hlsl_elementwise_clip(-1.0f)

namespace hlsl {
namespace __op {
extern "C++" template <typename V> V stage_load(uint element, uint row);
extern "C++" template <typename V> void stage_store(uint element, uint row, V value);
} // namespace __op

namespace __detail {
extern "C++" template <typename V> V position_read(V position) {
#if defined(__spirv__) && defined(__HLSL_DX_POSITION_W)
  position.w = 1 / position.w;
#endif
  return position;
}

extern "C++" template <typename V> V position_written(V position) {
#if defined(__spirv__) && defined(__HLSL_INVERT_Y)
  position.y = -position.y;
#endif
  return position;
}
} // namespace __detail
} // namespace hlsl
