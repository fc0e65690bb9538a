; LLVM 21's own `opt` and `llc` take their own spelling of a binding, with nothing in between.
; REQUIRES: llvm-21, vulkan
; RUN: split-file %s %t
; DEFINE: %{opt} = "$LLVM_TOOLS/opt" -load-pass-plugin %dxil-plugin -disable-output
; RUN: %{opt} -passes='print<dxil-resource>' %t/dxil.ll 2>&1 | FileCheck %s -check-prefix=RANGE
; RANGE: Lower Bound: 3
; RANGE-NEXT: Size: 4
; RUN: "$LLVM_TOOLS/llc" -load %dxil-plugin %t/dxil.ll -o - | FileCheck %s -check-prefix=DXIL
; DXIL: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 %{{.*}}, i1 true)
; RUN: "$LLVM_TOOLS/llc" -load %spirv-plugin -filetype=obj %t/spirv.ll -o %t/out.spv
; RUN: spirv-val --target-env vulkan1.3 %t/out.spv && spirv-dis %t/out.spv | grep 'OpDecorate.*NonUniform'

; Padding, to which this host would give a wrong size, is refused.
; RUN: not %{opt} -passes='print<dxil-resource>' %t/padding.ll 2>&1 | FileCheck %s -check-prefix=PADDING
; PADDING: error: LLVM 21 does not know the size of padding types

;--- dxil.ll
target triple = "dxil-unknown-shadermodel6.0-compute"
%Out = type target("dx.RawBuffer", i32, 1, 0)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %t = call i32 @llvm.dx.thread.id(i32 0)
  %out = call %Out @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 4, i32 %t, i1 true, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Out %out, i32 0)
  store i32 %t, ptr %p
  ret void
}
;--- spirv.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Out = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %t = call i32 @llvm.spv.thread.id(i32 0)
  %out = call %Out @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 4, i32 %t, i1 true, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Out %out, i32 0)
  store i32 %t, ptr addrspace(11) %p
  ret void
}
;--- padding.ll
%Block = type target("spirv.VulkanBuffer", <{ i32, target("spirv.Padding", 12), i32 }>, 2, 0)
define void @f() {
  call %Block @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
  ret void
}
