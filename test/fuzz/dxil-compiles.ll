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

; A cast of an address that is not constant, in a variable that is not flattened.
; CHECK-LABEL: define ptr addrspace(3) @cast_element(
; CHECK: store i32 1, ptr %cast
@words = addrspace(3) global [8 x i32] undef
define ptr addrspace(3) @cast_element(i32 %x) {
  %i = mul i32 %x, %x
  %element = getelementptr i32, ptr addrspace(3) @words, i32 %i
  %cast = addrspacecast ptr addrspace(3) %element to ptr
  store i32 1, ptr %cast
  ret ptr addrspace(3) @words
}
