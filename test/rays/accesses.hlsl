// Hit shaders touch no more of a payload than their source does.
// RUN: hlslc -T lib_6_5 -enable-16bit-types %s -Fo %t.dxo -Fc %t.ll
// RUN: FileCheck %s --implicit-check-not=' load ' --implicit-check-not=' store ' --implicit-check-not=alloca < %t.ll
// RUN: %if dxv %{ dxv %t.dxo %}

struct Plain { float4 color; uint depth; };
struct Listed { half3 tint; double far; uint count; float distances[16]; };
typedef BuiltInTriangleIntersectionAttributes Attributes;

void sift(float alpha, bool may_ignore) {
  if (may_ignore && alpha < 0.5)
    IgnoreHit();
}

// CHECK-LABEL: define void @"\01?alpha_test@@
// CHECK: {{ }}load float{{.*}}
// CHECK: @dx.op.ignoreHit
[shader("anyhit")] void alpha_test(inout Plain p, Attributes a) { sift(a.barycentrics.x, true); }

// CHECK-LABEL: define void @"\01?gather@@
// CHECK-DAG: {{ }}load i32
// CHECK-DAG: {{ }}store i32
// CHECK-DAG: {{ }}store float
// CHECK: @dx.op.ignoreHit
[shader("anyhit")] void gather(inout Listed p, Attributes a) {
  p.distances[p.count++] = RayTCurrent();
  IgnoreHit();
}

// Another stage may share a helper if it never gets to the end of the hit.
// CHECK-LABEL: define void @"\01?closest@@
// CHECK: {{ }}store i32 2
// CHECK-NEXT: ret void
[shader("closesthit")] void closest(inout Plain p, Attributes a) {
  sift(RayTCurrent(), false);
  p.depth = 2;
}
