; `print-dx-shader-flags` tells before lowering what `dxil-shader-flags` will find after it.
; RUN: split-file %s %t
; DEFINE: %{print} = %opt -disable-output -mtriple=dxil-pc-shadermodel6.7-library
; RUN: %{print} -passes=print-dx-shader-flags %t/calls.ll 2>&1 | FileCheck %t/calls.ll --match-full-lines
; RUN: %{print} -passes=print-dx-shader-flags %t/resources.ll 2>&1 | FileCheck %t/resources.ll
; RUN: %{print} -passes=dxil-lower,print-dx-shader-flags %t/resources.ll 2>&1 | FileCheck %t/resources.ll
; RUN: cat %t/resources.ll %t/asked.ll | %{print} -passes=print-dx-shader-flags 2>&1 | FileCheck %t/asked.ll
; RUN: cat %t/resources.ll %t/asked.ll | %{print} -passes=dxil-lower,print-dx-shader-flags 2>&1 | FileCheck %t/asked.ll
; RUN: cat %t/resources.ll %t/asked.ll | %llc -mtriple=dxil-pc-shadermodel6.7-library -filetype=obj -o %t/asked.dxo
; RUN: %if dxv %{ dxv %t/asked.dxo %}
; RUN: not %{print} -passes=print-dx-shader-flags %t/mixed.ll 2>&1 | FileCheck %t/mixed.ll

;--- calls.ll
; CHECK:      ; Combined Shader Flags for Module
; CHECK-NEXT: ; Shader Flags Value: 0x00180044
; CHECK-NEXT: ;
; CHECK-NEXT: ; Note: shader requires additional functionality:
; CHECK-NEXT: ;       Double-precision floating point
; CHECK-NEXT: ;       Double-precision extensions for 11.1
; CHECK-NEXT: ;       Wave level operations
; CHECK-NEXT: ;       64-Bit integer
; CHECK-NEXT: ; Note: extra DXIL module flags:
; CHECK-NEXT: ;
; CHECK-NEXT: ; Shader Flags for Module Functions
; CHECK-NEXT: ; Function top : 0x00180044
; CHECK:      ; Function ping : 0x00100044
; CHECK:      ; Function pong : 0x00100044
; CHECK:      ; Function plain : 0x00000000
declare void @elsewhere()
define void @top() {
  call void @ping()
  call i32 @llvm.dx.wave.getlaneindex()
  ret void
}
define void @ping() {
  fdiv <2 x double> zeroinitializer, zeroinitializer
  call void @pong()
  ret void
}
define void @pong() {
  add i64 1, 1
  call void @ping()
  ret void
}
define void @plain() {
  call void @elsewhere()
  ret void
}

;--- resources.ll
%Written = type target("dx.TypedBuffer", <2 x float>, 1, 0, 0)
%Read = type target("dx.TypedBuffer", <2 x float>, 0, 0, 0)
%Raw = type target("dx.RawBuffer", i64, 1, 0)
; CHECK: Shader Flags Value: 0x200102010
; CHECK: Function from_uav : 0x200002000
define <2 x float> @from_uav() {
  %h = call %Written @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Written %h, i32 0)
  %v = load <2 x float>, ptr %p
  ret <2 x float> %v
}
; CHECK: Function from_srv : 0x00000000
define <2 x float> @from_srv() {
  %h = call %Read @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Read %h, i32 0)
  %v = load <2 x float>, ptr %p
  ret <2 x float> %v
}
; CHECK: Function raw_atomic : 0x200100010
define void @raw_atomic() {
  %h = call %Raw @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Raw %h, i32 0)
  atomicrmw add ptr %p, i64 1 monotonic
  ret void
}

;--- asked.ll
; CHECK: Shader Flags Value: 0x00102111
; CHECK: Function from_srv : 0x00000101
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"dx.resmayalias", i32 1}
!1 = !{i32 1, !"dx.allresourcesbound", i32 1}
!2 = !{i32 1, !"dx.disable_optimizations", i32 1}

;--- mixed.ll
; CHECK: error: in function b: Inconsistent optnone attribute
define void @a() noinline optnone "hlsl.shader"="compute" { ret void }
define void @b() "hlsl.shader"="compute" { ret void }
