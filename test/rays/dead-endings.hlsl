// A helper that could end a hit may serve other stages, if that code is dead there.
// RUN: for level in -O3 -Od; do \
// RUN:   hlslc -T lib_6_6 $level %s | FileCheck %s --implicit-check-not 'call void @dx.op.ignoreHit' || exit; \
// RUN:   hlslc -T lib_6_6 $level %s -spirv -fspv-target-env=vulkan1.2 | grep -c OpIgnoreIntersectionKHR | grep -x 1 || exit; \
// RUN: done
RWBuffer<float> Out;
struct Payload { float x; };

void test(inout Payload p, bool may_ignore) {
  for (int i = 0; i < Out[0]; i++) {
    p.x += 1;
    if (may_ignore)
      IgnoreHit();
  }
}

[shader("miss")] void miss(inout Payload p) { test(p, false); }
[shader("compute")] [numthreads(1, 1, 1)] void compute() {
  Payload p = {0};
  test(p, false);
  Out[1] = p.x;
}
// CHECK: define void @{{.*}}any_hit
// CHECK: call void @dx.op.ignoreHit
[shader("anyhit")] void any_hit(inout Payload p, BuiltInTriangleIntersectionAttributes a) { test(p, true); }
