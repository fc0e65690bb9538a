// The same bits as another type, and conversions to and from 16-bit floats held in words.
namespace hlsl {
namespace __op {
uint legacyf32tof16(float value);
}
namespace __detail {

template <typename T>
using word = like<typename only_if<sizeof(scalar_of<numeric<T> >) == 4, scalar_of<numeric<T> > >::type, T>;

inline uint to_f16(float value) { return __op::legacyf32tof16(value); }
template <int N> vector<uint, N> to_f16(vector<float, N> values) {
  vector<uint, N> bits = 0;
  [unroll] for (int i = 0; i < N; ++i) bits[i] = __op::legacyf32tof16(values[i]);
  return bits;
}

} // namespace __detail

#define __HLSL_BIT_CAST(name, Kind, Result) \
  __HLSL_UNARY(name, Kind, Result, __builtin_bit_cast(__detail::Result<V>, x))

__HLSL_BIT_CAST(asfloat, word, as_float)
__HLSL_BIT_CAST(asint, word, as_int)
__HLSL_BIT_CAST(asuint, word, as_uint)

#ifdef __HLSL_ENABLE_16_BIT
namespace __detail {
template <typename T> using as_half = like<half, T>;
template <typename T> using as_int16 = like<int16_t, T>;
template <typename T> using as_uint16 = like<uint16_t, T>;
template <typename T>
using half_word = typename pick<sizeof(scalar_of<T>) == 2, any_type<T>,
                                typename pick<is<T>::real, as_half<T>, as_uint16<T> >::type>::type;
} // namespace __detail
__HLSL_BIT_CAST(asfloat16, half_word, as_half)
__HLSL_BIT_CAST(asint16, half_word, as_int16)
__HLSL_BIT_CAST(asuint16, half_word, as_uint16)
#endif

__HLSL_BINARY(asdouble, as_uint, as_double,
              __builtin_bit_cast(__detail::as_double<V>,
                                 (__detail::like<uint64_t, V>)y << 32 | (__detail::like<uint64_t, V>)x))

template <typename A> void asuint(A a, out __detail::as_uint<A> low, out __detail::as_uint<A> high) {
  __HLSL_BEGIN(as_double, A) __HLSL_TAKE(x, a)
  typedef __detail::flat<__detail::as_uint<T> > Words;
  __detail::like<uint64_t, V> bits = __builtin_bit_cast(__detail::like<uint64_t, V>, x);
  low = Words::to((typename Words::type)bits);
  high = Words::to((typename Words::type)(bits >> 32));
}

__HLSL_UNARY(f16tof32, as_uint, as_float, __builtin_hlsl_elementwise_f16tof32(x))
__HLSL_UNARY(f32tof16, as_float, as_uint, __detail::to_f16(x))

inline int4 D3DCOLORtoUBYTE4(float4 color) { return int4(color.zyxw * 255.001953f); }

} // namespace hlsl
