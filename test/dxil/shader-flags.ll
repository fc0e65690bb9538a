; The shader flags that bindings.test cannot reach from HLSL. The bits are DxilShaderFlags.h's.
; RUN: split-file %s %t
; DEFINE: %{flags} = %opt -passes=dxil-translate-metadata,dxil-op-lower,dxil-shader-flags -S -mtriple=dxil-pc-shadermodel6
; RUN: %{flags}.0-compute %t/status.ll | FileCheck %s -D#FLAGS=0x1010
; RUN: %{flags}.0-compute %t/fma.ll | FileCheck %s -D#FLAGS=0x44
; RUN: %{flags}.2-compute %t/half.ll | FileCheck %s -D#FLAGS=0x800020
; RUN: %{flags}.6-mesh %t/derivative.ll | FileCheck %s -D#FLAGS=0x20000000
; RUN: %{flags}.0-pixel %t/ordered.ll | FileCheck %s -D#FLAGS=0x40000
; RUN: %{flags}.0-vertex %t/ordered.ll | FileCheck %s -D#FLAGS=0x50000
; RUN: %{flags}.3-library %t/ordered.ll | FileCheck %s -D#FLAGS=0x40000
; RUN: cat %t/ordered.ll %t/older.ll | %{flags}.3-library | FileCheck %s -D#FLAGS=0x50000
; RUN: %{flags}.7-compute %t/samples.ll | FileCheck %s -D#FLAGS=0xA00000000
; CHECK: = !{i32 0, i64 [[#FLAGS]]}

;--- status.ll
define i1 @f() {
  %h = call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %r = call { i32, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", i32, 0, 0) %h, i32 0, i32 0)
  %ok = extractvalue { i32, i1 } %r, 1
  ret i1 %ok
}
;--- fma.ll
define void @f(double %x) {
  call double @llvm.fma(double %x, double %x, double %x)
  ret void
}
;--- half.ll
define void @f(half %x) {
  fpext half %x to float
  ret void
}
;--- derivative.ll
define void @f(float %x) {
  call float @llvm.dx.ddx.fine(float %x)
  ret void
}
;--- ordered.ll
define void @f() {
  call target("dx.TypedBuffer", float, 1, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
;--- older.ll
!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
;--- samples.ll
define void @f() {
  call target("dx.MSTexture", float, 1, 4, 0, 3) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
