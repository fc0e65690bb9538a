// As in DXC, a cbuffer's variables need no namespace. One that two cbuffers have does.
// RUN: hlslc -T ps_6_0 -DVALUE='second + ::third + distance(1, 1) + hidden' %s | FileCheck %s
// RUN: not hlslc -T ps_6_0 -DVALUE=both %s 2>&1 | FileCheck %s --check-prefix BOTH
namespace Outer {
cbuffer A : register(b0) { float both, second, distance, hidden; };
namespace Inner {
cbuffer B : register(b1) { float both; float4 gap; float third; };
}
}
static const float hidden = 0;

// CHECK: [[A:%[^ ]+]] = call {{.*}}cbufferLoadLegacy.f32({{.*}}, i32 0)
// CHECK-NEXT: extractvalue {{.*}} [[A]], 1
// CHECK: [[B:%[^ ]+]] = call {{.*}}cbufferLoadLegacy.f32({{.*}}, i32 2)
// CHECK-NEXT: extractvalue {{.*}} [[B]], 0
// CHECK-NOT: extractvalue
// BOTH: error: undeclared identifier 'both'
float main() : SV_Target { return VALUE; }
