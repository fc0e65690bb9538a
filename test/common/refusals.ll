; What would otherwise be dropped in silence is an error of the whole pipelines, and so of llc.
; RUN: split-file %s %t
; DEFINE: %{case} =
; DEFINE: %{check} = -filetype=obj %t/%{case}.ll -o %t/out 2>&1 | FileCheck %t/%{case}.ll --implicit-check-not=error:
; DEFINE: %{dxil} = not %llc -mtriple=dxil-pc-shadermodel6.6-compute %{check}
; DEFINE: %{both} = %{dxil} && not %llc -mtriple=spirv1.6-unknown-vulkan1.3-compute %{check}

; REDEFINE: %{case} = unknown
; RUN: %{dxil}
; REDEFINE: %{case} = constructor
; RUN: %{both}
; REDEFINE: %{case} = no-entry
; RUN: %{dxil}

;--- unknown.ll
; CHECK: error: in function 'main', at '%h': cannot bind target("dx.Foo", i32): it is not a known handle type
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call target("dx.Foo", i32) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.Foo", i32) %h, i32 0)
  store i32 1, ptr %p
  ret void
}

;--- constructor.ll
; CHECK: error: in variable 'llvm.global_ctors': nothing runs a shader's constructors
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
define internal void @start() {
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

;--- no-entry.ll
; CHECK: error: the module has no entry point
define void @main() {
  ret void
}
