// The buffer types that the library adds to clang's, and counters.
// RUN: hlsl-values %s %routes -- -T cs_6_2
struct Item { uint a; uint2 b; uint c[2]; };
struct Constants { uint a; Item item; uint3 v; uint sum() { return a + v.x; } };
ByteAddressBuffer Input : register(t0);
RWByteAddressBuffer Bytes : register(u1);
ConstantBuffer<Constants> Block : register(b2);
AppendStructuredBuffer<uint2> Appended : register(u3); // counter 5
RWStructuredBuffer<uint> Counted : register(u4); // counter 7
StructuredBuffer<uint3> Triples : register(t6);
ByteAddressBuffer Several[2] : register(t20);
ConstantBuffer<Item> Blocks[2] : register(b12);
uint second(ByteAddressBuffer buffer) { return buffer.Load(4); }
uint last(Item item) { return item.c[1]; }
void test(uint thread) {
  uint at = IN(8u);
  SHOW(Counted[Counted[IN(1)]]); // = uint 16
  SHOW(Input.Load(at)); // = uint 8
  SHOW(Input.Load2(at)); // = uint2 8 12
  SHOW(Input.Load3(at + 4)); // = uint3 12 16 20
  SHOW(Input.Load4(at)); // = uint4 8 12 16 20
  SHOW(Input.Load<uint64_t>(at)); // = 0xC00000008
  SHOW(Input.Load<bool2>(0)); // = 0 1
  SHOW(second(Several[IN(1)])); // = 4
  Item item = Input.Load<Item>(at);
  SHOW(uint4(item.a, item.b, item.c[1])); // = 8 12 16 24
  Bytes.Store(0, 1);
  Bytes.Store2(4, uint2(2, 3));
  SHOW(Bytes.Load4(0)); // = 1 2 3 12
  Bytes.Store3(at, uint3(4, 5, 6));
  Bytes.Store(4, 1.0f);
  SHOW(Bytes.Load4(4)); // = 0x3F800000 4 5 6
  Bytes.Store<Item>(100, item);
  SHOW(Bytes.Load4(108)); // = 16 20 24 120
  Bytes.Store<uint64_t>(200, 0x500000006);
  SHOW(Bytes.Load2(at + 192)); // = 6 5
  uint size, stride;
  Input.GetDimensions(size);
  SHOW(size); // = 1024
  Triples.GetDimensions(size, stride);
  SHOW(stride); // spirv= 16 dxil= 12

  SHOW(uint3(Block.a, Block.item.b.y, Block.item.c[IN(1)])); // = 0 24 48
  SHOW(last(Block.item)); // = 48
  SHOW(last(Blocks[IN(1)])); // = 32
  Constants copy = Block;
  SHOW(copy.sum()); // spirv= 64 dxil= 52

  Appended.Append(uint2(1, 2));
  SHOW(Counted.IncrementCounter()); // = 0
  SHOW(Counted.IncrementCounter()); // = 1
}
