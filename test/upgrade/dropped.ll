; Intrinsics that LLVM has dropped, and the size that newer ones give an unbounded range.
; RUN: ll-upgrade %s | FileCheck %s

; CHECK-LABEL: @floats(
; CHECK: fdiv <2 x float> splat (float 1.000000e+00), %a
; CHECK: call <2 x float> @llvm.dx.nclamp.v2f32(
; CHECK: call float @llvm.dx.fdot.v2f32(
; CHECK: [[A0:%.*]] = extractelement <2 x float> %a, i32 0
; CHECK: [[A1:%.*]] = extractelement <2 x float> %a, i32 1
; CHECK: [[B0:%.*]] = extractelement <2 x float> %b, i32 0
; CHECK: [[B1:%.*]] = extractelement <2 x float> %b, i32 1
; CHECK: call float @llvm.dx.dot2.f32(float [[A0]], float [[A1]], float [[B0]], float [[B1]])
; CHECK: [[SUM:%.*]] = fadd float
; CHECK: call float @llvm.sqrt.f32(float [[SUM]])
define void @floats(<2 x float> %a, <2 x float> %b) {
  %inverse = call <2 x float> @llvm.dx.rcp.v2f32(<2 x float> %a)
  %clamped = call <2 x float> @llvm.dx.clamp.v2f32(<2 x float> %a, <2 x float> %b, <2 x float> %b)
  %any = call float @llvm.dx.dot.v2f32(<2 x float> %a, <2 x float> %b)
  %two = call float @llvm.dx.dot2.v2f32(<2 x float> %a, <2 x float> %b)
  %length = call float @llvm.dx.length.v2f32(<2 x float> %a)
  ret void
}

; CHECK-LABEL: @integers(
; CHECK: call i32 @llvm.dx.sclamp.i32(i32 %x, i32 -1, i32 1)
; CHECK: call i16 @_Z20__spirv_SpecConstantis(i32 4, i16 9)
; CHECK: call i32 @llvm.spv.wave.readlane.i32(i32 %x, i32 2)
define void @integers(i32 %x) {
  %clamped = call i32 @llvm.dx.clamp.i32(i32 %x, i32 -1, i32 1)
  %constant = call i16 @llvm.spv.get.specialization.constant.i16(i32 4, i16 9)
  %read = call i32 @llvm.spv.wave.read.lane.at.i32(i32 %x, i32 2)
  ret void
}

; CHECK-LABEL: @unbounded(
; CHECK: handlefrombinding{{.*}}(i32 0, i32 0, i32 -1, i32 0,
; CHECK: handlefromimplicitbinding{{.*}}(i32 0, i32 1, i32 -1, i32 0,
define void @unbounded() {
  %explicit = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 0, i32 0, ptr null)
  %implicit = call target("spirv.Sampler") @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 1, i32 0, i32 0, ptr null)
  ret void
}

; CHECK-LABEL: @renamed(
; CHECK: call i32 @llvm.dx.resource.updatecounter.{{.*}} %list, i8 -1)
; CHECK: %any = call i1 @llvm.dx.wave.any(i1 %c)
define i1 @renamed(i1 %c) {
  %list = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @llvm.dx.updateCounter(target("dx.RawBuffer", i32, 1, 0) %list, i8 -1)
  %any = call i1 @llvm.dx.wave.activeanytrue(i1 %c)
  ret i1 %any
}
