; The `dx.*` metadata, field by field.
; RUN: split-file %s %t
; RUN: %opt -passes=dxil-translate-metadata -S %t/compute.ll -mtriple=dxil-pc-shadermodel6.6-compute | FileCheck %t/compute.ll
; RUN: %opt -passes=dxil-translate-metadata -S %t/library.ll -mtriple=dxil-pc-shadermodel6.8-library | FileCheck %t/library.ll

;--- compute.ll
%Counted = type target("dx.RawBuffer", <3 x i32>, 1, 0)
%Wide = type target("dx.TypedBuffer", i64, 1, 1, 1)
@name = constant [6 x i8] c"Items\00"
@reserved = constant [10 x i8] c"llvm.used\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,3,4" "hlsl.wavesize"="32,0,0" {
  %counted = call %Counted @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 -1, i32 0, ptr @name)
  call i32 @llvm.dx.resource.updatecounter(%Counted %counted, i8 1)
  %wide = call %Wide @llvm.dx.resource.handlefrombinding(i32 2, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Wide %wide, i32 0)
  atomicrmw add ptr %p, i64 1 monotonic
  call target("dx.FeedbackTexture", 1, 17) @llvm.dx.resource.handlefrombinding(i32 3, i32 0, i32 1, i32 0, ptr null)
  call target("dx.MSTexture", half, 0, 4, 0, 3) @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 3, i32 0, ptr null)
  call target("dx.CBuffer", <{ i32, target("dx.Padding", 12), float }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 6, i32 1, i32 0, ptr null)
  call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, ptr @reserved)
  ret void
}
!dx.valver = !{!0}
!0 = !{i32 1, i32 7}

; CHECK: @Items = external constant [0 x %"RWStructuredBuffer<int32_t3>"]
; CHECK-DAG: !dx.version = !{[[VERSION:![0-9]+]]}
; CHECK-DAG: !dx.valver = !{[[VALIDATOR:![0-9]+]]}
; CHECK-DAG: !dx.shaderModel = !{[[MODEL:![0-9]+]]}
; CHECK-DAG: !dx.resources = !{[[ALL:![0-9]+]]}
; CHECK-DAG: !dx.entryPoints = !{[[ENTRY:![0-9]+]]}
; CHECK: [[VALIDATOR]] = !{i32 1, i32 7}
; CHECK: [[MODEL]] = !{!"cs", i32 6, i32 6}
; CHECK: [[VERSION]] = !{i32 1, i32 6}
; CHECK: [[ALL]] = !{![[#SRV:]], ![[#UAV:]], ![[#CB:]], ![[#SAMPLER:]]}
; CHECK: ![[#SRV + 1]] = !{i32 0, ptr @{{.}}, !"", i32 0, i32 5, i32 3, i32 3, i32 4, ![[#SRV + 2]]}
; CHECK: ![[#SRV + 2]] = !{i32 0, i32 8}
; CHECK: ![[#UAV + 1]] = !{i32 0, ptr @Items, !"Items", i32 1, i32 2, i32 -1, i32 12, i1 false, i1 true, i1 false, ![[#UAV + 2]]}
; CHECK: ![[#UAV + 2]] = !{i32 1, i32 12}
; CHECK: = !{i32 1, ptr @{{.}}, !"", i32 2, i32 0, i32 1, i32 10, i1 false, i1 false, i1 true, ![[#UAV + 4]]}
; CHECK: ![[#UAV + 4]] = !{i32 0, i32 5, i32 3, i32 1}
; CHECK: = !{i32 2, ptr @{{.}}, !"", i32 3, i32 0, i32 1, i32 17, i1 false, i1 false, i1 false, ![[#UAV + 6]]}
; CHECK: ![[#UAV + 6]] = !{i32 2, i32 1}
; CHECK: ![[#CB + 1]] = !{i32 0, ptr @{{.}}, !"", i32 0, i32 6, i32 1, i32 20, null}
; CHECK: ![[#SAMPLER + 1]] = !{i32 0, ptr @{{.}}, !"llvm.used", i32 0, i32 7, i32 1, i32 1, null}
; CHECK: [[ENTRY]] = !{ptr @main, !"main", null, [[ALL]], ![[#TAGS:]]}
; CHECK: ![[#TAGS]] = !{i32 0, i64 [[#0x8048010 + 0x100000]], i32 4, ![[#TAGS + 1]], i32 11, ![[#TAGS + 2]]}
; CHECK: ![[#TAGS + 1]] = !{i32 2, i32 3, i32 4}
; CHECK: ![[#TAGS + 2]] = !{i32 32}

;--- library.ll
define void @a() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="8,64,16" {
  ret void
}
define void @b() "hlsl.shader"="pixel" {
  ret void
}

; CHECK-NOT: !dx.resources
; CHECK: = !{!"lib", i32 6, i32 8}
; CHECK: = !{null, !"", null, null, null}
; CHECK: = !{ptr @a, !"a", null, null, ![[#A:]]}
; CHECK: ![[#A]] = !{i32 8, i32 5, i32 4, ![[#A + 1]], i32 23, ![[#A + 2]]}
; CHECK: ![[#A + 2]] = !{i32 8, i32 64, i32 16}
; CHECK: = !{ptr @b, !"b", null, null, ![[#B:]]}
; CHECK: ![[#B]] = !{i32 8, i32 0}
