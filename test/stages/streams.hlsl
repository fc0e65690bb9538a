// In DXIL, a helper that serves two streams of one type writes and emits to the one that it is given.
// RUN: hlslc -T gs_6_0 %s | FileCheck %s
// RUN: hlslc -T gs_6_0 -Od %s | FileCheck %s

struct V { float x : X; };

void put(inout PointStream<V> stream, float x) { stream.Append((V)x); }

// CHECK:      call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 2.0
// CHECK-NEXT: call void @dx.op.emitStream(i32 97, i8 1)
// CHECK:      call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 3.0
// CHECK-NEXT: call void @dx.op.emitStream(i32 97, i8 0)
// CHECK:      call void @dx.op.cutStream(i32 98, i8 1)
[maxvertexcount(2)]
void main(point V v[1], inout PointStream<V> first, inout PointStream<V> second) {
  put(second, 2);
  put(first, 3);
  second.RestartStrip();
}
