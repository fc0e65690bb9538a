; A hull and a domain shader in one library, each with its own signature.
; RUN: %llc -filetype=asm %s -o - | FileCheck %s
; RUN: %llc -O0 -filetype=asm %s -o - | FileCheck %s
; RUN: %llc -filetype=obj %s -o %t %if dxv %{ && dxv %t %}

; RUN: sed '/%y = /s/vertex.f(i32 1/output$f(i32 0/' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=OUTPUT
; OUTPUT: error: in function 'constants'{{.*}} reads an output patch, which the validator refuses in a library
; RUN: sed '/%y = /s/i32 1)/i32 4)/' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=RANGE
; RANGE: error: in function 'constants'{{.*}}: 'dx.op.loadInput.f32' reads vertex 4, but there are 4
; RUN: sed '/^attributes #0/s/points"="4"/points"="0"/' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=NONE
; NONE: error: in function 'hull': without input control points it can have no inputs
; RUN: sed '/store.patch.f(i32 0/d' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=UNWRITTEN
; UNWRITTEN: error: in function 'constants': it must write all of its output 'SV_TessFactor'
target triple = "dxil-pc-shadermodel6.3-library"

; CHECK-LABEL: define void @hull()
; CHECK: [[POINT:%.*]] = call i32 @dx.op.outputControlPointID.i32(i32 107)
; CHECK: [[X:%.*]] = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 [[POINT]])
; CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float [[X]])
define void @hull() #0 !shader.inputs !{!0, !1} !shader.outputs !{!1} !shader.patch !{!2} {
  %point = call i32 @llvm.dx.stage.load$i(i32 0, i32 0)
  %x = call float @llvm.dx.stage.load.vertex$f(i32 1, i32 0, i32 %point)
  call void @llvm.dx.stage.store$f(i32 0, i32 0, float %x)
  ret void
}

; CHECK-LABEL: define void @constants()
; CHECK: [[Y:%.*]] = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 1)
; CHECK: @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float [[Y]])
define void @constants() {
  %y = call float @llvm.dx.stage.load.vertex$f(i32 1, i32 0, i32 1)
  call void @llvm.dx.stage.store.patch$f(i32 0, i32 0, float 1.0)
  call void @llvm.dx.stage.store.patch$f(i32 0, i32 1, float %y)
  ret void
}

; CHECK-LABEL: define void @domain()
; CHECK: [[V:%.*]] = call float @dx.op.domainLocation.f32(i32 105, i8 1)
; CHECK: [[FACTOR:%.*]] = call float @dx.op.loadPatchConstant.f32(i32 104, i32 0, i32 1, i8 0)
; CHECK: fadd float [[V]], [[FACTOR]]
define void @domain() #1 !shader.inputs !{!3} !shader.outputs !{!1} !shader.patch !{!2} {
  %uv = call <2 x float> @llvm.dx.stage.load$v(i32 0, i32 0)
  %v = extractelement <2 x float> %uv, i32 1
  %factor = call float @llvm.dx.stage.load.patch$f(i32 0, i32 1)
  %sum = fadd float %v, %factor
  call void @llvm.dx.stage.store$f(i32 0, i32 0, float %sum)
  ret void
}

; CHECK-DAG: = !{ptr @constants, i32 4, i32 2, i32 1, i32 3, i32 2, float 7.500000e+00}
; CHECK-DAG: = !{i32 8, i32 4, i32 2, [[DOMAIN:![0-9]+]]}
; CHECK-DAG: [[DOMAIN]] = !{i32 1, i32 2}
; An array of factors lies in the last column.
; CHECK-DAG: !"SV_TessFactor", i8 9, i8 25, {{![0-9]+}}, i8 0, i32 2, i8 1, i32 0, i8 3,

declare i32 @llvm.dx.stage.load$i(i32, i32)
declare <2 x float> @llvm.dx.stage.load$v(i32, i32)
declare float @llvm.dx.stage.load.vertex$f(i32, i32, i32)
declare float @llvm.dx.stage.load.output$f(i32, i32, i32)
declare float @llvm.dx.stage.load.patch$f(i32, i32)
declare void @llvm.dx.stage.store$f(i32, i32, float)
declare void @llvm.dx.stage.store.patch$f(i32, i32, float)

attributes #0 = { "hlsl.shader"="hull" "hlsl.domain"="isoline" "hlsl.inputcontrolpoints"="4" "hlsl.outputcontrolpoints"="2"
                  "hlsl.partitioning"="fractional_odd" "hlsl.outputtopology"="line" "hlsl.maxtessfactor"="7.5"
                  "hlsl.patchconstantfunc"="constants" }
attributes #1 = { "hlsl.shader"="domain" "hlsl.domain"="isoline" "hlsl.inputcontrolpoints"="2" }

!0 = !{!"SV_OutputControlPointID", i32 0, i32 1, i32 1, !"u32"}
!1 = !{!"X", i32 0, i32 1, i32 1, !"f32"}
!2 = !{!"SV_TessFactor", i32 0, i32 2, i32 1, !"f32"}
!3 = !{!"SV_DomainLocation", i32 0, i32 1, i32 2, !"f32"}
