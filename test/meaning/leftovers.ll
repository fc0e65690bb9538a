; What a validator would refuse, and means nothing to a shader, is left out.
; RUN: %opt -O3 -mtriple=dxil-pc-shadermodel6.6-compute %s | %llc | FileCheck %s --implicit-check-not=@llvm.global
; RUN: %llc -mtriple=dxil-pc-shadermodel6.6-compute %s -o - | FileCheck %s --implicit-check-not=@llvm.global
; RUN: sed 's/ "hlsl.shader"/ "hlsl.earlydepthstencil"="true"&/' %s | %llc -mtriple=spirv1.6-unknown-vulkan1.3-compute \
; RUN:   | FileCheck %s --check-prefix SPIRV --implicit-check-not=OpExecutionMode{{.*}}Early
; CHECK: define void @main
; SPIRV: OpEntryPoint GLCompute
@shared = dllexport addrspace(3) global i32 undef
@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }]
    [{ ptr, ptr, ptr, i32, ptr } { ptr @main, ptr null, ptr null, i32 1, ptr null }], section "llvm.metadata"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store i32 1, ptr addrspace(3) @shared
  ret void
}
