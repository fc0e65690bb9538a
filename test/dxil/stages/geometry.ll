; A geometry shader with two streams, from IR to a container.
; RUN: %llc -filetype=asm %s -o - | FileCheck %s
; RUN: %llc -filetype=obj %s -o %t %if dxv %{ && dxv %t %}
; RUN: obj2yaml %t | FileCheck %s --check-prefix=PARTS

; RUN: sed 's/cut(i32 1)/cut(i32 2)/' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=STREAM
; STREAM: error: in function 'main': 'dx.op.cutStream' must name one of the shader's streams
; RUN: sed '/^attributes/s/"point"/"line"/' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=LINES
; LINES: error: in function 'main': with several streams, all must have points
target triple = "dxil-pc-shadermodel6.0-geometry"

define void @main() #0 {
; CHECK-DAG: [[ID:%.*]] = call i32 @dx.op.primitiveID.i32(i32 108)
; CHECK-DAG: [[INSTANCE:%.*]] = call i32 @dx.op.gsInstanceID.i32(i32 100)
  %instance = call i32 @llvm.dx.stage.load$i(i32 0, i32 0)
  %id = call i32 @llvm.dx.stage.load$i(i32 1, i32 0)
; The instance is in no signature, so the others move up.
; CHECK: [[X:%.*]] = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 [[INSTANCE]], i8 0, i32 5)
  %x = call float @llvm.dx.stage.load.vertex$f(i32 2, i32 %instance, i32 5)
; CHECK-NEXT: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float [[X]])
; CHECK-NEXT: @dx.op.emitStream(i32 97, i8 0)
  call void @llvm.dx.stage.store$f(i32 0, i32 0, float %x)
  call void @llvm.dx.stream.emit(i32 0)
; CHECK-NEXT: @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0, i32 [[ID]])
; CHECK-NEXT: @dx.op.emitStream(i32 97, i8 1)
; CHECK-NEXT: @dx.op.cutStream(i32 98, i8 1)
  call void @llvm.dx.stage.store$i(i32 1, i32 0, i32 %id)
  call void @llvm.dx.stream.emit(i32 1)
  call void @llvm.dx.stream.cut(i32 1)
  ret void
}

; CHECK: = !{i32 7, i32 9, i32 3, i32 1, i32 2}

; PARTS:      Name: OSG1
; PARTS:      Stream: 0
; PARTS:      Register: 0
; PARTS:      Stream: 1
; PARTS:      Register: 0
; PARTS:      Name: PSV0
; PARTS:      InputPrimitive: 7
; PARTS-NEXT: OutputTopology: 1
; PARTS-NEXT: OutputStreamMask: 3
; PARTS:      MaxVertexCount: 9
; PARTS:      SigOutputVectors: [ 1, 1, 0, 0 ]
; PARTS:      Name: ROWS
; PARTS:      DynamicMask: 0x1

declare i32 @llvm.dx.stage.load$i(i32, i32)
declare float @llvm.dx.stage.load.vertex$f(i32, i32, i32)
declare void @llvm.dx.stage.store$f(i32, i32, float)
declare void @llvm.dx.stage.store$i(i32, i32, i32)
declare void @llvm.dx.stream.emit(i32)
declare void @llvm.dx.stream.cut(i32)

attributes #0 = { "hlsl.shader"="geometry" "hlsl.inputprimitive"="triangleadj" "hlsl.outputtopology"="point"
                  "hlsl.maxvertexcount"="9" "hlsl.instance"="2" "hlsl.streams"="2" }

!shader.inputs = !{!0, !1, !2}
!shader.outputs = !{!3, !4}
!0 = !{!"SV_GSInstanceID", i32 0, i32 1, i32 1, !"u32"}
!1 = !{!"SV_PrimitiveID", i32 0, i32 1, i32 1, !"u32"}
!2 = !{!"ROWS", i32 0, i32 2, i32 1, !"f32"}
!3 = !{!"A", i32 0, i32 1, i32 1, !"f32"}
!4 = !{!"A", i32 0, i32 1, i32 1, !"u32", !{!"stream", i32 1}}
