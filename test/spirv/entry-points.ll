; Each entry point of a module gets its own modes and built-in variables.
; REQUIRES: vulkan
; RUN: %llc %s -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: sed 's/^;WRITES//' %s | not %llc 2>&1 | FileCheck %s --check-prefix OTHER

; CHECK-DAG: OpExecutionMode %near DepthReplacing
; CHECK-DAG: OpExecutionMode %far DepthReplacing
; CHECK-DAG: OpEntryPoint GLCompute %count "count" %SubgroupLocalInvocationId %lanes{{$}}
; OTHER: error: {{.*}}'count'{{.*}}only an entry point of a graphics stage has inputs and outputs

target triple = "spirv1.6-unknown-vulkan1.3-pixel"

@lanes = internal addrspace(3) global i32 poison

define void @count() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %old = atomicrmw add ptr addrspace(3) @lanes, i32 %lane monotonic
;WRITES call void @llvm.spv.stage.store$depth(i32 0, i32 0, float 0.0)
  ret void
}

define void @near() "hlsl.shader"="pixel" {
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %depth = uitofp i32 %lane to float
  call void @llvm.spv.stage.store$depth(i32 0, i32 0, float %depth)
  ret void
}

define void @far() "hlsl.shader"="pixel" {
  call void @llvm.spv.stage.store$depth(i32 0, i32 0, float 1.0)
  ret void
}

declare void @llvm.spv.stage.store$depth(i32, i32, float)

!shader.outputs = !{!0}
!0 = !{!"SV_Depth", i32 0, i32 1, i32 1, !"f32", !{!"array", i32 1}}
