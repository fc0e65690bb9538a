; A signature in ordinary metadata gives the very code that its strings give, on both targets.
; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: sed 's/dxil-pc-shadermodel6.6/spirv1.6-unknown-vulkan1.3/; s/llvm\.dx\./llvm.spv./' dxil > spirv
; RUN: for target in dxil spirv; do for form in nodes strings; do \
; RUN:   cat $target $form | %llc -filetype=obj -o $target.$form || exit; \
; RUN: done; cmp $target.nodes $target.strings || exit; done
; RUN: cat dxil nodes | %opt -passes=dxil-lower -S | FileCheck %s
; RUN: cat spirv nodes | %llc | FileCheck %s --check-prefix=SPIRV
; CHECK: !{i32 0, !"TEXCOORD", i8 9, i8 0, !{{[0-9]+}}, i8 3, i32 6, i8 2, i32 0, i8 0,
; SPIRV-DAG: OpDecorate {{.*}} Location 3
; SPIRV-DAG: OpDecorate {{.*}} Centroid

; RUN: cat dxil wrong | not %opt -passes=dxil-lower -disable-output 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WRONG
; WRONG: element 0 of !shader.inputs must be like
; WRONG-NEXT: element 1 of !shader.inputs must be like
; WRONG-NEXT: 'ROWS' has another number of rows than its arrays and matrix
; WRONG-NEXT: 'ORDER' can have one matrix of up to 4 rows, after its arrays
; WRONG-NEXT: 'NARROW' has minimum precision, so its type must be f32, i32 or u32
; WRONG-NEXT: 'SV_OuterCoverage' is not a system value
; WRONG-NEXT: 'SV_TessFactor' cannot be a pixel shader's input
; WRONG-NEXT: 'TYPO' has the unknown modifier 'centriod'
; WRONG-NEXT: 'PLACE' has the unknown modifier 'location=x'
; WRONG-NEXT: a signature is given both in !shader.outputs and in !llvm.linker.options

;--- dxil
target triple = "dxil-pc-shadermodel6.6-pixel"

define void @main() "hlsl.shader"="pixel" {
  %value = call <2 x float> @llvm.dx.stage.load$in(i32 0, i32 0)
  call void @llvm.dx.stage.store$out(i32 0, i32 0, <2 x float> %value)
  ret void
}

declare <2 x float> @llvm.dx.stage.load$in(i32, i32)
declare void @llvm.dx.stage.store$out(i32, i32, <2 x float>)

;--- nodes
!shader.inputs = !{!0}
!shader.outputs = !{!1}
!0 = !{!"TEXCOORD", i32 1, i32 6, i32 2, !"f32", !"centroid", !"min16", !{!"location", i32 3},
       !{!"array", i32 2}, !{!"matrix", i32 3}}
!1 = !{!"SV_Target", i32 0, i32 1, i32 2, !"f32"}

;--- strings
!llvm.linker.options = !{!0, !1}
!0 = !{!"hlsl.input TEXCOORD 1 6 2 f32 centroid min16 location=3 array=2 matrix=3"}
!1 = !{!"hlsl.output SV_Target 0 1 2 f32"}

;--- wrong
!shader.inputs = !{!0, !1, !2, !3, !4, !5, !6, !9, !10}
!shader.outputs = !{!7}
!llvm.linker.options = !{!8}
!0 = !{!"SHORT", i32 0}
!1 = !{!"HOLE", i32 0, i32 1, i32 2, !"f32", null}
!2 = !{!"ROWS", i32 0, i32 5, i32 2, !"f32", !{!"array", i32 2}, !{!"array", i32 2}}
!3 = !{!"ORDER", i32 0, i32 4, i32 2, !"f32", !{!"matrix", i32 2}, !{!"array", i32 2}}
!4 = !{!"NARROW", i32 0, i32 1, i32 2, !"f16", !"min16"}
!5 = !{!"SV_OuterCoverage", i32 0, i32 1, i32 1, !"u32"}
!6 = !{!"SV_TessFactor", i32 0, i32 1, i32 1, !"f32"}
!7 = !{!"SV_Target", i32 0, i32 1, i32 2, !"f32"}
!8 = !{!"hlsl.output SV_Target 0 1 2 f32"}
!9 = !{!"TYPO", i32 0, i32 1, i32 1, !"f32", !"centriod"}
!10 = !{!"PLACE", i32 0, i32 1, i32 1, !"f32", !"location=x"}
