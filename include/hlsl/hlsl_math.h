// Functions of numbers that work element by element.
namespace hlsl {
// These two do less than C's, which LLVM's intrinsics stand for.
namespace __op {
template <typename V> V atan2(V y, V x);
template <typename V> V pow(V base, V exponent);
// Vulkan has derivatives that are neither coarse nor fine, and need no capability.
template <typename V> V ddx(V value);
template <typename V> V ddy(V value);
} // namespace __op

namespace __detail {

template <typename V, bool IsUnsigned = !is<V>::real && !is<V>::signed_integer> struct magnitude {
  static V of(V x) { return __builtin_elementwise_abs(x); }
};
template <typename V> struct magnitude<V, true> {
  static V of(V x) { return x; }
};

// In an unoptimized function clang would call C's library for these builtins, and cannot.
__HLSL_OPTIMIZE("clang optimize on")

// DXC's formula on each target; the two round differently.
template <typename V> V remainder(V x, V y) {
#ifdef __spirv__
  return __builtin_elementwise_fmod(x, y);
#else
  V quotient = x / y;
  V fraction = __builtin_hlsl_elementwise_frac(__builtin_elementwise_abs(quotient));
  return select(quotient >= -quotient, fraction, -fraction) * y;
#endif
}

template <typename V> V hermite(V t) { return t * t * ((V)3 - (V)2 * t); }

} // namespace __detail

#define __HLSL_REAL(name, builtin) __HLSL_UNARY(name, half_or_float, any_type, builtin(x))
__HLSL_REAL(acos, __builtin_elementwise_acos)
__HLSL_REAL(asin, __builtin_elementwise_asin)
__HLSL_REAL(atan, __builtin_elementwise_atan)
__HLSL_REAL(ceil, __builtin_elementwise_ceil)
__HLSL_REAL(cos, __builtin_elementwise_cos)
__HLSL_REAL(cosh, __builtin_elementwise_cosh)
__HLSL_REAL(ddx_coarse, __builtin_hlsl_elementwise_ddx_coarse)
__HLSL_REAL(ddx_fine, __builtin_hlsl_elementwise_ddx_fine)
__HLSL_REAL(ddy_coarse, __builtin_hlsl_elementwise_ddy_coarse)
__HLSL_REAL(ddy_fine, __builtin_hlsl_elementwise_ddy_fine)
__HLSL_REAL(degrees, __builtin_hlsl_elementwise_degrees)
__HLSL_REAL(exp, __builtin_elementwise_exp)
__HLSL_REAL(exp2, __builtin_elementwise_exp2)
__HLSL_REAL(floor, __builtin_elementwise_floor)
__HLSL_REAL(frac, __builtin_hlsl_elementwise_frac)
__HLSL_REAL(log, __builtin_elementwise_log)
__HLSL_REAL(log10, __builtin_elementwise_log10)
__HLSL_REAL(log2, __builtin_elementwise_log2)
__HLSL_REAL(radians, __builtin_hlsl_elementwise_radians)
__HLSL_REAL(round, __builtin_elementwise_roundeven)
__HLSL_REAL(rsqrt, __builtin_hlsl_elementwise_rsqrt)
__HLSL_REAL(sin, __builtin_elementwise_sin)
__HLSL_REAL(sinh, __builtin_elementwise_sinh)
__HLSL_REAL(sqrt, __builtin_elementwise_sqrt)
__HLSL_REAL(tan, __builtin_elementwise_tan)
__HLSL_REAL(tanh, __builtin_elementwise_tanh)
__HLSL_REAL(trunc, __builtin_elementwise_trunc)
__HLSL_TERNARY(fma, as_double, any_type, __builtin_elementwise_fma(x, y, z))

#ifdef __spirv__
__HLSL_REAL(ddx, __op::ddx)
__HLSL_REAL(ddy, __op::ddy)
#else
__HLSL_REAL(ddx, __builtin_hlsl_elementwise_ddx_coarse)
__HLSL_REAL(ddy, __builtin_hlsl_elementwise_ddy_coarse)
#endif

__HLSL_OPTIMIZE("clang optimize off")

__HLSL_UNARY(abs, numeric, any_type, __detail::magnitude<V>::of(x))
__HLSL_UNARY(fwidth, half_or_float, any_type, abs(ddx(x)) + abs(ddy(x)))
__HLSL_UNARY(isinf, half_or_float, as_bool, __builtin_hlsl_elementwise_isinf((__detail::as_lanes<V>)x))
__HLSL_UNARY(isnan, half_or_float, as_bool, __builtin_hlsl_elementwise_isnan((__detail::as_lanes<V>)x))
__HLSL_UNARY(isfinite, half_or_float, as_bool, select(or(isinf(x), isnan(x)), false, true))
__HLSL_UNARY(rcp, real, any_type, (V)1 / x)
__HLSL_UNARY(saturate, real, any_type, __builtin_hlsl_elementwise_saturate(x))
__HLSL_UNARY(sign, numeric, as_int, select(x > (V)0, 1, select(x < (V)0, -1, 0)))

__HLSL_BINARY(atan2, half_or_float, any_type, __op::atan2(x, y))
__HLSL_BINARY(pow, half_or_float, any_type, __op::pow(x, y))
__HLSL_BINARY(fmod, half_or_float, any_type, __detail::remainder(x, y))
__HLSL_BINARY(ldexp, half_or_float, any_type, x * exp2(y))
__HLSL_BINARY(max, numeric, any_type, __builtin_elementwise_max(x, y))
__HLSL_BINARY(min, numeric, any_type, __builtin_elementwise_min(x, y))
__HLSL_BINARY(step, half_or_float, any_type, select(y < x, (S)0, (S)1))

__HLSL_TERNARY(clamp, numeric, any_type, min(max(x, y), z))
__HLSL_TERNARY(lerp, half_or_float, any_type, x + z * (y - x))
__HLSL_TERNARY(mad, numeric, any_type, x * y + z)
__HLSL_TERNARY(smoothstep, half_or_float, any_type, __detail::hermite(saturate((z - x) / (y - x))))

template <typename A> void sincos(A angle, out __detail::half_or_float<A> sine, out __detail::half_or_float<A> cosine) {
  sine = sin(angle);
  cosine = cos(angle);
}

template <typename A> __detail::half_or_float<A> modf(A a, out __detail::half_or_float<A> whole) {
  whole = trunc(a);
  return (__detail::half_or_float<A>)a - whole;
}

// The mantissa lies in [0.5, 1) and has the sign of the argument.
template <typename A> __detail::as_float<A> frexp(A a, out __detail::as_float<A> exponent) {
  __HLSL_BEGIN(as_float, A) __HLSL_TAKE(x, a)
  __detail::as_uint<V> bits = asuint(x);
  exponent = __detail::flat<T>::to(select(x == (V)0, 0.0f, (V)(bits >> 23 & 255) - (V)126));
  __HLSL_GIVE(any_type, select(x == (V)0, 0.0f, asfloat((bits & 0x807FFFFF) | 0x3F000000)))
}

template <typename A> typename __detail::only_if<(__detail::facts<A>::rank >= 0), void>::type clip(A a) {
  __HLSL_BEGIN(as_float, A) __HLSL_TAKE(x, a)
  __builtin_hlsl_elementwise_clip(x);
}

} // namespace hlsl
