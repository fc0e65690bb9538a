; Y[i] += Scale * X[i], for Vulkan. dxil.ll is the same kernel for DXIL.
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%constants = type target("spirv.VulkanBuffer", <{ float }>, 2, 0)
%input = type target("spirv.VulkanBuffer", [0 x float], 12, 0)
%output = type target("spirv.VulkanBuffer", [0 x float], 12, 1)

@settings = private constant [9 x i8] c"Settings\00"
@x = private constant [2 x i8] c"X\00"
@y = private constant [2 x i8] c"Y\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  ; The set, the binding, the size of the range, the index into it, and the name.
  %settings = call %constants @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @settings)
  %x = call %input @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @x)
  %y = call %output @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @y)
  %i = call i32 @llvm.spv.thread.id(i32 0)

  ; A cbuffer is indexed by member, and a structured buffer in elements.
  %scale.at = call ptr addrspace(12) @llvm.spv.resource.getpointer(%constants %settings, i32 0)
  %x.at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%input %x, i32 %i)
  %y.at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%output %y, i32 %i)

  %scale = load float, ptr addrspace(12) %scale.at
  %x.i = load float, ptr addrspace(11) %x.at
  %y.i = load float, ptr addrspace(11) %y.at
  %sum = call float @llvm.fmuladd(float %scale, float %x.i, float %y.i)
  store float %sum, ptr addrspace(11) %y.at
  ret void
}
