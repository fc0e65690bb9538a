// The scalar types that clang lacks, and the short names of all vectors and matrices.
namespace hlsl {

typedef unsigned int uint;
typedef unsigned int dword;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;
typedef float float32_t;
typedef double float64_t;

// A minimum precision is met by any larger one.
#ifdef __HLSL_ENABLE_16_BIT
typedef short int16_t;
typedef unsigned short uint16_t;
typedef half float16_t;
typedef short min16int;
typedef unsigned short min16uint;
#else
typedef int min16int;
typedef unsigned int min16uint;
#endif
typedef half min16float;
typedef half min10float;
typedef min16int min12int;

#define __HLSL_ROWS(T, N) \
  typedef vector<T, N> T##N; \
  typedef matrix<T, N, 1> T##N##x1; \
  typedef matrix<T, N, 2> T##N##x2; \
  typedef matrix<T, N, 3> T##N##x3; \
  typedef matrix<T, N, 4> T##N##x4;
#define __HLSL_SHAPES(T) __HLSL_ROWS(T, 1) __HLSL_ROWS(T, 2) __HLSL_ROWS(T, 3) __HLSL_ROWS(T, 4)

__HLSL_SHAPES(bool)
__HLSL_SHAPES(int)
__HLSL_SHAPES(uint)
__HLSL_SHAPES(dword)
__HLSL_SHAPES(half)
__HLSL_SHAPES(float)
__HLSL_SHAPES(double)
__HLSL_SHAPES(int32_t)
__HLSL_SHAPES(uint32_t)
__HLSL_SHAPES(int64_t)
__HLSL_SHAPES(uint64_t)
__HLSL_SHAPES(float32_t)
__HLSL_SHAPES(float64_t)
__HLSL_SHAPES(min16int)
__HLSL_SHAPES(min12int)
__HLSL_SHAPES(min16uint)
__HLSL_SHAPES(min16float)
__HLSL_SHAPES(min10float)
#ifdef __HLSL_ENABLE_16_BIT
__HLSL_SHAPES(int16_t)
__HLSL_SHAPES(uint16_t)
__HLSL_SHAPES(float16_t)
#endif

#undef __HLSL_SHAPES
#undef __HLSL_ROWS

} // namespace hlsl
