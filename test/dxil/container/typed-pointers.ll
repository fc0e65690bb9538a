; What functions pass is reached by its declared types, however the IR spells an access.
; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{llc} = %llc -mtriple=dxil-pc-shadermodel6.3-library
; RUN: %{llc} callee.ll -o - | FileCheck callee.ll
; RUN: for side in caller callee; do %{llc} -filetype=obj $side.ll -o $side.dxo %if dxv %{ && dxv $side.dxo %} || exit; done
; RUN: %if dxc %{ dxc -link -T cs_6_3 -E main 'caller.dxo;callee.dxo' -Fo linked.dxo && \
; RUN:   head -c 28 /dev/zero > out && dxrun linked.dxo --bind u0 out && \
; RUN:   od -An -v -tx4 -w4 out | xargs | FileCheck caller.ll %}
; RUN: not %{llc} -filetype=obj refused.ll -o refused.dxo 2>&1 | FileCheck refused.ll

;--- callee.ll
%S = type { i32, float, [2 x i32], { i16, i16 }, i32 }

; CHECK-LABEL: define {{.*}} @wide(
; CHECK-DAG: getelementptr inbounds %S, ptr %s, i32 0, i32 0
; CHECK-DAG: getelementptr inbounds %S, ptr %s, i32 0, i32 1
; CHECK-DAG: store float
define void @wide(ptr %s) !shader.pointees !0 {
  store i64 u0x4000000000000007, ptr %s
  ret void
}

; Any word may be meant.
; CHECK-LABEL: define {{.*}} @anywhere(
; CHECK: select
define i32 @anywhere(ptr %s, i32 %word, i32 %value) !shader.pointees !0 {
  %at = getelementptr i32, ptr %s, i32 %word
  %old = load i32, ptr %at
  store i32 %value, ptr %at
  ret i32 %old
}

; CHECK-LABEL: define {{.*}} @bounded(
; CHECK-NOT: select
; CHECK: getelementptr inbounds %S, ptr %s, i32 0, i32 2, i32 %
; CHECK-NOT: select
; CHECK: ret void
define void @bounded(ptr %s, i32 %i) !shader.pointees !0 {
  %low = and i32 %i, 1
  %list = getelementptr i8, ptr %s, i32 8
  %at = getelementptr i32, ptr %list, i32 %low
  store i32 9, ptr %at
  ret void
}

define void @narrow(ptr %s) !shader.pointees !0 {
  %at = getelementptr i8, ptr %s, i32 22
  store i16 u0xABCD, ptr %at
  ret void
}
!0 = !{%S poison}

;--- caller.ll
; CHECK: {{^}}00000007 40000000 00000009 00000055 00660077 abcd0006 00050004{{$}}
%S = type { i32, float, [2 x i32], { i16, i16 }, i32 }
%Words = type target("dx.RawBuffer", [7 x i32], 1, 0)
declare !shader.pointees !0 void @wide(ptr)
declare !shader.pointees !0 i32 @anywhere(ptr, i32, i32)
declare !shader.pointees !0 void @bounded(ptr, i32)
declare !shader.pointees !0 void @narrow(ptr)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %s = alloca %S
  store %S { i32 1, float 1.0, [2 x i32] [i32 2, i32 3], { i16, i16 } { i16 4, i16 5 }, i32 6 }, ptr %s
  call void @wide(ptr %s)
  %three = call i32 @anywhere(ptr %s, i32 3, i32 u0x55)
  %halves = call i32 @anywhere(ptr %s, i32 4, i32 u0x660077)
  call void @bounded(ptr %s, i32 2)
  call void @narrow(ptr %s)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(%Words %out, i32 0)
  call void @llvm.memcpy(ptr align 4 %first, ptr align 4 %s, i32 24, i1 false)
  %last = getelementptr i32, ptr %first, i32 6
  store i32 %halves, ptr %last
  ret void
}
!0 = !{%S poison}

;--- refused.ll
; CHECK: error: {{.*}}a pointer that is passed must be to a variable
declare !shader.pointees !0 void @takes_float(ptr)
define void @gives_integer(ptr %p) !shader.pointees !1 {
  call void @takes_float(ptr %p)
  ret void
}
!0 = !{float poison}
!1 = !{i32 poison}
