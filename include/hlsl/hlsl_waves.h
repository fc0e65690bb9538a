// Barriers, and operations across the threads of a wave or a quad.
namespace hlsl {

// The passes turn a call to hlsl::__op::a_b into the operation `a.b`; see docs/frontends.md.
namespace __op {
void group_memory_barrier();
void device_memory_barrier();
void device_memory_barrier_with_group_sync();
void all_memory_barrier();
void all_memory_barrier_with_group_sync();
uint wave_prefix_countbits(bool bit);
template <typename V> __detail::as_bool<V> wave_all_equal(V value);
template <typename V> V wave_readfirst(V value);
// Clang's builtins for these promote a float to a double, and take any vector for a signed one.
template <typename V> V wave_readlane(V value, uint lane);
template <typename V> V wave_reduce_sum(V value);
template <typename V> V wave_reduce_min(V value);
template <typename V> V wave_reduce_max(V value);
template <typename V> V wave_reduce_umin(V value);
template <typename V> V wave_reduce_umax(V value);

template <typename V> V wave_reduce_product(V value);
template <typename V> V wave_reduce_and(V value);
template <typename V> V wave_reduce_or(V value);
template <typename V> V wave_reduce_xor(V value);
template <typename V> V wave_prefix_sum(V value);
template <typename V> V wave_prefix_product(V value);
template <typename V> V quad_readlane(V value, uint lane);
template <typename V> V quad_across_x(V value);
template <typename V> V quad_across_y(V value);
template <typename V> V quad_across_diagonal(V value);
} // namespace __op

namespace __detail {
template <typename V> V wave_min(V value) {
  if ((scalar_of<V>)-1 > 0) return __op::wave_reduce_umin(value);
  else return __op::wave_reduce_min(value);
}
template <typename V> V wave_max(V value) {
  if ((scalar_of<V>)-1 > 0) return __op::wave_reduce_umax(value);
  else return __op::wave_reduce_max(value);
}
} // namespace __detail

inline void GroupMemoryBarrier() { __op::group_memory_barrier(); }
inline void GroupMemoryBarrierWithGroupSync() { __builtin_hlsl_group_memory_barrier_with_group_sync(); }
inline void DeviceMemoryBarrier() { __op::device_memory_barrier(); }
inline void DeviceMemoryBarrierWithGroupSync() { __op::device_memory_barrier_with_group_sync(); }
inline void AllMemoryBarrier() { __op::all_memory_barrier(); }
inline void AllMemoryBarrierWithGroupSync() { __op::all_memory_barrier_with_group_sync(); }

inline uint WaveGetLaneCount() { return __builtin_hlsl_wave_get_lane_count(); }
inline uint WaveGetLaneIndex() { return __builtin_hlsl_wave_get_lane_index(); }
inline bool WaveIsFirstLane() { return __builtin_hlsl_wave_is_first_lane(); }
inline bool WaveActiveAllTrue(bool bit) { return __builtin_hlsl_wave_active_all_true(bit); }
inline bool WaveActiveAnyTrue(bool bit) { return __builtin_hlsl_wave_active_any_true(bit); }
inline uint4 WaveActiveBallot(bool bit) { return __builtin_hlsl_wave_active_ballot(bit); }
inline uint WaveActiveCountBits(bool bit) { return __builtin_hlsl_wave_active_count_bits(bit); }
inline uint WavePrefixCountBits(bool bit) { return __op::wave_prefix_countbits(bit); }

__HLSL_UNARY(WaveActiveAllEqual, numeric, as_bool, __op::wave_all_equal(x))
__HLSL_UNARY(WaveActiveBitAnd, integral, any_type, __op::wave_reduce_and(x))
__HLSL_UNARY(WaveActiveBitOr, integral, any_type, __op::wave_reduce_or(x))
__HLSL_UNARY(WaveActiveBitXor, integral, any_type, __op::wave_reduce_xor(x))
__HLSL_UNARY(WaveActiveMax, numeric, any_type, __detail::wave_max(x))
__HLSL_UNARY(WaveActiveMin, numeric, any_type, __detail::wave_min(x))
__HLSL_UNARY(WaveActiveProduct, numeric, any_type, __op::wave_reduce_product(x))
__HLSL_UNARY(WaveActiveSum, numeric, any_type, __op::wave_reduce_sum(x))
__HLSL_UNARY(WavePrefixProduct, numeric, any_type, __op::wave_prefix_product(x))
__HLSL_UNARY(WavePrefixSum, numeric, any_type, __op::wave_prefix_sum(x))

// Booleans travel as integers.
#define __HLSL_MOVE(name, operation, parameters, ...) \
  template <typename A> __detail::any_type<A> name parameters { \
    __HLSL_BEGIN(numeric, A) __HLSL_TAKE(x, a) \
    typedef __detail::flat<__detail::any_type<A> > R; \
    return R::to((typename R::type)operation(__VA_ARGS__)); \
  }
__HLSL_MOVE(WaveReadLaneFirst, __op::wave_readfirst, (A a), x)
__HLSL_MOVE(WaveReadLaneAt, __op::wave_readlane, (A a, uint lane), x, lane)
__HLSL_MOVE(QuadReadLaneAt, __op::quad_readlane, (A a, uint lane), x, lane)
__HLSL_MOVE(QuadReadAcrossX, __op::quad_across_x, (A a), x)
__HLSL_MOVE(QuadReadAcrossY, __op::quad_across_y, (A a), x)
__HLSL_MOVE(QuadReadAcrossDiagonal, __op::quad_across_diagonal, (A a), x)

template <int = 0> bool QuadAny(bool bit) {
  uint pair = uint(bit) | QuadReadAcrossX(uint(bit));
  return pair | QuadReadAcrossY(pair);
}
template <int = 0> bool QuadAll(bool bit) { return !QuadAny(!bit); }

// Vulkan has these only as a vendor's extension, so both targets ask each lane in turn.
namespace __detail {
inline bool has_lane(uint4 mask, uint lane) { return mask[lane >> 5] >> lane & 1; }
inline uint4 lane_mask(uint lane, bool bit) { return uint4((uint4)(lane >> 5) == uint4(0, 1, 2, 3)) * (uint(bit) << lane); }
} // namespace __detail

template <typename A> uint4 WaveMatch(A a) {
  __HLSL_BEGIN(numeric, A) __HLSL_TAKE(x, a)
  uint4 same = 0;
  for (uint lane = 0; lane < WaveGetLaneCount(); ++lane)
    same |= __detail::lane_mask(lane, all(x == WaveReadLaneAt(x, lane)) | (lane == WaveGetLaneIndex()));
  return same & WaveActiveBallot(true);
}

#define __HLSL_MULTI_PREFIX(name, Kind, operation, identity) \
  template <typename A> __detail::Kind<A> name(A a, uint4 mask) { \
    __HLSL_BEGIN(Kind, A) __HLSL_TAKE(x, a) \
    V result = (V)(S)identity; \
    mask &= WaveActiveBallot(true); \
    for (uint lane = 0; lane < WaveGetLaneCount(); ++lane) { \
      V joined = result operation WaveReadLaneAt(x, lane); \
      bool is_earlier = lane < WaveGetLaneIndex(), is_member = __detail::has_lane(mask, lane); \
      result = select(and(is_earlier, is_member), joined, result); \
    } \
    __HLSL_GIVE(any_type, result) \
  }
__HLSL_MULTI_PREFIX(WaveMultiPrefixSum, numeric, +, 0)
__HLSL_MULTI_PREFIX(WaveMultiPrefixProduct, numeric, *, 1)
__HLSL_MULTI_PREFIX(WaveMultiPrefixBitAnd, integral, &, -1)
__HLSL_MULTI_PREFIX(WaveMultiPrefixBitOr, integral, |, 0)
__HLSL_MULTI_PREFIX(WaveMultiPrefixBitXor, integral, ^, 0)

template <int = 0> uint WaveMultiPrefixCountBits(bool bit, uint4 mask) { return WaveMultiPrefixSum(uint(bit), mask); }

} // namespace hlsl
