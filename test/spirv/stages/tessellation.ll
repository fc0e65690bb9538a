; A hull and a domain shader in one module. Both number their locations by name, across the two lists.
; REQUIRES: vulkan
; RUN: %llc %s -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.2 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: sed 's/^;TIGHT//' %s | %llc -filetype=obj | spirv-dis | FileCheck %s --check-prefix TIGHT
; RUN: sed 's/fractional_odd/pow2/' %s | not %llc 2>&1 | FileCheck %s --check-prefix POW2
; RUN: sed '/"MIDDLE"/s/}$/, !{!"location", i32 0}}/' %s | not %llc 2>&1 | FileCheck %s --check-prefix MIXED

; POW2: error: {{.*}}Vulkan has no 'pow2' partitioning
; MIXED: error: {{.*}}'ALPHA' and 'MIDDLE' differ in having a vk::location

; CHECK: OpEntryPoint TessellationControl %hull "hull"
; CHECK: OpEntryPoint TessellationEvaluation %domain "domain"
; CHECK-NEXT: OpExecutionMode %hull Isolines
; CHECK-NEXT: OpExecutionMode %hull SpacingFractionalOdd
; CHECK-NEXT: OpExecutionMode %hull OutputVertices 2
; CHECK-NEXT: OpExecutionMode %domain Isolines
; CHECK-DAG: OpDecorate %out_var_ALPHA Location 0
; CHECK-DAG: OpDecorate %out_var_MIDDLE Location 2
; CHECK-DAG: OpDecorate %out_var_MIDDLE Patch
; CHECK-DAG: OpDecorate %out_var_ZONE Location 3
; CHECK-DAG: OpDecorate %out_var_SV_TessFactor Patch
; CHECK-DAG: OpDecorate %in_var_SOURCE Location 0
; CHECK-DAG: OpDecorate %in_var_MIDDLE Location 2
; CHECK-DAG: OpDecorate %in_var_ZONE Location 3
; CHECK-DAG: %out_var_SV_TessFactor = OpVariable %_ptr_Output__arr_float_uint_4 Output
; CHECK-DAG: %out_var_ALPHA = OpVariable %_ptr_Output__arr_v3double_uint_2 Output
; CHECK-DAG: %in_var_SOURCE = OpVariable %_ptr_Input__arr_float_uint_5 Input
; CHECK-DAG: %in_var_SV_DomainLocation = OpVariable %_ptr_Input_v3float Input
; CHECK-DAG: %notes_1 = OpVariable

; CHECK: %constants = OpFunction
; CHECK: OpAccessChain %_ptr_Private_float %notes_1 %
; CHECK: OpAccessChain %_ptr_Output_float %out_var_SV_TessFactor %uint_1
; CHECK: [[POINTS:%[0-9]+]] = OpFunction
; CHECK: [[ID:%.*]] = OpLoad %uint %gl_InvocationID
; CHECK-NOT: %notes_1
; CHECK: OpAccessChain %_ptr_Output_float %out_var_ZONE [[ID]]
; CHECK: %hull = OpFunction
; CHECK: OpFunctionCall %void [[POINTS]]
; CHECK-NEXT: OpControlBarrier %uint_2 %uint_4 %uint_0
; CHECK: OpIEqual %bool {{.*}} %uint_0
; CHECK: OpFunctionCall %void %constants

; TIGHT-DAG: OpDecorate %out_var_MIDDLE Location 0
; TIGHT-DAG: OpDecorate %out_var_ZONE Location 0
; TIGHT-DAG: OpDecorate %out_var_ZONE Component 1
; TIGHT-DAG: OpDecorate %in_var_ZONE Component 1
; TIGHT-DAG: OpDecorate %out_var_ALPHA Location 1

target triple = "spirv1.5-unknown-vulkan1.2-library"

@notes = internal addrspace(10) global [2 x float] zeroinitializer

define void @hull() "hlsl.shader"="hull" "hlsl.domain"="isoline" "hlsl.partitioning"="fractional_odd" "hlsl.outputtopology"="line" "hlsl.inputcontrolpoints"="5" "hlsl.outputcontrolpoints"="2" "hlsl.patchconstantfunc"="constants" !shader.inputs !{!0, !1, !7} !shader.outputs !{!2, !3} !shader.patch !{!4, !5} {
  %id = call i32 @llvm.spv.stage.load$u(i32 0, i32 0)
  %source = call float @llvm.spv.stage.load.vertex$f(i32 1, i32 0, i32 %id)
  %note = getelementptr [2 x float], ptr addrspace(10) @notes, i32 0, i32 %id
  store float %source, ptr addrspace(10) %note
  call void @llvm.spv.stage.store$f(i32 0, i32 0, float %source)
  ret void
}

define void @constants() {
  %patch = call i32 @llvm.spv.stage.load$u(i32 2, i32 0)
  %note = getelementptr [2 x float], ptr addrspace(10) @notes, i32 0, i32 %patch
  %zero = load float, ptr addrspace(10) %note
  %zone = call float @llvm.spv.stage.load.output$f(i32 0, i32 0, i32 1)
  call void @llvm.spv.stage.store.patch$f(i32 0, i32 1, float %zone)
  call void @llvm.spv.stage.store.patch$f(i32 1, i32 0, float %zero)
  ret void
}

define void @domain() "hlsl.shader"="domain" "hlsl.domain"="isoline" "hlsl.inputcontrolpoints"="2" !shader.inputs !{!6, !2, !3} !shader.outputs !{!8} !shader.patch !{!4, !5} {
  %at = call <2 x float> @llvm.spv.stage.load$v2(i32 0, i32 0)
  %zone = call float @llvm.spv.stage.load.vertex$f(i32 1, i32 0, i32 1)
  %middle = call float @llvm.spv.stage.load.patch$f(i32 1, i32 0)
  %wide = shufflevector <2 x float> %at, <2 x float> poison, <4 x i32> <i32 0, i32 1, i32 0, i32 0>
  %deep = insertelement <4 x float> %wide, float %zone, i32 2
  %position = insertelement <4 x float> %deep, float %middle, i32 3
  call void @llvm.spv.stage.store$v4(i32 0, i32 0, <4 x float> %position)
  ret void
}

declare i32 @llvm.spv.stage.load$u(i32, i32)
declare <2 x float> @llvm.spv.stage.load$v2(i32, i32)
declare float @llvm.spv.stage.load.vertex$f(i32, i32, i32)
declare float @llvm.spv.stage.load.output$f(i32, i32, i32)
declare float @llvm.spv.stage.load.patch$f(i32, i32)
declare void @llvm.spv.stage.store$f(i32, i32, float)
declare void @llvm.spv.stage.store$v4(i32, i32, <4 x float>)
declare void @llvm.spv.stage.store.patch$f(i32, i32, float)

;TIGHT !shader.options = !{!9}
!0 = !{!"SV_OutputControlPointID", i32 0, i32 1, i32 1, !"u32"}
!1 = !{!"SOURCE", i32 0, i32 1, i32 1, !"f32"}
!2 = !{!"ZONE", i32 0, i32 1, i32 1, !"f32"}
!3 = !{!"ALPHA", i32 0, i32 1, i32 3, !"f64"}
!4 = !{!"SV_TessFactor", i32 0, i32 2, i32 1, !"f32"}
!5 = !{!"MIDDLE", i32 0, i32 1, i32 1, !"f32"}
!6 = !{!"SV_DomainLocation", i32 0, i32 1, i32 2, !"f32"}
!7 = !{!"SV_PrimitiveID", i32 0, i32 1, i32 1, !"u32"}
!8 = !{!"SV_Position", i32 0, i32 1, i32 4, !"f32"}
!9 = !{!"tight-signatures"}
