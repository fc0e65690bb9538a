// Truth values, and choices between values.
namespace hlsl {

namespace __detail {

template <typename T> T choose(bool condition, T a, T b) { return condition ? a : b; }
template <typename T, int N> T choose(vector<bool, N> conditions, T a, T b) {
  return __builtin_hlsl_select(conditions, a, b);
}

template <typename T> using one_bool = typename only_if<(facts<T>::rank >= 0), bool>::type;

} // namespace __detail

__HLSL_UNARY(all, as_bool, one_bool, __builtin_hlsl_all(x))
__HLSL_UNARY(any, as_bool, one_bool, __builtin_hlsl_any(x))
__HLSL_BINARY(and, as_bool, any_type, __builtin_hlsl_and(x, y))
__HLSL_BINARY(or, as_bool, any_type, __builtin_hlsl_or(x, y))

template <typename C, typename A, typename B>
__detail::common3<__detail::as_bool<C>, A, B> select(C condition, A a, B b) {
  __HLSL_BEGIN(common3, __detail::as_bool<C>, A, B)
  __HLSL_TAKE(x, a) __HLSL_TAKE(y, b)
  __HLSL_GIVE(any_type, __detail::choose(__detail::flat<__detail::as_bool<T> >::from(condition), x, y))
}

template <typename T>
typename __detail::only_if<__is_class(T), T>::type select(bool condition, T a, T b) {
  if (condition)
    return a;
  return b;
}

inline uint NonUniformResourceIndex(uint index) { return __builtin_hlsl_resource_nonuniformindex(index); }
inline bool CheckAccessFullyMapped(uint status) { return status; }

} // namespace hlsl
