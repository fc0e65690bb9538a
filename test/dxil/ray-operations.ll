; The operations of rays, with their operands. The opcodes are DXIL.rst's.
; RUN: %opt -passes=dxil-op-lower -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"

%Data = type { float }

; CHECK-LABEL: define void @generate(
define void @generate() "hlsl.shader"="raygeneration" {
  %scene = call target("dx.RTAccelerationStructure") @llvm.dx.resource.handlefromheap$scene(i32 77)
  ; CHECK: call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 77, i1 false, i1 false)
  ; CHECK: [[SCENE:%.+]] = call %dx.types.Handle @dx.op.annotateHandle(
  call void @llvm.dx.ray.trace$(target("dx.RTAccelerationStructure") %scene, i32 1, i32 2, i32 3, i32 4, i32 5, <3 x float> <float 1.0, float 2.0, float 3.0>, float 4.0, <3 x float> <float 5.0, float 6.0, float 7.0>, float 8.0, i32 0)
  ; CHECK: call void @dx.op.traceRay.Data(i32 157, %dx.types.Handle [[SCENE]], i32 1, i32 2, i32 3, i32 4, i32 5, float 1.0{{.*}}, float 2.0{{.*}}, float 3.0{{.*}}, float 4.0{{.*}}, float 5.0{{.*}}, float 6.0{{.*}}, float 7.0{{.*}}, float 8.0{{.*}}, ptr %{{.+}})
  call void @llvm.dx.ray.call.shader$(i32 9, i32 1)
  ; CHECK: call void @dx.op.callShader.Data(i32 159, i32 9, ptr %{{.+}})
  ret void
}

; CHECK-LABEL: define void @intersect(
define void @intersect() "hlsl.shader"="intersection" {
  call i1 @llvm.dx.ray.report.hit$(float 2.0, i32 7, i32 2)
  ; CHECK: call i1 @dx.op.reportHit.Data(i32 158, float 2.0{{.*}}, i32 7, ptr %{{.+}})
  ret void
}

; CHECK-LABEL: define void @query(
define void @query() {
  %query = call i32 @llvm.dx.ray.query.allocate$(i32 4)
  ; CHECK: [[QUERY:%.+]] = call i32 @dx.op.allocateRayQuery(i32 178, i32 4)
  %scene = call target("dx.RTAccelerationStructure") @llvm.dx.resource.handlefromheap$scene(i32 0)
  ; CHECK: [[SCENE:%.+]] = call %dx.types.Handle @dx.op.annotateHandle(
  call void @llvm.dx.ray.query.trace$(target("dx.RTAccelerationStructure") %scene, i32 %query, i32 1, i32 2, <3 x float> <float 1.0, float 2.0, float 3.0>, float 4.0, <3 x float> <float 5.0, float 6.0, float 7.0>, float 8.0)
  ; CHECK: call void @dx.op.rayQuery_TraceRayInline(i32 179, i32 [[QUERY]], %dx.types.Handle [[SCENE]], i32 1, i32 2, float 1.0{{.*}}, float 2.0{{.*}}, float 3.0{{.*}}, float 4.0{{.*}}, float 5.0{{.*}}, float 6.0{{.*}}, float 7.0{{.*}}, float 8.0{{.*}})
  call i1 @llvm.dx.ray.query.proceed$(i32 %query)
  ; CHECK: call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 [[QUERY]])
  call void @llvm.dx.ray.query.abort$(i32 %query)
  ; CHECK: call void @dx.op.rayQuery_Abort(i32 181, i32 [[QUERY]])
  call void @llvm.dx.ray.query.commit.triangle$(i32 %query)
  ; CHECK: call void @dx.op.rayQuery_CommitNonOpaqueTriangleHit(i32 182, i32 [[QUERY]])
  call void @llvm.dx.ray.query.commit.procedural$(i32 %query, float 3.0)
  ; CHECK: call void @dx.op.rayQuery_CommitProceduralPrimitiveHit(i32 183, i32 [[QUERY]], float 3.0{{.*}})
  ret void
}

; CHECK-LABEL: define void @ignore(
define void @ignore() "hlsl.shader"="anyhit" "shader.ray.parameters"="0,2" {
  call void @llvm.dx.ray.ignore.hit$()
  ; CHECK: call void @dx.op.ignoreHit(i32 155)
  ; CHECK-NEXT: unreachable
  ret void
}

; CHECK-LABEL: define void @accept(
define void @accept() "hlsl.shader"="anyhit" "shader.ray.parameters"="0,2" {
  call void @llvm.dx.ray.accept.hit$()
  ; CHECK: call void @dx.op.acceptHitAndEndSearch(i32 156)
  ; CHECK-NEXT: unreachable
  ret void
}

declare target("dx.RTAccelerationStructure") @llvm.dx.resource.handlefromheap$scene(i32)
declare void @llvm.dx.ray.trace$(target("dx.RTAccelerationStructure"), i32, i32, i32, i32, i32, <3 x float>, float, <3 x float>, float, i32)
declare void @llvm.dx.ray.call.shader$(i32, i32)
declare i1 @llvm.dx.ray.report.hit$(float, i32, i32)
declare void @llvm.dx.ray.ignore.hit$()
declare void @llvm.dx.ray.accept.hit$()
declare i32 @llvm.dx.ray.query.allocate$(i32)
declare void @llvm.dx.ray.query.trace$(target("dx.RTAccelerationStructure"), i32, i32, i32, <3 x float>, float, <3 x float>, float)
declare i1 @llvm.dx.ray.query.proceed$(i32)
declare void @llvm.dx.ray.query.abort$(i32)
declare void @llvm.dx.ray.query.commit.triangle$(i32)
declare void @llvm.dx.ray.query.commit.procedural$(i32, float)

!shader.ray.data = !{!0, !1, !2}
!0 = !{!"payload", %Data poison}
!1 = !{!"callable", %Data poison}
!2 = !{!"attributes", %Data poison}
