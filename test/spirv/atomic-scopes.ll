; An atomic on a resource is one for the whole device, scope 1, and on groupshared memory for the
; group, scope 2. A driver on the CPU gives the same values whatever the scope.
; RUN: %llc -mtriple=spirv1.6-unknown-vulkan1.3-compute %s -o - | FileCheck %s

; CHECK-DAG: [[DEVICE:%[0-9a-z_]+]] = OpConstant %{{[0-9a-z_]+}} 1{{$}}
; CHECK-DAG: [[GROUP:%[0-9a-z_]+]] = OpConstant %{{[0-9a-z_]+}} 2{{$}}
; CHECK: OpAtomicIAdd %{{[^ ]+}} %{{[^ ]+}} [[DEVICE]] %
; CHECK: OpAtomicOr %{{[^ ]+}} %{{[^ ]+}} [[DEVICE]] %
; CHECK: OpAtomicXor %{{[^ ]+}} %{{[^ ]+}} [[GROUP]] %

%Words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%Texels = type target("spirv.Image", i32, 5, 2, 0, 0, 2, 33)
@shared = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %words = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %texels = call %Texels @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %word = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %words, i32 0)
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Texels %texels, i32 0)
  atomicrmw add ptr addrspace(11) %word, i32 5 monotonic
  atomicrmw or ptr addrspace(11) %texel, i32 5 monotonic
  atomicrmw xor ptr addrspace(3) @shared, i32 5 monotonic
  ret void
}
