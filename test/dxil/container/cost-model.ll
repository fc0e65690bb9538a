; The `dxil` target tells the optimizer that it has no vector registers, so a load is not widened
; past what the shader reads. Without the target it is.
; RUN: %opt -passes=vector-combine -S %s | FileCheck %s
; RUN: opt -passes=vector-combine -mtriple=x86_64 -S %s | FileCheck %s --check-prefix=WIDENED
; RUN: %opt -passes='default<O3>' -S %s | FileCheck %s --check-prefixes=CHECK,O3

target triple = "dxil-pc-shadermodel6.6-library"

; CHECK-LABEL: @widen(
; CHECK: load float
; WIDENED: load <4 x float>
define <4 x float> @widen(ptr align 16 dereferenceable(16) %p) nofree nosync {
  %x = load float, ptr %p, align 16
  %v = insertelement <4 x float> poison, float %x, i32 0
  ret <4 x float> %v
}

; O3-LABEL: @loop(
; O3-NOT: x i32>
; O3: ret void
define void @loop(ptr %p, i32 %n) {
start:
  br label %body
body:
  %i = phi i32 [ 0, %start ], [ %next, %body ]
  %at = getelementptr inbounds i32, ptr %p, i32 %i
  store i32 %i, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %body, label %end
end:
  ret void
}
