; A geometry shader's inputs are arrays, its streams share the built-ins, and Vulkan cannot read a layer.
; REQUIRES: vulkan
; RUN: %llc %s -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.0 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: sed 's/emit(i32 1)/emit(i32 2)/' %s | not %llc 2>&1 | FileCheck %s --check-prefix STREAM
; RUN: sed 's/topology"="point"/topology"="line"/' %s | not %llc 2>&1 | FileCheck %s --check-prefix POINTS
; RUN: sed 's/="lineadj"/="patch" "hlsl.inputcontrolpoints"="4"/' %s | not %llc 2>&1 | FileCheck %s --check-prefix PATCH
; RUN: sed 's/SV_RenderTargetArrayIndex/SV_ShadingRate/' %s | not %llc 2>&1 | FileCheck %s --check-prefix RATE
; RUN: sed 's/^;READS//' %s | not %llc 2>&1 | FileCheck %s --check-prefix LAYER
; RUN: sed '/^!6 =/s/FACING/SV_IsFrontFace/' %s | not %llc 2>&1 | FileCheck %s --check-prefix FACING

; LAYER: error: {{.*}}SV_RenderTargetArrayIndex goes only to the rasterizer
; FACING: error: {{.*}}'SV_IsFrontFace' cannot be a geometry shader's output on Vulkan
; STREAM: error: {{.*}}this must name one of the shader's streams
; POINTS: error: {{.*}}several streams can only emit points
; PATCH: error: {{.*}}a geometry shader cannot take a patch
; RATE: error: {{.*}}'SV_ShadingRate' cannot be in a geometry shader's input vertex on Vulkan

; CHECK: OpCapability GeometryStreams
; CHECK: OpExecutionMode %main OutputVertices 5
; CHECK-NEXT: OpExecutionMode %main Invocations 3
; CHECK-NEXT: OpExecutionMode %main InputLinesAdjacency
; CHECK-NEXT: OpExecutionMode %main OutputPoints
; CHECK-DAG: OpDecorate %in_var_SV_GSInstanceID BuiltIn InvocationId
; CHECK-DAG: OpDecorate %in_var_TABLE Location 0
; CHECK-DAG: OpDecorate %out_var_FACING Location 0
; CHECK-DAG: OpDecorate %out_var_EXTRA Location 1
; CHECK-DAG: OpDecorate %out_var_EXTRA Stream 1
; CHECK-DAG: %in_var_SV_ClipDistance1 = OpVariable %_ptr_Input__arr__arr_float_uint_3_uint_4 Input
; CHECK-DAG: %in_var_TABLE = OpVariable %_ptr_Input__arr__arr_mat3v2float_uint_2_uint_4 Input
; CHECK: [[ID:%.*]] = OpLoad %uint %in_var_SV_GSInstanceID
; CHECK: [[MATRIX:%.*]] = OpUDiv %uint [[ID]] %uint_3
; CHECK: [[ROW:%.*]] = OpUMod %uint [[ID]] %uint_3
; CHECK: OpAccessChain %_ptr_Input_v2float %in_var_TABLE %uint_2 [[MATRIX]] [[ROW]]
; CHECK: OpAccessChain %_ptr_Input_float %in_var_SV_ClipDistance1 [[ID]] %uint_2
; CHECK: OpStore %out_var_SV_Position
; CHECK: OpStore %out_var_FACING %uint_0
; CHECK: OpEmitStreamVertex %uint_0
; CHECK: OpStore %out_var_SV_Position
; CHECK: OpEmitStreamVertex %uint_1
; CHECK: OpEndStreamPrimitive %uint_1

target triple = "spirv-unknown-vulkan1.0-geometry"

define void @main() "hlsl.shader"="geometry" "hlsl.inputprimitive"="lineadj" "hlsl.outputtopology"="point" "hlsl.maxvertexcount"="5" "hlsl.instance"="3" "hlsl.streams"="2" {
  %id = call i32 @llvm.spv.stage.load$u(i32 0, i32 0)
  %position = call <4 x float> @llvm.spv.stage.load.vertex$v4(i32 1, i32 0, i32 %id)
;READS  %layer = call i32 @llvm.spv.stage.load.vertex$u(i32 2, i32 0, i32 0)
;READS  call void @llvm.spv.stage.store$u(i32 2, i32 0, i32 %layer)
  %entry = call <2 x float> @llvm.spv.stage.load.vertex$v2(i32 3, i32 %id, i32 2)
  %distance = call float @llvm.spv.stage.load.vertex$f(i32 4, i32 0, i32 %id)
  %scaled = insertelement <2 x float> %entry, float %distance, i32 1
  call void @llvm.spv.stage.store$v4(i32 0, i32 0, <4 x float> %position)
  call void @llvm.spv.stage.store$u(i32 1, i32 0, i32 0)
  call void @llvm.spv.stage.store$u(i32 2, i32 0, i32 %id)
  call void @llvm.spv.stream.emit(i32 0)
  call void @llvm.spv.stage.store$v4(i32 3, i32 0, <4 x float> %position)
  call void @llvm.spv.stage.store$v2(i32 4, i32 0, <2 x float> %scaled)
  call void @llvm.spv.stream.emit(i32 1)
  call void @llvm.spv.stream.cut(i32 1)
  ret void
}

declare i32 @llvm.spv.stage.load$u(i32, i32)
declare i32 @llvm.spv.stage.load.vertex$u(i32, i32, i32)
declare float @llvm.spv.stage.load.vertex$f(i32, i32, i32)
declare <2 x float> @llvm.spv.stage.load.vertex$v2(i32, i32, i32)
declare <4 x float> @llvm.spv.stage.load.vertex$v4(i32, i32, i32)
declare void @llvm.spv.stage.store$u(i32, i32, i32)
declare void @llvm.spv.stage.store$v2(i32, i32, <2 x float>)
declare void @llvm.spv.stage.store$v4(i32, i32, <4 x float>)
declare void @llvm.spv.stream.emit(i32)
declare void @llvm.spv.stream.cut(i32)

!shader.inputs = !{!0, !1, !2, !3, !4, !5}
!shader.outputs = !{!1, !6, !9, !7, !8}
!0 = !{!"SV_GSInstanceID", i32 0, i32 1, i32 1, !"u32"}
!1 = !{!"SV_Position", i32 0, i32 1, i32 4, !"f32"}
!2 = !{!"SV_RenderTargetArrayIndex", i32 0, i32 1, i32 1, !"u32"}
!3 = !{!"TABLE", i32 0, i32 6, i32 2, !"f32", !{!"array", i32 2}, !{!"matrix", i32 3}}
!4 = !{!"SV_ClipDistance", i32 1, i32 1, i32 1, !"f32"}
!5 = !{!"SV_ClipDistance", i32 0, i32 1, i32 2, !"f32"}
!6 = !{!"FACING", i32 0, i32 1, i32 1, !"i1"}
!7 = !{!"SV_Position", i32 0, i32 1, i32 4, !"f32", !{!"stream", i32 1}}
!8 = !{!"EXTRA", i32 0, i32 1, i32 2, !"f32", !{!"stream", i32 1}}
!9 = !{!"SV_ViewportArrayIndex", i32 0, i32 1, i32 1, !"u32"}
