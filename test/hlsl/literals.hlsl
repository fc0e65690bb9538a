// A literal without a suffix takes the type of what it meets.
// RUN: hlsl-values %s %routes -- -enable-16bit-types -T cs_6_2
void test(uint thread) {
  uint seed = IN(12345), count = IN(4);
  int negative = IN(-7), signed_count = IN(4);
  SHOW(seed * 2654435761 >> 16); // = uint 41259
  SHOW((negative & 0xff000000) >> 24); // = int -1
  SHOW(min(seed, 4294967295)); // = uint 12345
  SHOW(((1 << (count + 27)) + 16) >> 4); // = uint 134217729
  SHOW(0x80000000 >> signed_count); // = int -134217728
  SHOW(IN(float2(4, 1)) * (1 << 31)); // = float2 8589934592 2147483648
  SHOW(IN(2.0f) * (1 << 32)); // = float 8589934592

  uint16_t largest = IN((uint16_t)65535);
  SHOW(largest + 1); // = uint16_t 0
  half h = IN((half)2048);
  SHOW(h * 1.0 + 1.0); // = half 2048
  SHOW(h + 1.0f); // = float 2049
  SHOW(lerp(h, 0.0, 0.5) * -(0.5 + 0.5)); // = half -1024
  SHOW(h * IN(0.5f) + 0.25); // = float 1024.25
  SHOW(min(IN(1.0L), 0.1)); // = double 0.1
}
