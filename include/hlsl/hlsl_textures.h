// Textures and samplers. Clang 22 has no handle types for them, so each is a structured buffer of an
// `image` until the passes give it its true type. No method calls another: clang crashes on that.
namespace hlsl {
namespace __op {
#define __HLSL_DECLARE(name) template <typename R, typename... Operands> R resource_##name(Operands...);
__HLSL_DECLARE(sample) __HLSL_DECLARE(sample_clamp)
__HLSL_DECLARE(samplebias) __HLSL_DECLARE(samplebias_clamp)
__HLSL_DECLARE(samplegrad) __HLSL_DECLARE(samplegrad_clamp)
__HLSL_DECLARE(samplecmp) __HLSL_DECLARE(samplecmp_clamp)
__HLSL_DECLARE(samplelevel) __HLSL_DECLARE(samplecmplevelzero)
__HLSL_DECLARE(gather) __HLSL_DECLARE(gather_cmp)
__HLSL_DECLARE(calculate_lod) __HLSL_DECLARE(calculate_lod_unclamped)
__HLSL_DECLARE(load_level) __HLSL_DECLARE(load_ms) __HLSL_DECLARE(getpointer)
__HLSL_DECLARE(getdimensions_x) __HLSL_DECLARE(getdimensions_levels_x)
__HLSL_DECLARE(getdimensions_xy) __HLSL_DECLARE(getdimensions_levels_xy)
__HLSL_DECLARE(getdimensions_xyz) __HLSL_DECLARE(getdimensions_levels_xyz)
__HLSL_DECLARE(getdimensions_ms_xy) __HLSL_DECLARE(getdimensions_ms_xyz)
#undef __HLSL_DECLARE
} // namespace __op

namespace __detail {
// A texel as the texture holds it.
template <typename T> using held = like<typename pick<facts<T>::rank == 0, uint, scalar_of<T> >::type, T>;

// The kinds have DXIL's numbers. The variant is a sample count, or whether a sampler compares.
template <typename T, int Kind, int Variant> struct image {
  char code[Kind + 32 * is<T>::signed_integer + 64 * Variant];
  held<T> texel;
};

template <typename S, int N> using some = typename shaped<S, 0, (N > 1 ? N : 0)>::type;

} // namespace __detail

// Only `sizeof` makes clang complete the contained type.
#define __HLSL_HANDLE(Type, Class, ...) \
  typedef char __completed[sizeof(__detail::image<__VA_ARGS__>)]; \
  __hlsl_resource_t [[hlsl::resource_class(Class)]] [[hlsl::raw_buffer]] \
      [[hlsl::contained_type(__detail::image<__VA_ARGS__>)]] __handle; \
  __HLSL_CONSTRUCTORS(Type, ) __HLSL_OPAQUE(Type)

template <int Compares> struct __Sampler { __HLSL_HANDLE(__Sampler, SRV, uint, 14, Compares) };
typedef __Sampler<0> SamplerState;
typedef __Sampler<1> SamplerComparisonState;
namespace __detail {
typedef SamplerState old_sampler;
} // namespace __detail

// The types of coordinates: Axes leaves the layer out, and Place has it.
#define __HLSL_TEXTURE(Type, Class, Kind, Variant, axes, layers) \
  __HLSL_HANDLE(Type, Class, T, Kind, Variant) \
  typedef __detail::held<T> Held; \
  typedef vector<__detail::scalar_of<Held>, 4> Four; \
  typedef __detail::some<float, axes> Axes; \
  typedef __detail::some<float, axes + layers> Place; \
  typedef __detail::some<int, axes> Offset; \
  typedef __detail::some<uint, axes + layers> Index;

// `Extra` is nothing for a cube, and else the parameter for an offset.
#define __HLSL_OFFSET() , Offset offset = (Offset)0
#define __HLSL_GIVEN_OFFSET() , Offset offset
#define __HLSL_NOTHING()
#define __HLSL_UNPACK(...) __VA_ARGS__
#define __HLSL_FILTER(Result, Stored, name, operation, Sampler, parameters, arguments, Extra, offset) \
  Result name(Sampler s, Place at __HLSL_UNPACK parameters Extra()) const { \
    return (Result)__op::resource_##operation<Stored>(this, s, at __HLSL_UNPACK arguments, offset); \
  }
#define __HLSL_CLAMPED(Result, Stored, name, operation, Sampler, parameters, arguments, Extra, Given, offset) \
  __HLSL_FILTER(Result, Stored, name, operation, Sampler, parameters, arguments, Extra, offset) \
  Result name(Sampler s, Place at __HLSL_UNPACK parameters Given(), float clamp) const { \
    return (Result)__op::resource_##operation##_clamp<Stored>(this, s, at __HLSL_UNPACK arguments, offset, clamp); \
  }

#define __HLSL_SAMPLE(Extra, Given, offset) \
  __HLSL_CLAMPED(T, Held, Sample, sample, SamplerState, (), (), Extra, Given, offset) \
  __HLSL_CLAMPED(T, Held, SampleBias, samplebias, SamplerState, (, float bias), (, bias), Extra, Given, offset) \
  __HLSL_CLAMPED(T, Held, SampleGrad, samplegrad, SamplerState, (, Axes x, Axes y), (, x, y), Extra, Given, offset) \
  __HLSL_FILTER(T, Held, SampleLevel, samplelevel, SamplerState, (, float level), (, level), Extra, offset) \
  float CalculateLevelOfDetail(SamplerState s, Axes at) const { \
    return __op::resource_calculate_lod<float>(this, s, at); \
  } \
  float CalculateLevelOfDetailUnclamped(SamplerState s, Axes at) const { \
    return __op::resource_calculate_lod_unclamped<float>(this, s, at); \
  }

#define __HLSL_SAMPLE_CMP(Extra, Given, offset) \
  __HLSL_CLAMPED(float, float, SampleCmp, samplecmp, SamplerComparisonState, (, float value), (, value), \
                 Extra, Given, offset) \
  __HLSL_FILTER(float, float, SampleCmpLevelZero, samplecmplevelzero, SamplerComparisonState, \
                (, float value), (, value), Extra, offset)

// X(the method's suffix, its channel, ...)
#define __HLSL_CHANNELS(X, ...) \
  X(Red, 0, __VA_ARGS__) X(Green, 1, __VA_ARGS__) X(Blue, 2, __VA_ARGS__) X(Alpha, 3, __VA_ARGS__)
#define __HLSL_GATHER_CHANNEL(Channel, n, Extra, offset) \
  __HLSL_FILTER(Four, Four, Gather##Channel, gather, SamplerState, (), (, n), Extra, offset) \
  __HLSL_FILTER(float4, float4, GatherCmp##Channel, gather_cmp, SamplerComparisonState, (, float value), \
                (, value, n), Extra, offset)
#define __HLSL_GATHER(...) __HLSL_GATHER_CHANNEL(, 0, __VA_ARGS__) __HLSL_CHANNELS(__HLSL_GATHER_CHANNEL, __VA_ARGS__)

// Each of the four texels has an offset of its own.
#define __HLSL_GATHER_EACH(Result, name, operation, Sampler, parameters, ...) \
  Result name(Sampler s, Place at __HLSL_UNPACK parameters, int2 a, int2 b, int2 c, int2 d) const { \
    return Result(__op::operation<Result>(this, s, at, __VA_ARGS__, a).x, \
                  __op::operation<Result>(this, s, at, __VA_ARGS__, b).y, \
                  __op::operation<Result>(this, s, at, __VA_ARGS__, c).z, \
                  __op::operation<Result>(this, s, at, __VA_ARGS__, d).w); \
  }
#define __HLSL_GATHER_FOUR(Channel, n, unused) \
  __HLSL_GATHER_EACH(Four, Gather##Channel, resource_gather, SamplerState, (), n) \
  __HLSL_GATHER_EACH(float4, GatherCmp##Channel, resource_gather_cmp, SamplerComparisonState, (, float value), value, n)

// `level` is the lane of a location after `lanes`.
#define __HLSL_LOAD(Type, Location, lanes, level) \
  T Load(Location at, Offset offset = (Offset)0) const { \
    return (T)__op::resource_load_level<Held>(this, at.lanes, at.level, offset); \
  } \
  T operator[](Index at) const { return (T)__op::resource_load_level<Held>(this, at, 0, (Offset)0); }
#define __HLSL_LOAD_SAMPLE(Type, Location) \
  T Load(Location at, int sample, Offset offset = (Offset)0) const { \
    return (T)__op::resource_load_ms<Held>(this, at, sample, offset); \
  } \
  T operator[](Index at) const { return (T)__op::resource_load_ms<Held>(this, at, 0, (Offset)0); }

#define __HLSL_WRITE(Location) \
  typedef typename __detail::reference<T>::type Reference; \
  Reference operator[](Index at) const { return __op::resource_getpointer<Reference>(this, at); } \
  T Load(Location at) const { return (T)__op::resource_load_level<Held>(this, at, 0, (Offset)0); }

// GetDimensions, by the number of its results, each of which may have any type.
#define __HLSL_SIZE1(operation, parameters, ...) \
  template <typename A> void GetDimensions(__HLSL_UNPACK parameters out A a) const { \
    a = (A)__op::resource_getdimensions_##operation<uint>(__VA_ARGS__); \
  }
#define __HLSL_SIZE2(operation, parameters, ...) \
  template <typename A, typename B> void GetDimensions(__HLSL_UNPACK parameters out A a, out B b) const { \
    uint2 sizes = __op::resource_getdimensions_##operation<uint2>(__VA_ARGS__); \
    a = (A)sizes.x, b = (B)sizes.y; \
  }
#define __HLSL_SIZE3(operation, parameters, ...) \
  template <typename A, typename B, typename C> \
  void GetDimensions(__HLSL_UNPACK parameters out A a, out B b, out C c) const { \
    uint3 sizes = __op::resource_getdimensions_##operation<uint3>(__VA_ARGS__); \
    a = (A)sizes.x, b = (B)sizes.y, c = (C)sizes.z; \
  }
#define __HLSL_SIZE4(operation, parameters, ...) \
  template <typename A, typename B, typename C, typename D> \
  void GetDimensions(__HLSL_UNPACK parameters out A a, out B b, out C c, out D d) const { \
    uint4 sizes = __op::resource_getdimensions_##operation<uint4>(__VA_ARGS__); \
    a = (A)sizes.x, b = (B)sizes.y, c = (C)sizes.z, d = (D)sizes.w; \
  }
#define __HLSL_SIZES(n, more, lanes) \
  __HLSL_SIZE##n(lanes, (), this) __HLSL_SIZE##more(levels_##lanes, (uint level, ), this, level)

#define __HLSL_WITH_OFFSET(Family) Family(__HLSL_OFFSET, __HLSL_GIVEN_OFFSET, offset)
#define __HLSL_FLAT_FAMILIES \
  __HLSL_WITH_OFFSET(__HLSL_SAMPLE) __HLSL_WITH_OFFSET(__HLSL_SAMPLE_CMP)
#define __HLSL_2D_FAMILIES \
  __HLSL_FLAT_FAMILIES __HLSL_GATHER(__HLSL_OFFSET, offset) __HLSL_CHANNELS(__HLSL_GATHER_FOUR, )
#define __HLSL_CUBE_FAMILIES \
  __HLSL_SAMPLE(__HLSL_NOTHING, __HLSL_NOTHING, (Offset)0) \
  __HLSL_SAMPLE_CMP(__HLSL_NOTHING, __HLSL_NOTHING, (Offset)0) __HLSL_GATHER(__HLSL_NOTHING, (Offset)0)

#define __HLSL_TYPE(Type, Class, Kind, axes, layers, ...) \
  template <typename T = float4> struct Type { __HLSL_TEXTURE(Type, Class, Kind, 0, axes, layers) __VA_ARGS__ };
#define __HLSL_MS_TYPE(Type, Kind, layers, ...) \
  template <typename T, int Samples = 0> struct Type { \
    __HLSL_TEXTURE(Type, SRV, Kind, Samples, 2, layers) __VA_ARGS__ \
  };

__HLSL_TYPE(Texture1D, SRV, 1, 1, 0, __HLSL_FLAT_FAMILIES __HLSL_LOAD(Texture1D, int2, x, y) __HLSL_SIZES(1, 2, x))
__HLSL_TYPE(Texture1DArray, SRV, 6, 1, 1,
            __HLSL_FLAT_FAMILIES __HLSL_LOAD(Texture1DArray, int3, xy, z) __HLSL_SIZES(2, 3, xy))
__HLSL_TYPE(Texture2D, SRV, 2, 2, 0, __HLSL_2D_FAMILIES __HLSL_LOAD(Texture2D, int3, xy, z) __HLSL_SIZES(2, 3, xy))
__HLSL_TYPE(Texture2DArray, SRV, 7, 2, 1,
            __HLSL_2D_FAMILIES __HLSL_LOAD(Texture2DArray, int4, xyz, w) __HLSL_SIZES(3, 4, xyz))
__HLSL_TYPE(Texture3D, SRV, 4, 3, 0,
            __HLSL_WITH_OFFSET(__HLSL_SAMPLE) __HLSL_LOAD(Texture3D, int4, xyz, w) __HLSL_SIZES(3, 4, xyz))
__HLSL_TYPE(TextureCube, SRV, 5, 3, 0, __HLSL_CUBE_FAMILIES __HLSL_SIZES(2, 3, xy))
__HLSL_TYPE(TextureCubeArray, SRV, 9, 3, 1, __HLSL_CUBE_FAMILIES __HLSL_SIZES(3, 4, xyz))
__HLSL_MS_TYPE(Texture2DMS, 3, 0, __HLSL_LOAD_SAMPLE(Texture2DMS, int2) __HLSL_SIZE3(ms_xy, (), this))
__HLSL_MS_TYPE(Texture2DMSArray, 8, 1, __HLSL_LOAD_SAMPLE(Texture2DMSArray, int3) __HLSL_SIZE4(ms_xyz, (), this))
__HLSL_TYPE(RWTexture1D, UAV, 1, 1, 0, __HLSL_WRITE(int) __HLSL_SIZE1(x, (), this))
__HLSL_TYPE(RWTexture1DArray, UAV, 6, 1, 1, __HLSL_WRITE(int2) __HLSL_SIZE2(xy, (), this))
__HLSL_TYPE(RWTexture2D, UAV, 2, 2, 0, __HLSL_WRITE(int2) __HLSL_SIZE2(xy, (), this))
__HLSL_TYPE(RWTexture2DArray, UAV, 7, 2, 1, __HLSL_WRITE(int3) __HLSL_SIZE3(xyz, (), this))
__HLSL_TYPE(RWTexture3D, UAV, 4, 3, 0, __HLSL_WRITE(int3) __HLSL_SIZE3(xyz, (), this))
} // namespace hlsl
