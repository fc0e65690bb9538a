// Counting and finding bits, and arithmetic on packed integers.
namespace hlsl {
namespace __detail {

// DXIL counts from the top bit, and HLSL from the bottom one.
template <typename V> as_uint<V> highest_bit(V value) {
  as_uint<V> found = __builtin_hlsl_elementwise_firstbithigh(value);
#ifdef __spirv__
  return found;
#else
  return select(found == ~0u, found, uint(8 * sizeof(scalar_of<V>) - 1) - found);
#endif
}

} // namespace __detail

__HLSL_UNARY(countbits, integral, as_uint, __builtin_elementwise_popcount(x))
__HLSL_UNARY(reversebits, integral, any_type, (V)__builtin_elementwise_bitreverse((__detail::as_unsigned<V>)x))
__HLSL_UNARY(firstbitlow, integral, as_uint, __builtin_hlsl_elementwise_firstbitlow(x))
__HLSL_UNARY(firstbithigh, integral, as_uint, __detail::highest_bit(x))

inline uint2 AddUint64(uint2 a, uint2 b) {
  uint low = a.x + b.x;
  return uint2(low, a.y + b.y + uint(low < a.x));
}
inline uint4 AddUint64(uint4 a, uint4 b) { return uint4(AddUint64(a.xy, b.xy), AddUint64(a.zw, b.zw)); }

inline int dot4add_i8packed(uint a, uint b, int sum) { return __builtin_hlsl_dot4add_i8packed(a, b, sum); }
inline uint dot4add_u8packed(uint a, uint b, uint sum) { return __builtin_hlsl_dot4add_u8packed(a, b, sum); }

// Compares four bytes with each of the first four windows of eight. Zero bytes do not count.
template <int = 0> uint4 msad4(uint reference, uint2 source, uint4 sums) {
  uint4 windows = source.x;
  windows.yzw = (source.x >> uint3{8, 16, 24}) | (source.y << uint3{24, 16, 8});
  [unroll] for (uint shift = 0; shift < 32; shift += 8) {
    uint wanted = reference >> shift & 255;
    uint4 found = windows >> shift & 255;
    sums += wanted ? select(found > wanted, found - wanted, wanted - found) : (uint4)0;
  }
  return sums;
}

} // namespace hlsl
