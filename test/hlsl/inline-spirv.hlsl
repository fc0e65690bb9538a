// Instructions, references, types and variables of inline SPIR-V.
// RUN: hlsl-values %s spirv --threads 4
// RUN: hlsl-values %s spirv --threads 4 -- -DVULKAN_MEMORY
#ifdef VULKAN_MEMORY
[[vk::ext_capability(5345)]] static int Unused;
#endif
enum { OpLoad = 61, OpStore, OpAccessChain = 65, OpCopyObject = 83, OpTranspose, OpBitcast = 124 };
template <uint N> using Word = vk::Literal<vk::integral_constant<uint, N>>;
template <uint storage, typename T> using Pointer = vk::SpirvOpaqueType<32, Word<storage>, T>;

template <typename R, typename A> [[vk::ext_instruction(OpBitcast)]] R bits(A value);
template <typename T> [[vk::ext_instruction(OpCopyObject)]] T same(T value);
template <typename T>
[[vk::ext_instruction(OpLoad)]] T load([[vk::ext_reference]] T place, [[vk::ext_literal]] int mask = 0);
template <typename T> [[vk::ext_instruction(OpStore)]] void store([[vk::ext_reference]] T place, T value);
template <typename T>
[[vk::ext_instruction(234)]] T atomic_add([[vk::ext_reference]] T place, uint scope, uint order, T value);
[[vk::ext_instruction(45, "GLSL.std.450")]] int2 clamped(int2 value, int2 low, int2 high);
[[vk::ext_instruction(35, "GLSL.std.450")]] float split(float value, [[vk::ext_reference]] float whole);
[[vk::ext_instruction(OpTranspose)]] float3x2 turned(float2x3 m);
[[vk::ext_instruction(349)]] uint wave_sum(uint scope, [[vk::ext_literal]] uint operation, uint value);
[[vk::ext_instruction(224)]] void barrier(uint threads, uint scope, uint order);

struct Carry { uint sum, carry; };
[[vk::ext_instruction(149)]] Carry add_carry(uint a, uint b);
struct Mixed { int a; float2 b[2]; bool c; int2x2 d; };

// A vector as a type that the compiler knows nothing of.
using Opaque = vk::SpirvOpaqueType<23, float, Word<2>>;
[[vk::ext_instruction(80)]] Opaque pack(float x, float y);
[[vk::ext_instruction(129)]] Opaque plus(Opaque a, Opaque b);
[[vk::ext_instruction(81)]] float part(Opaque pair, [[vk::ext_literal]] uint index);
[[vk::ext_instruction(OpAccessChain)]] Pointer<7, float> lane([[vk::ext_reference]] Opaque pair, uint index);
template <uint storage, typename T> [[vk::ext_instruction(OpStore)]] void put(Pointer<storage, T> at, T value);
template <typename T> [[vk::ext_instruction(OpCopyObject)]] Pointer<4, T> address([[vk::ext_reference]] T place);
struct Holder { int tag; Opaque pair; };
static Opaque Kept;

[[vk::ext_type_def(7, 21)]] void define_word([[vk::ext_literal]] int bits, [[vk::ext_literal]] int is_signed);
[[vk::ext_instruction(OpBitcast)]] vk::ext_result_id<vk::ext_type<7>> to_word(float value);

[[vk::ext_builtin_input(29)]] static const int LocalIndex;
[[vk::ext_builtin_input(27)]] static const uint3 LocalId;
[[vk::ext_storage_class(6)]] Mixed Placed;

struct Element { float f; int i; uint2 u; };
RWStructuredBuffer<Element> Elements : register(u1);
groupshared int Shared[4];
groupshared float SharedFloats[4];

void once() {
  SHOW(bits<uint>(IN(1.0))); // = uint 1065353216
  SHOW(clamped(int2(IN(-9), 9), -2, 3)); // = int2 -2 3
  SHOW(turned(float2x3(1, 2, 3, 4, 5, IN(6)))); // = float3x2 1 4 2 5 3 6
  Carry carried = add_carry(IN(0xffffffffu), 3);
  SHOW(uint2(carried.sum, carried.carry)); // = 2 1
  Mixed mixed = {IN(-1), 2, 3, 4, 5, true, 6, 7, 8, -9};
  Mixed copy = same(mixed);
  SHOW(float4(copy.a, copy.b[1].x, copy.c, copy.d[1][1])); // = -1 4 1 -9

  float whole = 100;
  SHOW(split(IN(2.25), whole)); // = 0.25
  SHOW(whole); // = 2
  store(mixed.b[IN(1)].y, 50.0);
  store(copy, mixed);
  SHOW(load(copy).b[1]); // = 4 50

  Elements[1].i = -5;
  SHOW(atomic_add(Elements[IN(1)].i, vk::WorkgroupScope, 0, -2)); // = -5
  SHOW(Elements[1].i); // = -7
  store(Elements[2].u.y, 11u);
  SHOW(load(Elements[2].u)); // = 40 11

  Opaque sum = pack(0, 100);
  for (int i = 0; i < IN(3); i++)
    sum = plus(sum, pack(i, 1));
  SHOW(float2(part(sum, 0), part(sum, 1))); // = 3 103
  Opaque other = pack(7, 8);
  SHOW(part(IN(1) == 1 ? other : sum, 1)); // = 8
  Holder holders[2] = {1, sum, 2, other};
  put(lane(holders[IN(1)].pair, IN(0)), 70.0);
  Kept = holders[IN(1)].pair;
  SHOW(float3(holders[IN(1)].tag, part(Kept, 0), part(holders[0].pair, 0))); // = 2 70 3

  define_word(32, 1);
  SHOW(bits<uint>(to_word(IN(2.0)))); // = 1073741824

  Placed = mixed;
  Placed.d[IN(1)].x += 10;
  Placed.b[0].yx = float2(20, 30);
  SHOW(float4(Placed.d._m10, Placed.b[IN(0)], Placed.c)); // = 18 30 20 1
}

void test(uint thread) {
  if (thread == 0)
    once();
  SHOW(LocalIndex - 1); // = -1 0 1 2
  SHOW(LocalId.x); // = 0 1 2 3
  Shared[thread] = -10;
  put(address(SharedFloats[thread]), thread + 0.5f);
  barrier(vk::WorkgroupScope, vk::WorkgroupScope, 0x108);
  atomic_add(Shared[thread / 2], vk::WorkgroupScope, 0, (int)thread);
  barrier(vk::WorkgroupScope, vk::WorkgroupScope, 0x108);
  SHOW(Shared[thread]); // = -9 -5 -10 -10
  SHOW(SharedFloats[3 - thread]); // = 3.5 2.5 1.5 0.5

  // It stays among the threads of its branch.
  uint total = 0;
  if (thread & 1)
    total = wave_sum(vk::SubgroupScope, 0, thread);
  else
    total = wave_sum(vk::SubgroupScope, 0, thread);
  SHOW(total); // = 2 4 2 4
}
