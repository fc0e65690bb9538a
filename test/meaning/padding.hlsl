// The byte that clang gives an empty member is never set, and must not reach the next word.
// REQUIRES: vulkan, llvm-22
// RUN: hlsl-values %s spirv dxil
struct Tagged { uint value; struct {} tag; };
RWByteAddressBuffer Bytes : register(u0);
void test(uint t) {
  Bytes.Store(4, IN(0x1234u));
  Bytes.Store<Tagged>(0, (Tagged)42);
  SHOW(Bytes.Load2(0)); // = 42 0x1234
}
