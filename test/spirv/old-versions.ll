; Vulkan 1.0 and 1.1 get modules of a version that they take, without what SPIR-V 1.4 allowed.
; REQUIRES: vulkan
; RUN: %llc %s -mtriple=spirv-unknown-vulkan1.0-compute -filetype=obj -o - \
; RUN:   | spirv-needs vulkan1.0 | FileCheck %s
; RUN: %llc %s -mtriple=spirv-unknown-vulkan1.1-compute -filetype=obj -o - \
; RUN:   | spirv-needs vulkan1.1 | FileCheck %s
; CHECK: extensions: []
%Out = type target("spirv.VulkanBuffer", [0 x <2 x float>], 12, 1)
@shared = internal addrspace(3) global <2 x float> undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.spv.thread.id(i32 0)
  %is_odd = trunc i32 %thread to i1
  %old = load <2 x float>, ptr addrspace(3) @shared
  %new = select i1 %is_odd, <2 x float> %old, <2 x float> <float 1.0, float 2.0>
  %out = call %Out @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Out %out, i32 %thread)
  store <2 x float> %new, ptr addrspace(11) %p
  ret void
}
