; A mesh shader and its amplification shader. The payload becomes words, and keeps its offsets.
; RUN: %llc -filetype=asm %s -o - | FileCheck %s
; RUN: %llc -filetype=obj %s -o %t %if dxv %{ && dxv %t %}

; RUN: sed '/^  %y = load/a store float 0.0, ptr %at' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=WRITES
; WRITES: error: in function 'mesh': a mesh shader can only read its payload
; RUN: sed '/call void.*mesh.dispatch/d' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=NEVER
; NEVER: error: in function 'amplify': an amplification shader must dispatch a mesh
; RUN: sed 's/payload(ptr %given)/payload(ptr null)/' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=WHOLE
; WHOLE: error: in function 'mesh': a payload must be a whole local variable
; RUN: sed 's/"line"/"triangle"/' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=INDICES
; INDICES: error: in function 'mesh': DXIL writes all the indices of a primitive at once
target triple = "dxil-pc-shadermodel6.5-library"

; CHECK: %mesh.payload = type { [8 x i32] }
%payload = type { i32, <4 x float> }
@shared = internal addrspace(3) global %payload undef

; CHECK-LABEL: define void @amplify()
; CHECK: [[LANE:%.*]] = getelementptr {{.*}}%mesh.payload, ptr addrspace(3) @shared, i32 0, i32 0, i32 5
; CHECK: store i32 1084227584, ptr addrspace(3) [[LANE]]
; CHECK: @dx.op.dispatchMesh.mesh.payload(i32 173, i32 1, i32 2, i32 3, ptr addrspace(3) @shared)
define void @amplify() "hlsl.shader"="amplification" "hlsl.numthreads"="1,1,1" {
  store float 5.0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 20)
  call void @llvm.dx.mesh.dispatch$shared(i32 1, i32 2, i32 3, ptr addrspace(3) @shared)
  ret void
}

; CHECK-LABEL: define void @mesh()
; CHECK: [[PAYLOAD:%.*]] = call ptr @dx.op.getMeshPayload.mesh.payload.0(i32 170)
; CHECK: [[AT:%.*]] = getelementptr {{.*}}, ptr [[PAYLOAD]], i32 0, i32 0, i32 5
; CHECK: [[WORD:%.*]] = load i32, ptr [[AT]]
; CHECK: [[Y:%.*]] = bitcast i32 [[WORD]] to float
; CHECK: @dx.op.setMeshOutputCounts(i32 168, i32 2, i32 1)
; CHECK: @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float [[Y]], i32 1)
; CHECK: @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 1, i32 0)
; CHECK: @dx.op.emitIndices(i32 169, i32 0, i32 1, i32 0, i32 0)
define void @mesh() #0 !shader.outputs !{!0} !shader.primitives !{!1} {
  %given = alloca %payload
  call void @llvm.dx.mesh.payload(ptr %given)
  %at = getelementptr i8, ptr %given, i32 20
  %y = load float, ptr %at
  call void @llvm.dx.mesh.set.counts(i32 2, i32 1)
  call void @llvm.dx.stage.store.vertex$f(i32 0, i32 0, float %y, i32 1, i32 2)
  call void @llvm.dx.stage.store.primitive$i(i32 0, i32 0, i32 1, i32 0, i32 0)
  call void @llvm.dx.mesh.store.indices$line(<2 x i32> <i32 1, i32 0>, i32 0, i32 0)
  ret void
}

; CHECK-DAG: = !{[[THREADS:![0-9]+]], i32 32}
; CHECK-DAG: = !{[[THREADS]], i32 2, i32 1, i32 1, i32 32}
; CHECK-DAG: !"SV_CullPrimitive", i8 1, i8 30, {{![0-9]+}}, i8 1, i32 1, i8 1, i32 -1, i8 -1,

declare void @llvm.dx.mesh.dispatch$shared(i32, i32, i32, ptr addrspace(3))
declare void @llvm.dx.mesh.payload(ptr)
declare void @llvm.dx.mesh.set.counts(i32, i32)
declare void @llvm.dx.stage.store.vertex$f(i32, i32, float, i32, i32)
declare void @llvm.dx.stage.store.primitive$i(i32, i32, i32, i32, i32)
declare void @llvm.dx.mesh.store.indices$line(<2 x i32>, i32, i32)

attributes #0 = { "hlsl.shader"="mesh" "hlsl.numthreads"="1,1,1" "hlsl.outputtopology"="line"
                  "hlsl.maxvertexcount"="2" "hlsl.maxprimitivecount"="1" }

!0 = !{!"COLOR", i32 0, i32 1, i32 3, !"f32"}
!1 = !{!"SV_CullPrimitive", i32 0, i32 1, i32 1, !"u32"}
