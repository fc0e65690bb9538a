; Odd but valid IR that once crashed a pass or came out invalid. Each function has a kind of its own.
; RUN: %opt -mtriple=dxil-pc-shadermodel6.6-library -passes=dxil-lower -S %s | FileCheck %s
; RUN: %opt -mtriple=spirv1.6-unknown-vulkan1.3-library -passes=spirv-legalize -S %s | FileCheck %s

; CHECK-LABEL: define {{.*}} @phi_in_entry(
; CHECK-NOT: call
; CHECK: ret i32 %x
define i32 @phi_in_entry(i32 %x) {
  %y = call i32 @with_empty_phi(i32 %x)
  ret i32 %y
}
define internal i32 @with_empty_phi(i32 %x) {
  %none = phi i32
  ret i32 %x
}

; One edge of the branch in %a goes through the new header, and the other does not.
; CHECK-LABEL: define {{.*}} @irreducible(
define i32 @irreducible(i1 %c, i32 %n) {
entry:
  br i1 %c, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %next, %a ], [ %j, %b ]
  %next = add i32 %i, 1
  %done = icmp ugt i32 %next, %n
  br i1 %done, label %b, label %a
b:
  %j = phi i32 [ 1, %entry ], [ %next, %a ], [ %n, %b ]
  switch i32 %j, label %end [ i32 1, label %a  i32 2, label %b ]
end:
  ret i32 %j
}

; CHECK-LABEL: define {{.*}} @missing_lanes(
; CHECK-NOT: element
; CHECK: ret i32
define i32 @missing_lanes(i32 %x) {
  %v = insertelement <5 x i32> splat (i32 1), i32 %x, i32 -1
  %sum = add <5 x i32> %v, %v
  %lane = extractelement <5 x i32> %sum, i64 100000000
  ret i32 %lane
}

; Bits 16 and 32 are worth 2 in lane 5 and 4 in lane 10.
; CHECK-LABEL: define {{.*}} @folded_bitcast(
; CHECK-NEXT: ret i32 6
define i32 @folded_bitcast() {
  %r = call i32 @two_lanes(<3 x i16> splat (i16 1))
  ret i32 %r
}
define internal i32 @two_lanes(<3 x i16> %words) {
  %lanes = bitcast <3 x i16> %words to <16 x i3>
  %fifth = extractelement <16 x i3> %lanes, i32 5
  %tenth = extractelement <16 x i3> bitcast (<3 x i16> splat (i16 1) to <16 x i3>), i32 10
  %sum = add i3 %fifth, %tenth
  %r = zext i3 %sum to i32
  ret i32 %r
}

; The same, only ever inside another constant: lane 10 is 4, plus 1.
; CHECK-LABEL: define {{.*}} @nested_bitcast(
; CHECK-NEXT: ret i32 5
define i32 @nested_bitcast() {
  %tenth = extractelement <16 x i3> add (<16 x i3> bitcast (<3 x i16> splat (i16 3) to <16 x i3>),
                                         <16 x i3> splat (i3 1)), i32 10
  %r = zext i3 %tenth to i32
  ret i32 %r
}

; CHECK-LABEL: define {{.*}} @malformed_member_types(
; CHECK-NOT: tbaa
; CHECK: ret i32
@pair = private constant [2 x i32] [i32 7, i32 8]
define i32 @malformed_member_types() {
  %v = alloca [2 x i32]
  call void @llvm.memcpy.p0.p0.i32(ptr %v, ptr @pair, i32 8, i1 false), !tbaa.struct !{i64 0, !"x", null}
  %second = getelementptr i32, ptr %v, i32 1
  %r = load i32, ptr %second
  ret i32 %r
}
