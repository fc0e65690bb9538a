; Alone, `dxil-translate-metadata` takes a fragment, and leaves no metadata that DXIL lacks.
; RUN: split-file %s %t
; DEFINE: %{opt} = %opt -S -mtriple=dxil-pc-shadermodel6.6-compute
; RUN: %{opt} -passes=dxil-translate-metadata %t/hints.ll | FileCheck %t/hints.ll --implicit-check-not=tbaa --implicit-check-not=mustprogress
; RUN: %{opt} -passes=dxil-translate-metadata,dxil-prepare %t/hints.ll | FileCheck %t/hints.ll --check-prefix=PREPARED
; RUN: not %{opt} -passes=dxil-translate-metadata %t/loops.ll 2>&1 | FileCheck %t/loops.ll
; RUN: %{opt} -passes=dxil-translate-metadata %t/symbols.ll | FileCheck %t/symbols.ll
; RUN: %{opt} -passes=dxil-pretty-printer %t/symbols.ll 2>&1 | grep '^; Lights  *texture  *struct  *r/o  *T1  *t2  *1$'
; RUN: not %{opt} -passes=dxil-op-lower,dxil-translate-metadata %t/symbols.ll 2>&1 | grep "error: .* before 'dxil-op-lower'"
;
; A whole shader needs its thread count. A listing shows zeros, which cannot become a container.
; RUN: not %{opt} -passes=dxil-lower %t/symbols.ll 2>&1 | grep 'it needs a thread count'
; RUN: not %{opt} -passes=dxil-translate-metadata,dxil-verify %t/hints.ll 2>&1 | grep 'it needs a thread count'
; RUN: %llc -mtriple=dxil-pc-shadermodel6.6-compute %t/symbols.ll -o %t/listing.ll
; RUN: not %llc -filetype=obj %t/listing.ll -o %t/out 2>&1 | grep 'a group of 0 by 0 by 0 threads'

;--- hints.ll
declare i1 @again()
define void @main() "hlsl.shader"="compute" {
  %variable = alloca i32
  store i32 0, ptr %variable, !tbaa !3
  br label %loop
loop:
  %c = call i1 @again()
  ; CHECK: br i1 %c, label %loop, label %end, !llvm.loop [[LOOP:![0-9]+]], !dx.controlflow.hints [[HINT:![0-9]+]]{{$}}
  br i1 %c, label %loop, label %end, !llvm.loop !0, !hlsl.controlflow.hint !1
end:
  ret void
}
!llvm.module.flags = !{!2}
!unknown.tbaa = !{!3}
; CHECK: = !{i32 2, !"frame-pointer", i32 2}
; CHECK: [[LOOP]] = distinct !{[[LOOP]], [[COUNT:![0-9]+]]}
; CHECK: [[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
; CHECK: [[HINT]] = !{!"dx.controlflow.hints", i32 2}
; PREPARED: = distinct !{!{{[0-9]+}}, !"dx.controlflow.hints", i32 2}
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.count", i32 4}}
!1 = !{!"hlsl.controlflow.hint", i32 2}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !{!"root"}}

;--- loops.ll
define void @f(i1 %c) {
  br label %a
a:
  ; CHECK: error: {{.*}} Invalid "llvm.loop" metadata: Provided conflicting hints
  br i1 %c, label %a, label %b, !llvm.loop !0
b:
  ; CHECK: error: {{.*}} "llvm.loop.unroll.count" must have 2 operands
  ; CHECK: error: {{.*}} must be provided as a single operand
  br i1 %c, label %b, label %end, !llvm.loop !1
end:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.unroll.full"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count"}, !{!"llvm.loop.unroll.full", i32 1}}

;--- symbols.ll
%struct.Light = type { float, i32 }
@lights = constant [7 x i8] c"Lights\00"
@frame = constant [6 x i8] c"Frame\00"
; CHECK-DAG: %"Texture2D<half4>" = type { <4 x half> }
; CHECK-DAG: %"StructuredBuffer<struct.Light>" = type { %struct.Light }
; CHECK-DAG: %"RWBuffer<uint32_t2>" = type { <2 x i32> }
; CHECK-DAG: %RasterizerOrderedByteAddressBuffer = type { i32 }
; CHECK-DAG: %CBuffer.Frame = type { { i32, float } }
; CHECK-DAG: %CBuffer = type { i32, float }
; CHECK-DAG: %"SamplerState<1>" = type { i32 }
define void @main() "hlsl.shader"="compute" {
  call target("dx.Texture", <4 x half>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call target("dx.RawBuffer", %struct.Light, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @lights)
  call target("dx.TypedBuffer", <2 x i32>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call target("dx.RawBuffer", i8, 1, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  call target("dx.CBuffer", <{ i32, target("dx.Padding", 12), float }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @frame)
  call target("dx.CBuffer", target("dx.Layout", { i32, float }, 20, 0, 16)) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
