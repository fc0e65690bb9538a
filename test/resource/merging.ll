; Calls with one range, type and name share a record, whatever their index or function, and whichever
; global holds the name. Each record lists its calls in program order, in every run.
; RUN: %opt -passes='print<dxil-resource>' -disable-output %s 2>%t.first
; RUN: %opt -passes='print<dxil-resource>' -disable-output %s 2>&1 | diff - %t.first
; RUN: FileCheck %s --input-file %t.first --implicit-check-not='Call bound' --implicit-check-not=Name:

%T = type target("dx.RawBuffer", i32, 0, 0)
@a = constant [2 x i8] c"a\00"
@again = constant [1 x i8] c"a"
@b = constant [2 x i8] c"b\00"
@zeros = constant [4 x i8] zeroinitializer

define void @f(i32 %i) {
  %b1 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @b)
  %a1 = call %T @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 4, i32 3, ptr @a)
  %z1 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, ptr @zeros)
  %a2 = call %T @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 4, i32 %i, ptr @again)
  ret void
}

define void @g() {
  %a3 = call %T @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 4, i32 0, ptr @a)
  %z2 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, ptr null)
  %b2 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @b)
  ret void
}

; CHECK: Name: "b"
; CHECK: Name: ""
; CHECK: Name: "a"
; CHECK: Call bound to 0: %b1 =
; CHECK: Call bound to 0: %b2 =
; CHECK: Call bound to 1: %z1 =
; CHECK: Call bound to 1: %z2 =
; CHECK: Call bound to 2: %a1 =
; CHECK: Call bound to 2: %a2 =
; CHECK: Call bound to 2: %a3 =
