; Intrinsics without an operation of their own become those that have one. Constant operands fold, so
; most rows check a value, which is worked out by hand.
; RUN: %opt -passes=dxil-lower,dxil-verify -S %s | FileCheck %s --implicit-check-not=@llvm.

target triple = "dxil-pc-shadermodel6.6-library"

; CHECK-LABEL: @all(
; CHECK: ret i1 false
define i1 @all() {
  %r = call i1 @llvm.dx.all(<2 x i32> <i32 4, i32 0>)
  ret i1 %r
}

; CHECK-LABEL: @any(
; CHECK: ret i1 true
define i1 @any() {
  %r = call i1 @llvm.dx.any(<2 x float> <float -0.0, float 0.5>)
  ret i1 %r
}

; CHECK-LABEL: @uclamp(
; CHECK: [[M:%.*]] = call i32 @dx.op.binary.i32(i32 39, i32 %x, i32 %low)
; CHECK: (i32 40, i32 [[M]], i32 %high)
define i32 @uclamp(i32 %x, i32 %low, i32 %high) {
  %r = call i32 @llvm.dx.uclamp(i32 %x, i32 %low, i32 %high)
  ret i32 %r
}

; CHECK-LABEL: @sclamp(
; CHECK: [[M:%.*]] = call i32 @dx.op.binary.i32(i32 37, i32 %x, i32 %low)
; CHECK: (i32 38, i32 [[M]], i32 %high)
define i32 @sclamp(i32 %x, i32 %low, i32 %high) {
  %r = call i32 @llvm.dx.sclamp(i32 %x, i32 %low, i32 %high)
  ret i32 %r
}

; CHECK-LABEL: @nclamp(
; CHECK: [[M:%.*]] = call float @dx.op.binary.f32(i32 35, float %x, float %low)
; CHECK: (i32 36, float [[M]], float %high)
define float @nclamp(float %x, float %low, float %high) {
  %r = call float @llvm.dx.nclamp(float %x, float %low, float %high)
  ret float %r
}

; CHECK-LABEL: @fdot(
; CHECK: (i32 54, float %a.i0, float %a.i1, float %b.i0, float %b.i1)
define float @fdot(<2 x float> %a, <2 x float> %b) {
  %r = call float @llvm.dx.fdot(<2 x float> %a, <2 x float> %b)
  ret float %r
}

; CHECK-LABEL: @sdot(
; CHECK: [[M:%.*]] = mul i32 %a.i0, %b.i0
; CHECK: (i32 48, i32 %a.i1, i32 %b.i1, i32 [[M]])
define i32 @sdot(<2 x i32> %a, <2 x i32> %b) {
  %r = call i32 @llvm.dx.sdot(<2 x i32> %a, <2 x i32> %b)
  ret i32 %r
}

; CHECK-LABEL: @udot(
; CHECK: [[M:%.*]] = mul i32 %a.i0, %b.i0
; CHECK: (i32 49, i32 %a.i1, i32 %b.i1, i32 [[M]])
define i32 @udot(<2 x i32> %a, <2 x i32> %b) {
  %r = call i32 @llvm.dx.udot(<2 x i32> %a, <2 x i32> %b)
  ret i32 %r
}

; CHECK-LABEL: @cross(
; CHECK: ret <3 x float> <float -8.000000e+00, float 7.000000e+00, float -2.000000e+00>
define <3 x float> @cross() {
  %r = call <3 x float> @llvm.dx.cross(<3 x float> <float 1.0, float 2.0, float 3.0>, <3 x float> <float 4.0, float 6.0, float 5.0>)
  ret <3 x float> %r
}

; CHECK-LABEL: @lerp(
; CHECK: ret float 4.000000e+00
define float @lerp() {
  %r = call float @llvm.dx.lerp(float 2.0, float 10.0, float 0.25)
  ret float %r
}

; CHECK-LABEL: @degrees(
; CHECK: fmul float {{.*}}0x404CA5DC20000000
define float @degrees(float %x) {
  %r = call float @llvm.dx.degrees(float %x)
  ret float %r
}

; CHECK-LABEL: @radians(
; CHECK: fmul float {{.*}}0x3F91DF46A0000000
define float @radians(float %x) {
  %r = call float @llvm.dx.radians(float %x)
  ret float %r
}

; CHECK-LABEL: @step(
; CHECK: ret <3 x float> <float 0.000000e+00, float 1.000000e+00, float 1.000000e+00>
define <3 x float> @step() {
  %r = call <3 x float> @llvm.dx.step(<3 x float> splat (float 2.0), <3 x float> <float 1.0, float 2.0, float 3.0>)
  ret <3 x float> %r
}

; CHECK-LABEL: @sign(
; CHECK: ret <3 x i32> <i32 -1, i32 0, i32 1>
define <3 x i32> @sign() {
  %r = call <3 x i32> @llvm.dx.sign(<3 x float> <float -2.0, float -0.0, float 3.0>)
  ret <3 x i32> %r
}

; CHECK-LABEL: @normalize(
; CHECK: [[D:%.*]] = call float @dx.op.dot2.f32
; CHECK: [[R:%.*]] = call float @dx.op.unary.f32(i32 25, float [[D]])
; CHECK: fmul float %a.i0, [[R]]
define <2 x float> @normalize(<2 x float> %a) {
  %r = call <2 x float> @llvm.dx.normalize(<2 x float> %a)
  ret <2 x float> %r
}

; CHECK-LABEL: @half_isinf(
; CHECK: ret <2 x i1> <i1 true, i1 false>
define <2 x i1> @half_isinf() {
  %r = call <2 x i1> @llvm.dx.isinf(<2 x half> <half 0xHFC00, half 0xH7C01>)
  ret <2 x i1> %r
}

; CHECK-LABEL: @half_isnan(
; CHECK: ret <2 x i1> <i1 false, i1 true>
define <2 x i1> @half_isnan() {
  %r = call <2 x i1> @llvm.dx.isnan(<2 x half> <half 0xHFC00, half 0xH7C01>)
  ret <2 x i1> %r
}

; CHECK-LABEL: @negative_zero(
; CHECK: ret <2 x i1> <i1 false, i1 true>
define <2 x i1> @negative_zero() {
  %r = call <2 x i1> @llvm.is.fpclass(<2 x float> <float 0.0, float -0.0>, i32 32)
  ret <2 x i1> %r
}

; CHECK-LABEL: @exp(
; CHECK: [[M:%.*]] = fmul float {{.*}}0x3FF7154760000000
; CHECK: (i32 21, float [[M]])
define float @exp(float %x) {
  %r = call float @llvm.exp(float %x)
  ret float %r
}

; CHECK-LABEL: @log(
; CHECK: (i32 23, float %x)
; CHECK: fmul float {{.*}}0x3FE62E4300000000
define float @log(float %x) {
  %r = call float @llvm.log(float %x)
  ret float %r
}

; CHECK-LABEL: @log10(
; CHECK: (i32 23, float %x)
; CHECK: fmul float {{.*}}0x3FD3441360000000
define float @log10(float %x) {
  %r = call float @llvm.log10(float %x)
  ret float %r
}

; CHECK-LABEL: @pow(
; CHECK: (i32 23,
; CHECK: fmul float {{.*}}%y
; CHECK: (i32 21,
define float @pow(float %x, float %y) {
  %r = call float @llvm.pow(float %x, float %y)
  ret float %r
}

; CHECK-LABEL: @powi(
; CHECK: (i32 23,
; CHECK: (i32 21,
define float @powi(float %x, i32 %n) {
  %r = call float @llvm.powi(float %x, i32 %n)
  ret float %r
}

; CHECK-LABEL: @abs(
; CHECK: [[N:%.*]] = sub i32 0, %x
; CHECK: (i32 37, i32 %x, i32 [[N]])
define i32 @abs(i32 %x) {
  %r = call i32 @llvm.abs(i32 %x, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @atan2(
; CHECK: [[Q:%.*]] = fdiv float %y, %x
; CHECK: (i32 17, float [[Q]])
; CHECK: select
define float @atan2(float %y, float %x) {
  %r = call float @"llvm.dx.atan2$"(float %y, float %x)
  ret float %r
}
declare float @"llvm.dx.atan2$"(float, float)

; CHECK-LABEL: @usub_sat(
; CHECK: ret <2 x i32> <i32 0, i32 4>
define <2 x i32> @usub_sat() {
  %r = call <2 x i32> @llvm.usub.sat(<2 x i32> <i32 3, i32 9>, <2 x i32> splat (i32 5))
  ret <2 x i32> %r
}

; CHECK-LABEL: @uadd_sat(
; CHECK: ret <2 x i32> <i32 -1, i32 14>
define <2 x i32> @uadd_sat() {
  %r = call <2 x i32> @llvm.uadd.sat(<2 x i32> <i32 -3, i32 9>, <2 x i32> splat (i32 5))
  ret <2 x i32> %r
}

; CHECK-LABEL: @reduce_add(
; CHECK: ret i32 321
define i32 @reduce_add() {
  %r = call i32 @llvm.vector.reduce.add(<3 x i32> <i32 1, i32 20, i32 300>)
  ret i32 %r
}

; CHECK-LABEL: @reduce_fadd(
; CHECK: ret float 7.000000e+00
define float @reduce_fadd() {
  %r = call float @llvm.vector.reduce.fadd(float 4.0, <2 x float> <float 1.0, float 2.0>)
  ret float %r
}

; CHECK-LABEL: @fshl(
; CHECK: ret i32 [[#0x22334455]]
define i32 @fshl() {
  %r = call i32 @llvm.fshl(i32 u0x11223344, i32 u0x55667788, i32 40)
  ret i32 %r
}

; CHECK-LABEL: @bswap(
; CHECK: ret i32 [[#0x44332211]]
define i32 @bswap() {
  %r = call i32 @llvm.bswap(i32 u0x11223344)
  ret i32 %r
}

; CHECK-LABEL: @scmp(
; CHECK: ret i32 -1
define i32 @scmp() {
  %r = call i32 @llvm.scmp(i32 -1, i32 1)
  ret i32 %r
}

; CHECK-LABEL: @memory(
; CHECK: store i32 [[#0x07070707]]
; CHECK: store i32 [[#0x07070707]]
@shared = addrspace(3) global [4 x i32] undef
define i32 @memory(i32 %i) {
  %local = alloca [2 x i32]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  call void @llvm.lifetime.start(ptr %local)
  call void @llvm.memset(ptr %local, i8 7, i32 8, i1 false)
  %p = getelementptr i32, ptr %local, i32 %i
  %v = load i32, ptr %p
  call void @llvm.memcpy(ptr addrspace(3) @shared, ptr %local, i32 8, i1 false)
  call void @llvm.lifetime.end(ptr %local)
  ret i32 %v
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
