// Whole structs and arrays at device addresses.
// REQUIRES: vulkan
// RUN: address-values %s hlslc
struct Root { uint64_t at; };
[[vk::push_constant]] Root Push;
struct Three { uint a, b[2]; };
typedef vk::BufferPointer<Three> Pointer;
#define MAIN [numthreads(1, 1, 1)] void main()

// The source is read before the target, which overlaps it, is written.
// BEFORE: 1 2 3 4  5 6 7 8
// AFTER:  1 1 2 3  5 5 6 7
MAIN {
  Pointer(Push.at + 4).Get() = Pointer(Push.at).Get();
  vk::RawBufferStore<Three>(Push.at + 20, Pointer(Push.at + 16).Get());
}

// Also if one of them is a bound buffer.
// BEFORE: 1 2 3 4
// AFTER:  1 1 2 3
RWStructuredBuffer<Three> Bound;
MAIN { Pointer(Push.at + 4).Get() = Bound[0]; }

// Matrices that lie in no struct go by rows, in an array too.
// BEFORE: 0 1 2 3  4 5 6 7
// AFTER:  5 6 2 3  4 5 6 7
typedef float2x2 Pair[2];
MAIN {
  vk::RawBufferStore(Push.at, asuint(vk::BufferPointer<Pair>(Push.at).Get()[1]._m01));
  vk::RawBufferStore(Push.at + 4, asuint(vk::RawBufferLoad<Pair>(Push.at)[1]._m10));
}
