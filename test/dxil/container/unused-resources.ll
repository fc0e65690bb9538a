; An unused resource has no record, as with DXC, unless `llc` is told to keep it.
; DEFINE: %{keep} = %llc -disable-dxil-remove-unused-resources -mtriple=dxil-pc-shadermodel6
; RUN: %llc -mtriple=dxil-pc-shadermodel6.6-compute %s -o - | FileCheck %s --check-prefixes=CHECK,DROPPED
; RUN: %{keep}.6-compute %s -o - | FileCheck %s --check-prefixes=CHECK,KEPT
; RUN: for target in 0-compute 8-compute 3-library 8-library; do \
; RUN:   %{keep}.$target -filetype=obj %s -o %t.dxo %if dxv %{ && dxv %t.dxo %} || exit; done
; RUN: sed 's/(i32 0, i32 4,/(i32 0, i32 0,/; s/implicitbinding(i32 1,/binding(i32 0,/' %s | not %{keep}.6-compute 2>&1 | grep 'error: resource .* at register 0 overlaps with resource .* at register 0 in space 0'

; CHECK: ; ---
; KEPT-NEXT:    ; Used {{.*}} U0 u0 1
; KEPT-NEXT:    ; Late {{.*}} U1 u1 2
; KEPT-NEXT:    ; Idle {{.*}} U2 u4 1
; DROPPED-NEXT: ; Used {{.*}} U0 u0 1
; CHECK-NEXT: ;{{$}}
; KEPT: !"Idle", i32 0, i32 4, i32 1, i32 12, i1 true,
%Words = type target("dx.RawBuffer", i32, 1, 0)
@used = private constant [5 x i8] c"Used\00"
@idle = private constant [5 x i8] c"Idle\00", section "globallycoherent"
@late = private constant [5 x i8] c"Late\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %idle = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr @idle)
  %late = call %Words @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 2, i32 0, ptr @late)
  %used = call %Words @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 0, i32 1, i32 0, ptr @used)
  %p = call ptr @llvm.dx.resource.getpointer(%Words %used, i32 0)
  store i32 1, ptr %p
  ret void
}
