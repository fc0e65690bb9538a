// Functions of whole vectors.
namespace hlsl {
namespace __detail {

template <typename S> S dot_product(S a, S b) { return a * b; }
template <typename S> S dot_product(vector<S, 1> a, vector<S, 1> b) { return a.x * b.x; }
template <typename S, int N> S dot_product(vector<S, N> a, vector<S, N> b) { return __builtin_hlsl_dot(a, b); }
template <int N> typename only_if<(N > 1), double>::type dot_product(vector<double, N> a, vector<double, N> b) {
  double sum = a[0] * b[0];
  [unroll] for (int i = 1; i < N; ++i) sum += a[i] * b[i];
  return sum;
}

template <typename V> scalar_of<V> length_of(V v) {
  return facts<V>::columns > 1 ? sqrt(dot_product(v, v)) : abs((scalar_of<V>)v);
}

template <typename T> using three = vector<scalar_of<half_or_float<T> >, 3>;

} // namespace __detail

__HLSL_BINARY(dot, numeric, as_scalar, __detail::dot_product(x, y))
__HLSL_UNARY(length, half_or_float, as_scalar, __detail::length_of(x))
__HLSL_BINARY(distance, half_or_float, as_scalar, __detail::length_of(x - y))
__HLSL_UNARY(normalize, half_or_float, any_type, x * rsqrt(dot(x, x)))
__HLSL_BINARY(cross, three, any_type, x.yzx * y.zxy - x.zxy * y.yzx)
__HLSL_BINARY(reflect, half_or_float, any_type, x - (S)2 * dot(y, x) * y)
__HLSL_TERNARY(faceforward, half_or_float, any_type, dot(y, z) < (S)0 ? x : -x)

template <typename A, typename B>
__detail::half_or_float<__detail::common<A, B> > refract(A ray, B normal, float ratio) {
  __HLSL_BEGIN(half_or_float, __detail::common<A, B>) __HLSL_TAKE(x, ray) __HLSL_TAKE(y, normal)
  S eta = (S)ratio, cosine = dot(y, x);
  S k = (S)1 - eta * eta * ((S)1 - cosine * cosine);
  return k < (S)0 ? (V)0 : eta * x - (eta * cosine + sqrt(k)) * y;
}

template <typename S> vector<S, 4> dst(vector<S, 4> a, vector<S, 4> b) {
  return vector<S, 4>(1, a.y * b.y, a.z, b.w);
}

template <typename A, typename B, typename C>
vector<__detail::half_or_float<__detail::common3<A, B, C> >, 4> lit(A n_dot_l, B n_dot_h, C shininess) {
  __HLSL_BEGIN(half_or_float, __detail::common3<A, B, C>)
  S specular = n_dot_l < 0 || n_dot_h < 0 ? (S)0 : pow((S)n_dot_h, (S)shininess);
  return vector<S, 4>(1, max((S)n_dot_l, (S)0), specular, 1);
}

#if defined(__HLSL_ENABLE_16_BIT) && !defined(__spirv__)
inline float dot2add(half2 a, half2 b, float sum) { return __builtin_dx_dot2add(a, b, sum); }
#else
inline float dot2add(half2 a, half2 b, float sum) { return float(a.x) * b.x + float(a.y) * b.y + sum; }
#endif

} // namespace hlsl
