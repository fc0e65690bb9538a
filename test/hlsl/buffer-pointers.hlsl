// vk::BufferPointer, vk::RawBufferLoad and vk::RawBufferStore.
// REQUIRES: vulkan
// RUN: address-values %s hlslc
template <typename T> struct Root { vk::BufferPointer<T> root; };
#define MAIN(T) [[vk::push_constant]] Root<T> Push; [numthreads(1, 1, 1)] void main()

// A list: its sum, and its first node unlinked.
// BEFORE: @16 0 0  1 0 @32  20 0 @48  300 0 0 0
// AFTER:  @32 321 0  1 0 @32  20 0 @48  300 0 0 0
typedef struct Node NodeType;
typedef vk::BufferPointer<NodeType, 16> Link;
struct Node { uint value; Link next; };
struct List { Link first; uint sum; };
MAIN(List) {
  // The test comes last, since lavapipe reads through null in an iteration that no thread runs.
  Link at = Push.root.Get().first;
  do {
    Push.root.Get().sum += at.Get().value;
    at = at.Get().next;
  } while ((uint64_t)at != 0);
  Push.root.Get().first = Push.root.Get().first.Get().next;
}

// Members lie as in a structured buffer. Arrays, matrices, swizzles, bit-fields and booleans.
// BEFORE: 1 2 3 4  10 11 12 13  20 21 22 23  0x75 2 1 0
// AFTER:  1 4 3 2  10 11 23 13  20 21 22 11  0x35 2 1 1
struct Data { uint a; uint3 v; uint list[4]; uint2x2 m; uint low : 4, high : 4; uint i; bool yes, no; };
MAIN(Data) {
  Push.root.Get().v.xz = Push.root.Get().v.zx;
  Push.root.Get().list[Push.root.Get().i] = Push.root.Get().m[1][1];
  Push.root.Get().m._m11 = Push.root.Get().list[1];
  Push.root.Get().high -= 4;
  Push.root.Get().no = Push.root.Get().yes;
}

// Pointers in a bound buffer, in locals and in choices; two of them may mean one place.
// BEFORE: @24 @28 1 0  5 6
// AFTER:  @28 @28 1 10  5 10
struct Table { vk::BufferPointer<int> a, b; uint which, seen; };
RWStructuredBuffer<Table> Tables;
template <typename T, uint A> void add(vk::BufferPointer<T, A> to, T value) { to.Get() += value; }
[numthreads(1, 1, 1)] void main() {
  vk::BufferPointer<int> both[2] = {Tables[0].a, Tables[0].b};
  [[vk::aliased_pointer]] vk::BufferPointer<int> chosen = Tables[0].which ? both[1] : both[0];
  add(both[Tables[0].which], 4);
  Tables[0].seen = chosen.Get();
  Tables[0].a = chosen;
}

// Casts, methods and atomics.
// BEFORE: 3 0x40000000 7 0 0 0
// AFTER:  8 0x40000000 9 0x40000000 7 1
struct Base { int count; void bump() { count++; } };
struct Derived : Base { float f; uint most, bits, old, is_set; };
[[vk::ext_instruction(234)]] int atomic_add([[vk::ext_reference]] int place, uint scope, uint order, int value);
MAIN(Derived) {
  vk::BufferPointer<Base> base = vk::static_pointer_cast<Base>(Push.root);
  base.Get().bump();
  atomic_add(base.Get().count, vk::DeviceScope, 0, 4);
  Push.root.Get().bits = vk::reinterpret_pointer_cast<uint2>(Push.root).Get().y;
  InterlockedMax(Push.root.Get().most, 9u, Push.root.Get().old);
  if (base)
    Push.root.Get().is_set = 1;
}

// Raw accesses of each size. The double is aligned to 4 bytes only, and a word to 1.
// BEFORE: 0x44332211 0x88776655 0 0x40000000  1 2 3 4  0 0 0 0  0 0 0 0 0
// AFTER:  0x44332211 0x88776655 0 0x40000000  1 2 3 4  0x55443322 0x4433 3 4  1 0 0x40100000 2 1
struct Pair { uint2 a; bool b; uint c; };
MAIN(uint) {
  uint64_t at = (uint64_t)Push.root;
  vk::RawBufferStore(at + 32, vk::RawBufferLoad(at + 1, 1));
  vk::RawBufferStore<uint16_t>(at + 36, vk::RawBufferLoad<uint16_t>(at + 2));
  Pair pair = vk::RawBufferLoad<Pair>(at + 16, 16);
  vk::RawBufferStore(at + 40, uint2(vk::RawBufferLoad<uint4>(at + 16, 16).z, pair.c), 8);
  vk::RawBufferStore<bool>(at + 48, pair.b);
  vk::RawBufferStore<double>(at + 52, vk::RawBufferLoad<double>(at + 8, 8) * 2);
  vk::RawBufferStore<uint2>(at + 60, pair.a.yx);
}

// A matrix goes by columns in a struct, and by rows alone.
// BEFORE: 0 0x3f800000 0x40000000 0x40400000  0 0 0 0
// AFTER:  0 0x3f800000 0x40000000 0x40400000  2 1 1 0
struct Wrapped { float2x2 m; };
MAIN(uint) {
  uint64_t at = (uint64_t)Push.root;
  vk::RawBufferStore<uint>(at + 16, vk::RawBufferLoad<Wrapped>(at).m._m01);
  vk::RawBufferStore<uint>(at + 20, vk::RawBufferLoad<float2x2>(at)._m01);
  vk::RawBufferStore<uint>(at + 24, vk::BufferPointer<float2x2>(at).Get()._m01);
}

// Bytes, as a type of inline SPIR-V.
// BEFORE: 0x44332211 0
// AFTER:  0x44332244 0x33
using Byte [[vk::ext_capability(4448)]] = vk::SpirvType<21, 1, 1,
    vk::Literal<vk::integral_constant<uint, 8>>, vk::Literal<vk::integral_constant<bool, false>>>;
[[vk::ext_instruction(113)]] uint widen(Byte value);
struct Bytes { Byte bytes[4]; uint third; };
MAIN(Bytes) {
  Push.root.Get().third = widen(Push.root.Get().bytes[2]);
  Push.root.Get().bytes[0] = vk::RawBufferLoad<Byte>((uint64_t)Push.root + 3, 1);
}

// Pointers in groupshared and static memory, through `inout`, as the operand of an instruction, and
// an array at a varying index. A float is added atomically.
// BEFORE: 1 0x3f800000 0x40000000 0
// AFTER:  1 0x3f800000 0x40a00000 0x3f800000
struct Floats { uint which; float list[3]; };
groupshared vk::BufferPointer<Floats> Shared[2];
static vk::BufferPointer<Floats> Kept;
[[vk::ext_capability(6033), vk::ext_extension("SPV_EXT_shader_atomic_float_add")]]
[[vk::ext_instruction(6035)]] float atomic_add([[vk::ext_reference]] float place, uint scope, uint order, float value);
[[vk::ext_instruction(83)]] vk::BufferPointer<Floats> same(vk::BufferPointer<Floats> p);
void take(inout vk::BufferPointer<Floats> p, uint i) { p = same(Shared[i]); }
void halve(inout float x) { x /= 2; }
MAIN(Floats) {
  uint i = Push.root.Get().which;
  Shared[i] = Push.root;
  take(Kept, i);
  Kept.Get().list[i + 1] = atomic_add(Kept.Get().list[i], vk::DeviceScope, 0, 3);
  halve(Kept.Get().list[2]);
}
