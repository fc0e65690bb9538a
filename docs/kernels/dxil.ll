; Y[i] += Scale * X[i], for DXIL. spirv.ll is the same kernel for Vulkan.
target triple = "dxil-pc-shadermodel6.6-compute"

%constants = type target("dx.CBuffer", <{ float }>)
%input = type target("dx.RawBuffer", float, 0, 0)
%output = type target("dx.RawBuffer", float, 1, 0)

@settings = private constant [9 x i8] c"Settings\00"
@x = private constant [2 x i8] c"X\00"
@y = private constant [2 x i8] c"Y\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  ; The space, the register, the size of the range, the index into it, and the name.
  %settings = call %constants @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @settings)
  %x = call %input @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @x)
  %y = call %output @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @y)
  %i = call i32 @llvm.dx.thread.id(i32 0)

  ; A cbuffer is indexed in bytes, and a structured buffer in elements.
  %scale.at = call ptr addrspace(2) @llvm.dx.resource.getpointer(%constants %settings, i32 0)
  %x.at = call ptr @llvm.dx.resource.getpointer(%input %x, i32 %i)
  %y.at = call ptr @llvm.dx.resource.getpointer(%output %y, i32 %i)

  %scale = load float, ptr addrspace(2) %scale.at
  %x.i = load float, ptr %x.at
  %y.i = load float, ptr %y.at
  %sum = call float @llvm.fmuladd(float %scale, float %x.i, float %y.i)
  store float %sum, ptr %y.at
  ret void
}
