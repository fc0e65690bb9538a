; Legal IR has neither pattern that LLVM's SPIR-V back end combines wrongly, even without a plugin.
; RUN: %opt -passes=spirv-legalize %s | llc -O0 | FileCheck %s --implicit-check-not=FaceForward
; RUN: not %opt -passes=spirv-verify-legal -disable-output %s 2>&1 | FileCheck %s --check-prefix RAW
; CHECK-DAG: OpFMul
; CHECK-DAG: OpFSub
; CHECK-DAG: Distance
; CHECK: OpReturnValue
; RAW: would miscompile this choice by the sign of a product
; RAW: would miscompile this length of a difference
target triple = "spirv1.6-unknown-vulkan1.3-library"

define float @f(float %a, float %b, <2 x float> %u, <2 x float> %v) {
  %product = fmul float %a, %b
  %below = fcmp olt float %product, 0.0
  %sign = select i1 %below, float -1.0, float 1.0
  %difference = fsub <2 x float> %u, %v
  %length = call float @llvm.spv.length(<2 x float> %difference)
  %x = extractelement <2 x float> %difference, i32 0
  %first = fadd float %sign, %product
  %second = fadd float %length, %x
  %r = fadd float %first, %second
  ret float %r
}
