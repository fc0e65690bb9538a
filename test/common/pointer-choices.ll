; %either may be in the read-only buffer, but %written, which flows into it, cannot.
; RUN: opt -load-pass-plugin %spirv-plugin -passes=spirv-trace-pointers -S %s | FileCheck %s
; CHECK-COUNT-2: store i32 7
; CHECK-NOT: store i32 7
; CHECK-COUNT-3: load i32
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Input = type target("spirv.VulkanBuffer", [0 x i32], 12, 0)
%Output = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

define i32 @choose(i1 %first, i1 %second) {
  %input = call %Input @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %a = call %Output @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %b = call %Output @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %in.input = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Input %input, i32 0)
  %in.a = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Output %a, i32 0)
  %in.b = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Output %b, i32 0)
  %written = select i1 %first, ptr addrspace(11) %in.a, ptr addrspace(11) %in.b
  store i32 7, ptr addrspace(11) %written
  %either = select i1 %second, ptr addrspace(11) %in.input, ptr addrspace(11) %written
  %value = load i32, ptr addrspace(11) %either
  ret i32 %value
}
