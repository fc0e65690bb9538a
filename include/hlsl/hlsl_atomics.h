// The Interlocked functions. Their first argument is a true reference, where `inout` would copy.
namespace hlsl {
namespace __op {

#define __HLSL_DECLARE(name) template <typename R, typename S> S name(R place, S value);
__HLSL_DECLARE(atomic_add)
__HLSL_DECLARE(atomic_and)
__HLSL_DECLARE(atomic_or)
__HLSL_DECLARE(atomic_xor)
__HLSL_DECLARE(atomic_min)
__HLSL_DECLARE(atomic_max)
__HLSL_DECLARE(atomic_umin)
__HLSL_DECLARE(atomic_umax)
__HLSL_DECLARE(atomic_exchange)
#undef __HLSL_DECLARE
template <typename R, typename S> S atomic_compare_exchange(R place, S expected, S value);

} // namespace __op

// X(the function, its operation on signed integers, the one on the rest, ...)
#define __HLSL_ATOMICS(X, ...) \
  X(InterlockedAdd, atomic_add, atomic_add, __VA_ARGS__) \
  X(InterlockedAnd, atomic_and, atomic_and, __VA_ARGS__) \
  X(InterlockedOr, atomic_or, atomic_or, __VA_ARGS__) \
  X(InterlockedXor, atomic_xor, atomic_xor, __VA_ARGS__) \
  X(InterlockedMin, atomic_min, atomic_umin, __VA_ARGS__) \
  X(InterlockedMax, atomic_max, atomic_umax, __VA_ARGS__) \
  X(InterlockedExchange, atomic_exchange, atomic_exchange, __VA_ARGS__)

// A reference's type cannot be deduced, so each one gets overloads: R is a reference to S.
#define __HLSL_UPDATE(name, operation, S, R) \
  inline void name(R place, S value) { __op::operation<R, S>(place, value); } \
  template <typename O> void name(R place, S value, out O original) { original = __op::operation<R, S>(place, value); }
#define __HLSL_SIGNED(name, operation, unused, S, R) __HLSL_UPDATE(name, operation, S, R)
#define __HLSL_UNSIGNED(name, unused, operation, S, R) __HLSL_UPDATE(name, operation, S, R)
#define __HLSL_COMPARE(suffix, S, R) \
  inline void InterlockedCompareStore##suffix(R place, S expected, S value) { \
    __op::atomic_compare_exchange<R, S>(place, expected, value); \
  } \
  template <typename O> void InterlockedCompareExchange##suffix(R place, S expected, S value, out O original) { \
    original = __op::atomic_compare_exchange<R, S>(place, expected, value); \
  }
#define __HLSL_INTEGER(Sign, S) \
  __HLSL_ATOMICS(Sign, S, __detail::reference<S>::type) __HLSL_COMPARE(, S, __detail::reference<S>::type)

__HLSL_INTEGER(__HLSL_SIGNED, int)
__HLSL_INTEGER(__HLSL_UNSIGNED, uint)
__HLSL_INTEGER(__HLSL_SIGNED, int64_t)
__HLSL_INTEGER(__HLSL_UNSIGNED, uint64_t)
__HLSL_UPDATE(InterlockedExchange, atomic_exchange, float, __detail::reference<float>::type)
__HLSL_COMPARE(FloatBitwise, float, __detail::reference<float>::type)

#undef __HLSL_INTEGER
#undef __HLSL_COMPARE
#undef __HLSL_UNSIGNED
#undef __HLSL_SIGNED
#undef __HLSL_UPDATE

} // namespace hlsl
