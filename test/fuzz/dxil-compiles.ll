; Odd but valid IR that the DXIL pipeline once crashed on, or made invalid.
; RUN: %opt -passes=dxil-lower -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"
@shared = addrspace(3) global i32 undef

; A variable that is neither flattened nor at the start of its function.
; CHECK-LABEL: define void @late_variable(
; CHECK: %pointers = alloca
; CHECK-NEXT: getelementptr {{.*}} ptr %pointers, i32 0, i32 0
define void @late_variable() {
  atomicrmw add ptr addrspace(3) @shared, i32 1 monotonic
  %zero = add i32 1, poison
  %pointers = alloca [1 x ptr addrspace(3)]
  store ptr addrspace(3) @shared, ptr %pointers
  %at = getelementptr ptr addrspace(3), ptr %pointers, i32 %zero
  %p = load volatile ptr addrspace(3), ptr %at
  ret void
}
