// Counting bits, packing bytes, and the same bits as another type.
// RUN: hlsl-values %s %routes -- -T cs_6_6
void test(uint thread) {
  uint4 words = IN(uint4(0, 1, 0x80000000, 0x00F0FF00));
  SHOW(countbits(words)); // = uint4 0 1 1 12
  SHOW(reversebits(words)); // = uint4 0 0x80000000 1 0x00FF0F00
  SHOW(firstbitlow(words)); // = 0xFFFFFFFF 0 31 8
  SHOW(firstbithigh(words)); // = 0xFFFFFFFF 0 31 23
  SHOW((int4)firstbithigh(IN(int4(-1, -2, 5, 0)))); // = -1 0 2 -1
  uint64_t wide = IN((uint64_t)0x0000100100000000ull);
  SHOW(uint3(countbits(wide), firstbitlow(wide), firstbithigh(wide))); // = 2 32 44
  SHOW(reversebits(wide)); // = uint64_t 0x80080000
  SHOW(words.y << IN(33u)); // = 2
  SHOW(AddUint64(IN(uint4(0xFFFFFFFF, 1, 2, 3)), uint4(2, 5, 7, 0xFFFFFFFF))); // = 1 7 9 2
  SHOW(dot4add_u8packed(IN(0xFF020304u), 0x02010101, 10)); // = uint 529
  SHOW(dot4add_i8packed(IN(0xFF020304u), 0x02010101, -10)); // = int -3
  SHOW(msad4(IN(0x00030201u), uint2(0x04030201, 0x08070605), uint4(0, 10, 20, 30))); // = 0 13 26 39

  SHOW(reversebits(IN(int2(1, -2)))); // = int2 -2147483648 2147483647
  int4 bytes = IN(int4(-200, -1, 127, 300));
  SHOW((uint)pack_u8((uint4)bytes)); // = 0x2C7FFF38
  SHOW((uint)pack_s8(bytes)); // = 0x2C7FFF38
  SHOW((uint)pack_clamp_u8(bytes)); // = 0xFF7F0000
  SHOW((uint)pack_clamp_s8(bytes)); // = 0x7F7FFF80
  SHOW(unpack_u8u32((uint8_t4_packed)IN(0x80FF017Fu))); // = uint4 127 1 255 128
  SHOW(unpack_s8s32((int8_t4_packed)IN(0x80FF017Fu))); // = int4 127 1 -1 -128

  SHOW(asuint(IN(float2(1, -2)))); // = uint2 0x3F800000 0xC0000000
  SHOW(asint(IN(-2.0f))); // = int -1073741824
  SHOW(asfloat(IN(int2(0x3F800000, 0x7F800000)))); // = float2 1 inf
  SHOW(asuint(IN(float2x2(1, 2, 4, 0)))); // = uint2x2 0x3F800000 0x40000000 0x40800000 0
  SHOW(asdouble(IN(1u), 0x3FF00000u)); // = double 1.0000000000000002
  uint low, high;
  asuint(IN(-2.0L), low, high);
  SHOW(uint2(low, high)); // = 0 0xC0000000
  SHOW(f32tof16(IN(float4(1, -2, 65504, 0)))); // = uint4 0x3C00 0xC000 0x7BFF 0
  SHOW(f16tof32(IN(uint3(0xFFFF3C00, 0xFC00, 0x0400)))); // = float3 1 -inf 0.00006103515625
  SHOW(D3DCOLORtoUBYTE4(IN(float4(1, 0.5, 0, 0.25)))); // = int4 0 127 255 63
}
