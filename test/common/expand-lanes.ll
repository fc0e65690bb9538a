; Intrinsics that move lanes, and accesses of some lanes.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: <6 x i32>, <6 x float>, <6 x half>, <6 x double>, <6 x i8>
define T @reverse(T %a) {
  %r = call T @llvm.vector.reverse(T %a)
  ret T %r
}
define T @transpose(T %a) {
  %r = call T @llvm.matrix.transpose(T %a, i32 2, i32 3)
  ret T %r
}
define T @transpose.cpu(T %a) {
  %r = shufflevector T %a, T poison, <6 x i32> <i32 0, i32 2, i32 4, i32 1, i32 3, i32 5>
  ret T %r
}

; FOR: <6 x i32>
define <2 x E> @extract(T %a) {
  %r = call <2 x E> @llvm.vector.extract(T %a, i64 4)
  ret <2 x E> %r
}
define T @insert(T %a, <2 x E> %b) {
  %r = call T @llvm.vector.insert(T %a, <2 x E> %b, i64 2)
  ret T %r
}
define T @splice_from_start(T %a, T %b) {
  %r = call T @llvm.vector.splice.v6i32(T %a, T %b, i32 2)
  ret T %r
}
define T @splice_from_end(T %a, T %b) {
  %r = call T @llvm.vector.splice.v6i32(T %a, T %b, i32 -1)
  ret T %r
}
declare T @llvm.vector.splice.v6i32(T, T, i32)
define T @interleave(<3 x E> %a, <3 x E> %b) {
  %r = call T @llvm.vector.interleave2(<3 x E> %a, <3 x E> %b)
  ret T %r
}
define { <3 x E>, <3 x E> } @deinterleave(T %a) {
  %r = call { <3 x E>, <3 x E> } @llvm.vector.deinterleave2(T %a)
  ret { <3 x E>, <3 x E> } %r
}
define T @number(T %a) {
  %steps = call T @llvm.stepvector()
  %r = add T %a, %steps
  ret T %r
}
define B @active(i32 %a, i3 %b) {
  %more = zext i3 %b to i32
  %end = add i32 %a, %more
  %r = call B @llvm.get.active.lane.mask(i32 %a, i32 %end)
  ret B %r
}
define i32 @first(<4 x i1> %a) {
  %r = call i32 @llvm.experimental.cttz.elts(<4 x i1> %a, i1 false)
  ret i32 %r
}

; FOR: local, groupshared, buffer
define <4 x i32> @masked_load(T %p, <4 x i1> %mask, <4 x i32> %other) {
  %r = call <4 x i32> @llvm.masked.load(T %p, i32 4, <4 x i1> %mask, <4 x i32> %other)
  ret <4 x i32> %r
}
define void @masked_store(T %p, <4 x i1> %mask, <4 x i32> %value) {
  call void @llvm.masked.store(<4 x i32> %value, T %p, i32 4, <4 x i1> %mask)
  ret void
}
define <4 x i32> @gather(T %p, <4 x i4> %at, <4 x i1> %mask) {
  %indices = zext <4 x i4> %at to <4 x i32>
  %pointers = getelementptr i32, T %p, <4 x i32> %indices
  %r = call <4 x i32> @llvm.masked.gather(<4 x T> %pointers, i32 4, <4 x i1> %mask, <4 x i32> %indices)
  ret <4 x i32> %r
}
