target triple = "spirv1.6-unknown-vulkan1.3-compute"
%buffer = type target("spirv.VulkanBuffer", [0 x { i32, i32 }], 12, 1)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call %buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, ptr null)
  %pair = call ptr addrspace(11) @llvm.spv.resource.getpointer(%buffer %out, i32 3)
  %second = getelementptr i8, ptr addrspace(11) %pair, i32 4
  store i32 7, ptr addrspace(11) %second
  ret void
}
