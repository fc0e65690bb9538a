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

// A reference's type cannot be deduced, so each one gets overloads.
#define __HLSL_PLACE(S) __detail::reference<S>::type
#define __HLSL_UPDATE(name, operation, S) \
  inline void name(__HLSL_PLACE(S) place, S value) { __op::operation<__HLSL_PLACE(S), S>(place, value); } \
  template <typename O> void name(__HLSL_PLACE(S) place, S value, out O original) { \
    original = __op::operation<__HLSL_PLACE(S), S>(place, value); \
  }
#define __HLSL_COMPARE_STORE(name, operation, S) \
  inline void name(__HLSL_PLACE(S) place, S expected, S value) { \
    __op::operation<__HLSL_PLACE(S), S>(place, expected, value); \
  }
#define __HLSL_COMPARE_EXCHANGE(name, operation, S) \
  template <typename O> void name(__HLSL_PLACE(S) place, S expected, S value, out O original) { \
    original = __op::operation<__HLSL_PLACE(S), S>(place, expected, value); \
  }
#define __HLSL_INTEGERS(name, if_signed, otherwise, Form) \
  Form(name, if_signed, int) Form(name, otherwise, uint) Form(name, if_signed, int64_t) Form(name, otherwise, uint64_t)

__HLSL_ATOMICS(__HLSL_INTEGERS, __HLSL_UPDATE)
__HLSL_INTEGERS(InterlockedCompareStore, atomic_compare_exchange, atomic_compare_exchange, __HLSL_COMPARE_STORE)
__HLSL_INTEGERS(InterlockedCompareExchange, atomic_compare_exchange, atomic_compare_exchange, __HLSL_COMPARE_EXCHANGE)
__HLSL_UPDATE(InterlockedExchange, atomic_exchange, float)
__HLSL_COMPARE_STORE(InterlockedCompareStoreFloatBitwise, atomic_compare_exchange, float)
__HLSL_COMPARE_EXCHANGE(InterlockedCompareExchangeFloatBitwise, atomic_compare_exchange, float)

} // namespace hlsl
