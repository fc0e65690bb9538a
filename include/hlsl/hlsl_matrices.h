// Products and other functions of whole matrices. Operands that do not fit are cut, as in DXC.
namespace hlsl {
namespace __op {
// Each factor, and the product, is a vector that goes down the columns.
template <typename P, typename A, typename B> P matrix_multiply(A left, B right, int inner);
} // namespace __op

namespace __detail {

template <typename A, typename B> using product = numeric<common<scalar_of<A>, scalar_of<B> > >;
template <typename A, typename B>
using scaled = typename only_if<!facts<A>::columns || !facts<B>::columns, numeric<common<A, B> > >::type;

template <typename S> S minor(matrix<S, 4, 4> m, int row, int left, int right) {
  return m[row][left] * m[row + 1][right] - m[row][right] * m[row + 1][left];
}

// Whether SPIR-V has an instruction for the product of R by N and M by C numbers.
template <typename A, typename B, int R, int N, int M, int C> struct is_instruction {
#ifdef __spirv__
  static const bool value = is<product<A, B> >::real && N > 1 && M > 1 && R * C > 1;
#else
  static const bool value = false;
#endif
};
template <typename T, typename Test> using as_instruction = typename only_if<Test::value, T>::type;
template <typename T, typename Test> using as_sums = typename only_if<!Test::value, T>::type;

} // namespace __detail

template <typename A, typename B> __detail::scaled<A, B> mul(A a, B b) {
  __HLSL_BEGIN(scaled, A, B) __HLSL_TAKE(x, a) __HLSL_TAKE(y, b) __HLSL_GIVE(any_type, x * y)
}

template <typename A, int N, typename B, int M> __detail::product<A, B> mul(vector<A, N> a, vector<B, M> b) {
  return dot(a, b);
}

template <typename A, int R, int C, typename B, int N>
__detail::as_instruction<vector<__detail::product<A, B>, R>, __detail::is_instruction<A, B, R, C, N, 1> >
mul(matrix<A, R, C> m, vector<B, N> v) {
  typedef __detail::product<A, B> S;
  const int inner = C < N ? C : N;
  return __op::matrix_multiply<vector<S, R> >(__detail::flat<matrix<S, R, inner> >::from(m), (vector<S, inner>)v, inner);
}

template <typename A, int R, int C, typename B, int N>
__detail::as_sums<vector<__detail::product<A, B>, R>, __detail::is_instruction<A, B, R, C, N, 1> >
mul(matrix<A, R, C> m, vector<B, N> v) {
  typedef __detail::product<A, B> S;
  vector<S, R> result = 0;
  [unroll] for (int row = 0; row < R; ++row) {
    S sum = (S)m[row][0] * (S)v[0];
    [unroll] for (int i = 1; i < C && i < N; ++i) sum += (S)m[row][i] * (S)v[i];
    result[row] = sum;
  }
  return result;
}

template <typename S, int R, int C> matrix<S, C, R> transpose(matrix<S, R, C> m) {
  matrix<S, C, R> result = (matrix<S, C, R>)0;
  [unroll] for (int i = 0; i < R * C; ++i) result[i / R][i % R] = m[i % R][i / R];
  return result;
}

template <typename A, int N, typename B, int R, int C>
vector<__detail::product<A, B>, C> mul(vector<A, N> v, matrix<B, R, C> m) {
  return mul(transpose(m), v);
}

template <typename A, int R, int N, typename B, int M, int C>
__detail::as_instruction<matrix<__detail::product<A, B>, R, C>, __detail::is_instruction<A, B, R, N, M, C> >
mul(matrix<A, R, N> a, matrix<B, M, C> b) {
  typedef __detail::product<A, B> S;
  const int inner = N < M ? N : M;
  return __detail::flat<matrix<S, R, C> >::to(__op::matrix_multiply<vector<S, R * C> >(
      __detail::flat<matrix<S, R, inner> >::from(a), __detail::flat<matrix<S, inner, C> >::from(b), inner));
}

template <typename A, int R, int N, typename B, int M, int C>
__detail::as_sums<matrix<__detail::product<A, B>, R, C>, __detail::is_instruction<A, B, R, N, M, C> >
mul(matrix<A, R, N> a, matrix<B, M, C> b) {
  typedef __detail::product<A, B> S;
  matrix<S, R, C> result = (matrix<S, R, C>)0;
  [unroll] for (int at = 0; at < R * C; ++at) {
    S sum = (S)a[at % R][0] * (S)b[0][at / R];
    [unroll] for (int i = 1; i < N && i < M; ++i) sum += (S)a[at % R][i] * (S)b[i][at / R];
    result[at % R][at / R] = sum;
  }
  return result;
}

template <typename S> S determinant(matrix<S, 1, 1> m) { return m[0][0]; }
template <typename S> S determinant(matrix<S, 2, 2> m) { return m[0][0] * m[1][1] - m[0][1] * m[1][0]; }
template <typename S> S determinant(matrix<S, 3, 3> m) {
  return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
         m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
         m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}
template <typename S> S determinant(matrix<S, 4, 4> m) {
  using __detail::minor;
  return minor(m, 0, 0, 1) * minor(m, 2, 2, 3) - minor(m, 0, 0, 2) * minor(m, 2, 1, 3) +
         minor(m, 0, 0, 3) * minor(m, 2, 1, 2) + minor(m, 0, 1, 2) * minor(m, 2, 0, 3) -
         minor(m, 0, 1, 3) * minor(m, 2, 0, 2) + minor(m, 0, 2, 3) * minor(m, 2, 0, 1);
}

} // namespace hlsl
