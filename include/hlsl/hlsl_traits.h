// How the library's functions find the type to compute in. Each function is one template that
// converts its arguments as DXC does, so a shader pays only for the overloads that it calls.
namespace hlsl {
namespace __detail {

template <bool Condition, typename A, typename B> struct pick { typedef A type; };
template <typename A, typename B> struct pick<false, A, B> { typedef B type; };

template <bool Condition, typename T> struct only_if {};
template <typename T> struct only_if<true, T> { typedef T type; };

// A scalar has no rows and no columns; a vector has columns only.
template <typename S, int Rows, int Columns> struct shaped { typedef matrix<S, Rows, Columns> type; };
template <typename S, int Columns> struct shaped<S, 0, Columns> { typedef vector<S, Columns> type; };
template <typename S> struct shaped<S, 0, 0> { typedef S type; };

// Of two scalar types, the one of higher rank is the common one. Other types have no rank.
template <typename T, bool IsEnum = __is_enum(T)> struct scalar_facts {};
template <typename T> struct scalar_facts<T, true> : scalar_facts<__underlying_type(T)> {};
#define __HLSL_RANK(T, Rank, Unsigned) \
  template <> struct scalar_facts<T> { \
    typedef T scalar; \
    typedef Unsigned as_unsigned; \
    static const int rank = Rank; \
  };
__HLSL_RANK(bool, 0, uint)
#ifdef __HLSL_ENABLE_16_BIT
__HLSL_RANK(int16_t, 1, uint16_t)
__HLSL_RANK(uint16_t, 2, uint16_t)
__HLSL_RANK(half, 7, uint16_t)
#else
__HLSL_RANK(half, 7, uint)
#endif
__HLSL_RANK(int, 3, uint)
__HLSL_RANK(uint, 4, uint)
__HLSL_RANK(int64_t, 5, uint64_t)
__HLSL_RANK(uint64_t, 6, uint64_t)
__HLSL_RANK(float, 8, uint)
__HLSL_RANK(double, 9, uint64_t)
#undef __HLSL_RANK
static const int first_float_rank = 7;

template <typename T> struct facts : scalar_facts<T> { static const int rows = 0, columns = 0; };
template <typename S, int N> struct facts<vector<S, N> > : scalar_facts<S> {
  static const int rows = 0, columns = N;
};
template <typename S, int R, int C> struct facts<matrix<S, R, C> > : scalar_facts<S> {
  static const int rows = R, columns = C;
};

template <typename T> using scalar_of = typename facts<T>::scalar;

// The shape of T with another scalar.
template <typename S, typename T, typename = scalar_of<T> >
using like = typename shaped<S, facts<T>::rows, facts<T>::columns>::type;

// A scalar, or a vector of one, spreads over the other shape; else the smaller shape wins.
template <int A, int B> struct common_size {
  static const int value = A <= 1 && B > A ? B : B <= 1 || A < B ? A : B;
};

template <typename A, typename B>
using common = typename shaped<
    typename pick<(facts<A>::rank > facts<B>::rank), scalar_of<A>, scalar_of<B> >::type,
    common_size<facts<A>::rows, facts<B>::rows>::value,
    common_size<facts<A>::columns, facts<B>::columns>::value>::type;

template <typename A, typename B, typename C> using common3 = common<common<A, B>, C>;

// What each kind of function makes of an argument of type T.
template <typename T> using any_type = like<scalar_of<T>, T>;
template <typename T>
using numeric = like<typename pick<facts<T>::rank == 0, int, scalar_of<T> >::type, T>;
template <typename T>
using real = like<typename pick<facts<T>::rank >= first_float_rank, scalar_of<T>, float>::type, T>;
template <typename T>
using half_or_float = like<typename pick<facts<T>::rank == first_float_rank, half, float>::type, T>;
template <typename T>
using integral = typename only_if<(facts<T>::rank < first_float_rank), numeric<T> >::type;
// Some builtins promote a scalar as if they were variadic, so they get a vector of one.
template <typename T> using as_lanes = vector<scalar_of<T>, facts<T>::columns + !facts<T>::columns>;
template <typename T> using as_float = like<float, T>;
template <typename T> using as_double = like<double, T>;
template <typename T> using as_scalar = scalar_of<T>;
template <typename T> using as_unsigned = like<typename facts<T>::as_unsigned, T>;
template <typename T> using as_bool = like<bool, T>;
template <typename T> using as_int = like<int, T>;
template <typename T> using as_uint = like<uint, T>;

template <typename T> struct is {
  static const bool real = facts<T>::rank >= first_float_rank;
  static const bool signed_integer = !real && facts<T>::rank % 2;
};

// Clang's builtins take scalars and vectors, so a matrix goes in as one long vector.
// `from` converts any argument: a scalar is spread, and a larger shape is cut.
template <typename T, int Rows = facts<T>::rows> struct flat {
  static const int columns = facts<T>::columns;
  typedef scalar_of<T> S;
  typedef vector<S, Rows * columns> type;
  template <typename A> static type from(A value) { return (type)(S)value; }
  template <typename A, int R, int C> static type from(matrix<A, R, C> m) {
    type v = (type)0;
    [unroll] for (int i = 0; i < Rows * columns; ++i) v[i] = (S)m[i % Rows % R][i / Rows % C];
    return v;
  }
  static T to(type v) {
    numeric<T> m = (numeric<T>)0;
    [unroll] for (int i = 0; i < Rows * columns; ++i) m[i % Rows][i / Rows] = v[i];
    return (T)m;
  }
};
template <typename T> struct flat<T, 0> {
  typedef T type;
  template <typename A> static T from(A value) { return (T)value; }
  static T to(T value) { return value; }
};

// HLSL cannot spell a reference, but that is the type of a variable's name in brackets.
template <typename T> struct reference {
  static T variable;
  static auto name(inout T parameter) -> __decltype((parameter));
  typedef __decltype(name(variable)) type;
};

typedef __decltype("" + 0) string;

} // namespace __detail
} // namespace hlsl

// Functions that work element by element. `Kind` makes the type T of the arguments from their
// common type; `Result` makes the result's type from T. The body is an expression of x, y and z,
// which have type V: T, or T as a vector. S is its scalar.
#define __HLSL_BEGIN(Kind, ...) \
  typedef __detail::Kind<__VA_ARGS__> T; \
  typedef __detail::scalar_of<T> S; \
  typedef typename __detail::flat<T>::type V;
#define __HLSL_TAKE(name, argument) V name = __detail::flat<T>::from(argument);
#define __HLSL_GIVE(Result, ...) \
  typedef __detail::flat<__detail::Result<T> > R; \
  return R::to((typename R::type)(__VA_ARGS__));
#define __HLSL_UNARY(name, Kind, Result, ...) \
  template <typename A> __detail::Result<__detail::Kind<A> > name(A a) { \
    __HLSL_BEGIN(Kind, A) __HLSL_TAKE(x, a) __HLSL_GIVE(Result, __VA_ARGS__) \
  }
#define __HLSL_BINARY(name, Kind, Result, ...) \
  template <typename A, typename B> \
  __detail::Result<__detail::Kind<__detail::common<A, B> > > name(A a, B b) { \
    __HLSL_BEGIN(Kind, __detail::common<A, B>) \
    __HLSL_TAKE(x, a) __HLSL_TAKE(y, b) __HLSL_GIVE(Result, __VA_ARGS__) \
  }
#define __HLSL_TERNARY(name, Kind, Result, ...) \
  template <typename A, typename B, typename C> \
  __detail::Result<__detail::Kind<__detail::common3<A, B, C> > > name(A a, B b, C c) { \
    __HLSL_BEGIN(Kind, __detail::common3<A, B, C>) \
    __HLSL_TAKE(x, a) __HLSL_TAKE(y, b) __HLSL_TAKE(z, c) __HLSL_GIVE(Result, __VA_ARGS__) \
  }
