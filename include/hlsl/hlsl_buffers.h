// The buffer types that clang lacks, or has without their methods.
namespace hlsl {
namespace __op {

template <typename T, typename Buffer> T load_bytes(Buffer buffer, uint offset);
template <typename T, typename Buffer> void store_bytes(Buffer buffer, uint offset, T value);
template <typename R, typename Buffer> R bytes_at(Buffer buffer, uint offset);
template <typename Buffer> Buffer with_constants(Buffer buffer);

} // namespace __op
namespace __detail {

// Not a method: clang crashes where a method of a template calls a member template.
template <typename S, typename Buffer> typename reference<S>::type bytes_at(Buffer buffer, uint offset) {
  return __op::bytes_at<typename reference<S>::type>(buffer, offset);
}

// A matrix travels in a struct, so that it is copied in memory's order.
template <typename T> struct in_bytes {
  typedef T type;
  static T wrap(T value) { return value; }
  static T unwrap(T value) { return value; }
};
template <typename S, int R, int C> struct in_bytes<matrix<S, R, C> > {
  struct type { matrix<S, R, C> value; };
  static type wrap(matrix<S, R, C> value) { type box; box.value = value; return box; }
  static matrix<S, R, C> unwrap(type box) { return box.value; }
};

} // namespace __detail

// What clang calls to bind a global resource. `finish` makes the resource out of one with a handle.
#define __HLSL_CONSTRUCTOR(Type, name, builtin, finish) \
  static Type name(uint place, uint space, int size, uint index, __detail::string label) { \
    Type resource; \
    resource.__handle = builtin(resource.__handle, place, space, size, index, label); \
    return finish(resource); \
  }
#define __HLSL_CONSTRUCTORS(Type, finish) \
  __HLSL_CONSTRUCTOR(Type, __createFromBinding, __builtin_hlsl_resource_handlefrombinding, finish) \
  __HLSL_CONSTRUCTOR(Type, __createFromImplicitBinding, __builtin_hlsl_resource_handlefromimplicitbinding, finish)

// Unless it has a constructor, an initializer list takes a resource apart and loses the handle.
#define __HLSL_OPAQUE(Type) Type() = default; explicit Type(__detail::string);

template <typename T> struct ConstantBuffer : T {
  __hlsl_resource_t [[hlsl::resource_class(CBuffer)]] [[hlsl::contained_type(T)]] __handle;
  __HLSL_CONSTRUCTORS(ConstantBuffer, __op::with_constants)
};

#define __HLSL_READ_BYTES(Type, ...) \
  __hlsl_resource_t __VA_ARGS__ [[hlsl::raw_buffer]] [[hlsl::contained_type(char)]] __handle; \
  __HLSL_CONSTRUCTORS(Type, ) __HLSL_OPAQUE(Type) \
  template <typename T = uint> T Load(uint offset) const { \
    return __detail::in_bytes<T>::unwrap(__op::load_bytes<typename __detail::in_bytes<T>::type>(this, offset)); \
  } \
  uint2 Load2(uint offset) const { return __op::load_bytes<uint2>(this, offset); } \
  uint3 Load3(uint offset) const { return __op::load_bytes<uint3>(this, offset); } \
  uint4 Load4(uint offset) const { return __op::load_bytes<uint4>(this, offset); } \
  template <typename O> void GetDimensions(out O bytes) const { \
    uint size; \
    __builtin_hlsl_resource_getdimensions_x(__handle, size); \
    bytes = size; \
  }

// The value's type says whether a minimum or maximum is signed.
#define __HLSL_BYTE_ATOMIC(name, if_signed, otherwise, suffix, Signed, Unsigned) \
  template <typename V, typename O> void name##suffix(uint offset, V value, out O original) const { \
    typedef typename __detail::pick<__detail::is<V>::signed_integer, Signed, Unsigned>::type S; \
    hlsl::name(__detail::bytes_at<S>(this, offset), (S)value, original); \
  } \
  template <typename V> void name##suffix(uint offset, V value) const { \
    typedef typename __detail::pick<__detail::is<V>::signed_integer, Signed, Unsigned>::type S; \
    hlsl::name(__detail::bytes_at<S>(this, offset), (S)value); \
  }
#define __HLSL_BYTE_COMPARE(suffix, function_suffix, S) \
  template <typename O> void InterlockedCompareExchange##suffix(uint offset, S expected, S value, out O original) const { \
    hlsl::InterlockedCompareExchange##function_suffix(__detail::bytes_at<S>(this, offset), expected, value, original); \
  } \
  void InterlockedCompareStore##suffix(uint offset, S expected, S value) const { \
    hlsl::InterlockedCompareStore##function_suffix(__detail::bytes_at<S>(this, offset), expected, value); \
  }

#define __HLSL_WRITE_BYTES \
  template <typename T> void Store(uint offset, T value) const { \
    __op::store_bytes(this, offset, __detail::in_bytes<T>::wrap(value)); \
  } \
  void Store2(uint offset, uint2 value) const { __op::store_bytes(this, offset, value); } \
  void Store3(uint offset, uint3 value) const { __op::store_bytes(this, offset, value); } \
  void Store4(uint offset, uint4 value) const { __op::store_bytes(this, offset, value); } \
  __HLSL_ATOMICS(__HLSL_BYTE_ATOMIC, , int, uint) \
  __HLSL_ATOMICS(__HLSL_BYTE_ATOMIC, 64, int64_t, uint64_t) \
  __HLSL_BYTE_ATOMIC(InterlockedExchange, , , Float, float, float) \
  __HLSL_BYTE_COMPARE(, , uint) \
  __HLSL_BYTE_COMPARE(64, , uint64_t) \
  __HLSL_BYTE_COMPARE(FloatBitwise, FloatBitwise, float)

// Clang declares these names itself, so they are redirected. Templates are compiled only if used.
#define __HLSL_BYTES(Type, attributes, ...) \
  template <int = 0> struct Type { __HLSL_READ_BYTES(Type, attributes) __VA_ARGS__ };
__HLSL_BYTES(__ByteAddressBuffer, [[hlsl::resource_class(SRV)]], )
__HLSL_BYTES(__RWByteAddressBuffer, [[hlsl::resource_class(UAV)]], __HLSL_WRITE_BYTES)
__HLSL_BYTES(__RasterizerOrderedByteAddressBuffer, [[hlsl::resource_class(UAV)]] [[hlsl::is_rov]], __HLSL_WRITE_BYTES)
#define ByteAddressBuffer __ByteAddressBuffer<>
#define RWByteAddressBuffer __RWByteAddressBuffer<>
#define RasterizerOrderedByteAddressBuffer __RasterizerOrderedByteAddressBuffer<>

} // namespace hlsl
