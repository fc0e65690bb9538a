// The library on 16-bit types, which keep their width through calls and operators.
// RUN: hlsl-values %s %routes -- -T cs_6_6 -enable-16bit-types
RWByteAddressBuffer Bytes : register(u0);
void test(uint thread) {
  half2 h = IN(half2(1.5, -2.25));
  int16_t s = IN((int16_t)-32767);
  uint16_t u = IN((uint16_t)0x8001);
  SHOW(abs(h)); // = half2 1.5 2.25
  SHOW(floor(h)); // = half2 1 -3
  SHOW(max(h, 0)); // = half2 1.5 0
  SHOW(h * 2.0h); // = half2 3 -4.5
  SHOW(dot(h, h)); // = half 7.3125
  SHOW(dot2add(h, h, 1)); // = float 8.3125
  SHOW(abs(s)); // = int16_t 32767
  SHOW(min(s, (int16_t)3)); // = int16_t -32767
  SHOW(u + u); // = uint16_t 2
  SHOW(uint3(countbits(u), firstbitlow(u), firstbithigh(u))); // = 2 0 15
  SHOW(reversebits((uint16_t)(u + 1))); // = uint16_t 0x4001
  SHOW(asuint16(h)); // = uint16_t2 0x3E00 0xC080
  SHOW(asint16(u)); // = int16_t -32767
  SHOW(asfloat16(IN((uint16_t)0x3C00))); // = half 1
  SHOW(unpack_s8s16((int8_t4_packed)IN(0x80FF017Fu))); // = int16_t4 127 1 -1 -128
  Bytes.Store<uint16_t>(6, u);
  SHOW(Bytes.Load(4)); // = 0x80010004
  SHOW(Bytes.Load<uint16_t3>(6)); // = 0x8001 8 0
}
