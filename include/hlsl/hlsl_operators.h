// What stands in for the operators and references that clang refuses; see passes/hlsl/operators.c.
namespace hlsl {
namespace __detail {

template <typename A, typename B> using arithmetic = numeric<common<A, B> >;
template <typename A, typename B> using bitwise = integral<common<A, B> >;
template <typename A, typename B> using shifted = like<scalar_of<integral<A> >, bitwise<A, B> >;

// `a / b` is respelled `a / divide() / b`, and `a /= b` as `divide::update(a, b)`.
#define __HLSL_OPERATOR(name, op, Kind, Result) \
  struct name { \
    template <typename A> struct pending { \
      A a; \
      template <typename B> Result<Kind<A, B> > operator op(B b) { \
        __HLSL_BEGIN(Kind, A, B) __HLSL_TAKE(x, a) __HLSL_TAKE(y, b) __HLSL_GIVE(Result, x op y) \
      } \
    }; \
    template <typename A> friend pending<A> operator op(A a, name) { \
      pending<A> left; \
      left.a = a; \
      return left; \
    } \
    template <typename A, typename B> static A update(inout A a, B b) { \
      a = flat<A>::to(flat<A>::from(a op name() op b)); \
      return a; \
    } \
    template <typename A, typename B> static A update_after(inout A a, B b) { \
      A old = a; \
      a = flat<A>::to(flat<A>::from(old op name() op b)); \
      return old; \
    } \
  };
__HLSL_IF_USED(
  __HLSL_OPERATOR(add, +, arithmetic, any_type)
  __HLSL_OPERATOR(subtract, -, arithmetic, any_type)
  __HLSL_OPERATOR(multiply, *, arithmetic, any_type)
  __HLSL_OPERATOR(divide, /, arithmetic, any_type)
  __HLSL_OPERATOR(modulo, %, arithmetic, any_type)
  __HLSL_OPERATOR(bit_and, &, bitwise, any_type)
  __HLSL_OPERATOR(bit_or, |, bitwise, any_type)
  __HLSL_OPERATOR(bit_xor, ^, bitwise, any_type)
  __HLSL_OPERATOR(shift_left, <<, shifted, any_type)
  __HLSL_OPERATOR(shift_right, >>, shifted, any_type)
  __HLSL_OPERATOR(equal, ==, arithmetic, as_bool)
  __HLSL_OPERATOR(unequal, !=, arithmetic, as_bool)
  __HLSL_OPERATOR(less, <, arithmetic, as_bool)
  __HLSL_OPERATOR(greater, >, arithmetic, as_bool)
  __HLSL_OPERATOR(at_most, <=, arithmetic, as_bool)
  __HLSL_OPERATOR(at_least, >=, arithmetic, as_bool)

  __HLSL_UNARY(unchanged, numeric, any_type, x)
  __HLSL_UNARY(negated, numeric, any_type, -x)
  __HLSL_UNARY(inverted, integral, any_type, ~x)
  __HLSL_UNARY(is_zero, numeric, as_bool, x == (V)0)
)

// A reference to one lane of a vector.
#define __HLSL_LANE(S, N) \
  inline reference<S>::type lane_of(reference<vector<S, N> >::type lanes, uint index) { \
    return __builtin_addressof((reference<S>::type)lanes)[index]; \
  }
#define __HLSL_LANES(S) __HLSL_LANE(S, 2) __HLSL_LANE(S, 3) __HLSL_LANE(S, 4)
__HLSL_LANES(int)
__HLSL_LANES(uint)
__HLSL_LANES(int64_t)
__HLSL_LANES(uint64_t)
#undef __HLSL_LANES
#undef __HLSL_LANE

template <typename T> T copy_of(T value) { return value; }

// Naming the size makes clang instantiate a template, which a cast to it forgets to do.
template <typename T> using completed = typename only_if<(sizeof(T) >= 0), T>::type;

} // namespace __detail
} // namespace hlsl
