// Four bytes in a word.
namespace hlsl {

typedef uint int8_t4_packed;
typedef uint uint8_t4_packed;

template <typename T> uint pack_u8(vector<T, 4> values) {
  uint4 bytes = (uint4(values) & 255) << uint4{0, 8, 16, 24};
  return bytes.x | bytes.y | bytes.z | bytes.w;
}
template <typename T> uint pack_s8(vector<T, 4> values) { return pack_u8(values); }
template <typename T> uint pack_clamp_u8(vector<T, 4> values) { return pack_u8(clamp(int4(values), 0, 255)); }
template <typename T> uint pack_clamp_s8(vector<T, 4> values) { return pack_u8(clamp(int4(values), -128, 127)); }

inline uint4 unpack_u8u32(uint bytes) { return (uint4)bytes >> uint4(0, 8, 16, 24) & 255; }
inline int4 unpack_s8s32(uint bytes) { return int4((uint4)bytes << uint4(24, 16, 8, 0)) >> 24; }
#ifdef __HLSL_ENABLE_16_BIT
inline uint16_t4 unpack_u8u16(uint bytes) { return uint16_t4(unpack_u8u32(bytes)); }
inline int16_t4 unpack_s8s16(uint bytes) { return int16_t4(unpack_s8s32(bytes)); }
#endif

} // namespace hlsl
