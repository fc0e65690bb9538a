// Questions about types. Each answer is the member `value`.
#pragma once

#if __HLSL_VERSION >= 2021
namespace hlsl {
namespace detail {
template <bool truth> struct answer { static const bool value = truth; };
} // namespace detail

template <typename A, typename B> struct is_same : detail::answer<false> {};
template <typename A> struct is_same<A, A> : detail::answer<true> {};

template <typename T> struct strip_vector_type { typedef T type; };
template <typename Lane, int count> struct strip_vector_type<vector<Lane, count>> { typedef Lane type; };

template <typename T>
struct is_vector : detail::answer<!is_same<T, typename strip_vector_type<T>::type>::value> {};

namespace detail {
template <typename T, typename Short, typename Plain, typename Long>
struct is_one_of
    : answer<is_same<T, Short>::value || is_same<T, Plain>::value || is_same<T, Long>::value> {};

#if __HLSL_ENABLE_16_BIT
template <typename T> using is_unsigned_integer = is_one_of<T, uint16_t, uint, uint64_t>;
template <typename T> using is_signed_integer = is_one_of<T, int16_t, int, int64_t>;
#else
template <typename T> using is_unsigned_integer = is_one_of<T, uint, uint, uint64_t>;
template <typename T> using is_signed_integer = is_one_of<T, int, int, int64_t>;
#endif
} // namespace detail

// As in DXC, whatever is no unsigned scalar counts as signed.
template <typename T> struct is_signed : detail::answer<!detail::is_unsigned_integer<T>::value> {};

template <typename T>
struct is_arithmetic
    : detail::answer<detail::is_unsigned_integer<T>::value || detail::is_signed_integer<T>::value ||
                     detail::is_one_of<T, half, float, double>::value> {};

template <typename T> struct is_arithmetic_vector : is_arithmetic<typename strip_vector_type<T>::type> {};
} // namespace hlsl
#endif
