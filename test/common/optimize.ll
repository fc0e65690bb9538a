; The short optimizer puts static variables and counted loops' arrays into registers.
; RUN: %opt -mtriple=dxil-pc-shadermodel6.6-library -S -passes=dxil-optimize %s | FileCheck %s

; CHECK-NOT: @sum
; CHECK: @indexed = {{.*}}global
; CHECK: @of_export = {{.*}}global
; CHECK: @of_two = {{.*}}global
@sum = internal global { i32, i32 } { i32 5, i32 7 }
@indexed = internal global [4 x i32] zeroinitializer
@of_export = internal global i32 1
@of_two = internal global i32 1

declare void @use(i32)

; 7 + 0 + 1 + 4
; CHECK-LABEL: @counted(
; CHECK-NOT: {{alloca|load|br}}
; CHECK: call void @use(i32 12)
define void @counted() #0 {
entry:
  %squares = alloca [3 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %squares, i32 %i
  %square = mul i32 %i, %i
  store i32 %square, ptr %at
  %again = load i32, ptr %at
  %old = load i32, ptr getelementptr (i8, ptr @sum, i32 4)
  %new = add i32 %old, %again
  store i32 %new, ptr getelementptr (i8, ptr @sum, i32 4)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  %result = load i32, ptr getelementptr (i8, ptr @sum, i32 4)
  call void @use(i32 %result)
  ret void
}

define void @indexes(i32 %i) #0 {
  %at = getelementptr i32, ptr @indexed, i32 %i
  store i32 %i, ptr %at
  %first = load i32, ptr @indexed
  store i32 %first, ptr @of_two
  ret void
}

; An export may be called twice, and must find its variable as it left it.
define i32 @export() {
  %old = load i32, ptr @of_export
  %other = load i32, ptr @of_two
  %new = add i32 %old, %other
  store i32 %new, ptr @of_export
  ret i32 %new
}

attributes #0 = { "hlsl.shader"="compute" }
