// A scan of a 64-bit constant is folded, so the shader needs no such integers.
// RUN: hlslc -T vs_6_0 -E main %s -Fc %t && FileCheck %s --implicit-check-not=unaryBits < %t
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 40)
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 1, i32 -1)
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 2, i32 41)
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 3, i32 35)
uint4 main() : BITS
{
    uint64_t two = 3ull << 40, none = 0;
    int64_t negative = -(1ll << 36);
    return uint4(firstbitlow(two), firstbitlow(none), firstbithigh(two), firstbithigh(negative));
}
