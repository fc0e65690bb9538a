; A payload keeps its type, whether it is reached by member or, after an atomic, copied.
; Before SPIR-V 1.4 the extension is NVIDIA's.
; REQUIRES: vulkan
; RUN: %llc %s -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not ' Workgroup'
; RUN: sed 's/^;ATOMIC//' %s | %llc -filetype=obj -o %t.copied.spv && spirv-val --target-env vulkan1.3 %t.copied.spv
; RUN: spirv-dis %t.copied.spv | FileCheck %s --check-prefix COPIED
; RUN: sed 's/spirv1.6-unknown-vulkan1.3/spirv-unknown-vulkan1.1/' %s > %t.ll
; RUN: not %llc %t.ll -o - 2>&1 | FileCheck %s --check-prefix ROWS
; ROWS: error: {{.*}}the second and third count of groups must be 1
; RUN: sed '/^!5 =/s/SV_Cull/Cull/; s/dispatch(i32 2, i32 3/dispatch(i32 6, i32 1/' %t.ll | %llc -filetype=obj -o %t.nv.spv && spirv-val --target-env vulkan1.1 %t.nv.spv
; RUN: spirv-dis %t.nv.spv | FileCheck %s --check-prefix OLDER
; RUN: not %llc %t.ll -o - 2>&1 | FileCheck %s --check-prefix CULL
; RUN: sed 's/^;WRITES//' %s | not %llc 2>&1 | FileCheck %s --check-prefix WRITES
; RUN: sed 's/topology"="triangle"/topology"="line"/' %s | not %llc 2>&1 | FileCheck %s --check-prefix LINES
; RUN: sed '/call.*mesh.dispatch/d' %s | %llc -filetype=obj | spirv-dis | FileCheck %s --check-prefix IDLE

; CULL: error: {{.*}}'SV_CullPrimitive' needs SPV_EXT_mesh_shader
; WRITES: error: {{.*}}a mesh shader cannot write to its payload
; LINES: error: {{.*}}these indices do not fit the mesh's topology
; IDLE: OpEmitMeshTasksEXT %uint_0 %uint_0 %uint_0{{$}}

; CHECK: Schema
; CHECK-NEXT: OpCapability MeshShadingEXT
; CHECK-NEXT: OpExtension "SPV_EXT_mesh_shader"
; CHECK: OpExecutionMode %mesh OutputTriangles
; CHECK-NEXT: OpExecutionMode %mesh OutputVertices 6
; CHECK-NEXT: OpExecutionMode %mesh OutputPrimitives{{.*}} 2
; CHECK-DAG: OpDecorate %out_var_SHADE Location 0
; CHECK-DAG: OpDecorate %out_var_TAG Location 1
; CHECK-DAG: OpDecorate %out_var_TAG PerPrimitive
; CHECK-DAG: OpDecorate %indices BuiltIn PrimitiveTriangleIndicesEXT
; CHECK-DAG: OpTypeStruct %uint %v2float %_arr_float_uint_40
; CHECK-DAG: %out_var_SV_CullPrimitive = OpVariable %_ptr_Output__arr_bool_uint_2 Output
; CHECK: %task = OpFunction
; CHECK: OpAccessChain %_ptr_TaskPayloadWorkgroupEXT_float %payload %uint_2 %{{[0-9]+}}
; CHECK: OpEmitMeshTasksEXT %uint_2 %uint_3 %uint_1 %payload
; CHECK-NEXT: OpFunctionEnd
; CHECK: OpSetMeshOutputsEXT %uint_6 %uint_2
; CHECK: OpAccessChain %_ptr_TaskPayloadWorkgroupEXT_float %payload_0 %uint_2 [[THREAD:%.*]]
; CHECK: OpAccessChain %_ptr_Output_float %out_var_SV_Position [[THREAD]] %uint_3
; CHECK: OpAccessChain %_ptr_Output_v3uint %indices [[THREAD]]

; COPIED: OpTypeStruct %uint %v2float %_arr_float_uint_40
; COPIED: OpAtomicIAdd
; COPIED: OpControlBarrier
; COPIED: OpULessThan %bool [[INDEX:%.*]] %uint_40
; COPIED: OpAccessChain %_ptr_TaskPayloadWorkgroupEXT_float %payload %uint_2 [[INDEX]]
; COPIED: OpEmitMeshTasksEXT

; OLDER: OpEntryPoint TaskNV %task
; OLDER: OpEntryPoint MeshNV %mesh
; OLDER: OpMemberDecorate {{.*}} 1 Offset 4
; OLDER: OpMemberDecorate {{.*}} 2 Offset 12
; OLDER: BuiltIn TaskCountNV
; OLDER: BuiltIn PrimitiveCountNV
; OLDER: %indices = OpVariable %_ptr_Output__arr_uint_uint_6 Output

target triple = "spirv1.6-unknown-vulkan1.3-library"

%Payload = type { i32, <2 x float>, [40 x float] }
@sent = internal addrspace(3) global %Payload poison
@received = internal addrspace(3) global %Payload poison

define void @task() "hlsl.shader"="amplification" "hlsl.numthreads"="32,1,1" {
  %thread = call i32 @llvm.spv.flattened.thread.id.in.group()
  %size = getelementptr %Payload, ptr addrspace(3) @sent, i32 0, i32 2, i32 %thread
  store float 0.5, ptr addrspace(3) %size
;ATOMIC %old = atomicrmw add ptr addrspace(3) @sent, i32 1 monotonic
  call void @llvm.spv.mesh.dispatch(i32 2, i32 3, i32 1, ptr addrspace(3) @sent)
  ret void
}

define void @mesh() "hlsl.shader"="mesh" "hlsl.numthreads"="2,1,1" "hlsl.outputtopology"="triangle" "hlsl.maxvertexcount"="6" "hlsl.maxprimitivecount"="2" !shader.outputs !{!0, !1} !shader.primitives !{!2, !3, !4, !5} {
  call void @llvm.spv.mesh.payload(ptr addrspace(3) @received)
  call void @llvm.spv.mesh.set.counts(i32 6, i32 2)
  %thread = call i32 @llvm.spv.flattened.thread.id.in.group()
  %at = getelementptr %Payload, ptr addrspace(3) @received, i32 0, i32 2, i32 %thread
  %size = load float, ptr addrspace(3) %at
;WRITES store float 1.0, ptr addrspace(3) %at
  call void @llvm.spv.stage.store.vertex$f(i32 0, i32 0, float %size, i32 %thread, i32 3)
  call void @llvm.spv.stage.store.primitive$u(i32 1, i32 0, i32 7, i32 %thread, i32 0)
  call void @llvm.spv.stage.store.primitive$u(i32 2, i32 0, i32 1, i32 %thread, i32 0)
  call void @llvm.spv.stage.store.primitive$u(i32 3, i32 0, i32 %thread, i32 %thread, i32 0)
  call void @llvm.spv.mesh.store.indices(<3 x i32> <i32 0, i32 1, i32 2>, i32 %thread, i32 0)
  ret void
}

declare void @llvm.spv.mesh.dispatch(i32, i32, i32, ptr addrspace(3))
declare void @llvm.spv.mesh.payload(ptr addrspace(3))
declare void @llvm.spv.mesh.set.counts(i32, i32)
declare void @llvm.spv.mesh.store.indices(<3 x i32>, i32, i32)
declare void @llvm.spv.stage.store.vertex$f(i32, i32, float, i32, i32)
declare void @llvm.spv.stage.store.primitive$u(i32, i32, i32, i32, i32)

!0 = !{!"SV_Position", i32 0, i32 1, i32 4, !"f32"}
!1 = !{!"SHADE", i32 0, i32 1, i32 3, !"f32"}
!2 = !{!"TAG", i32 0, i32 1, i32 1, !"u32"}
!3 = !{!"SV_PrimitiveID", i32 0, i32 1, i32 1, !"u32"}
!4 = !{!"SV_RenderTargetArrayIndex", i32 0, i32 1, i32 1, !"u32"}
!5 = !{!"SV_CullPrimitive", i32 0, i32 1, i32 1, !"i1"}
