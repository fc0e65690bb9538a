; A binding goes if nothing can reach it: no use, no reader of its variable, no member of its cbuffer.
; RUN: %opt -S -mtriple=dxil -dxil-remove-unused-resources %s | FileCheck %s --implicit-check-not=idle
; RUN: %opt -S -mtriple=dxil -dxil-remove-unused-resources -disable-dxil-remove-unused-resources %s \
; RUN:   | grep -c ' = call .*handlefrombinding' | grep -x 6
%Words = type target("dx.RawBuffer", i32, 1, 0)
%Block = type target("dx.CBuffer", <{ i32 }>)
@idle.name = private constant [5 x i8] c"idle\00"
@idle.words = internal global %Words poison
@idle.block = internal global %Block poison
@read = internal global %Words poison
@exported = global %Words poison
@block = internal global %Block poison
@member = external addrspace(2) global i32

; CHECK-LABEL: define i32 @f(
; CHECK: store {{.*}} %first, ptr @read
; CHECK: store {{.*}} %second, ptr @exported
; CHECK: store {{.*}} %third, ptr @block
; CHECK: !hlsl.cbs = !{[[ROW:![0-9]+]]}
; CHECK: [[ROW]] = !{ptr @block, ptr addrspace(2) @member}
define i32 @f() {
  %idle = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @idle.name)
  %idle.stored = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @idle.name)
  store %Words %idle.stored, ptr @idle.words
  %idle.cbuffer = call %Block @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store %Block %idle.cbuffer, ptr @idle.block
  %first = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  store %Words %first, ptr @read
  %second = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  store %Words %second, ptr @exported
  %third = call %Block @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store %Block %third, ptr @block
  %again = load %Words, ptr @read
  %value = load i32, ptr addrspace(2) @member
  ret i32 %value
}
!hlsl.cbs = !{!0, !1}
!0 = !{ptr @idle.block, null}
!1 = !{ptr @block, ptr addrspace(2) @member}
