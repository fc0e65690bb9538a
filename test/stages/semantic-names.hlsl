// A member's semantic may be spelled like a variable or a constant. It then makes no bit-field.
// RUN: hlslc -T ps_6_0 %s 2> %t.warnings | FileCheck %s
// RUN: grep "warning: 'N' is a semantic here; .* write '(N)'" %t.warnings

static const uint N = 3;
static float M;
struct Inputs { uint n : N; float m : M; };
struct Pair { uint a : N; uint b : N; };

// CHECK: call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 8)
uint main(Inputs i) : SV_Target { return sizeof(Pair); }
