; Valid IR that once crashed a pass or the back end, and now gets one error.
; RUN: ir-errors %s %llc
target triple = "spirv1.6-unknown-vulkan1.3-compute"
!shader.options = !{} ; Or `llc` would leave a library to LLVM's back end.

; ERROR: SPIR-V has no 'llvm.dx.resource...'; it belongs to the other target
%C = type target("dx.CBuffer", <{ float }>)
define float @f() {
  %c = call %C @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(2) @llvm.dx.resource.getpointer(%C %c, i32 0)
  %x = load float, ptr addrspace(2) %p
  ret float %x
}

; ERROR: a vector must have a fixed number of lanes
define void @f(<vscale x 2 x i32> %v) { ret void }

; ERROR: in function 'f': shaders cannot branch to an address
define void @f() {
  indirectbr ptr null, [label %a, label %b]
a:
  br label %b
b:
  br label %a
}

; ERROR: shaders have no inline assembly
module asm "nop"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" { ret void }

; ERROR: its image format does not hold its sampled type
%I = type target("spirv.Image", i32, 5, 2, 0, 0, 2, 2)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %I @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%I %h, i32 0)
  store i32 1, ptr addrspace(11) %p
  ret void
}

; ERROR: its image format does not hold its sampled type
%I = type target("spirv.Image", i64, 5, 2, 0, 0, 2, 33)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %I @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%I %h, i32 0)
  store i64 1, ptr addrspace(11) %p
  ret void
}
