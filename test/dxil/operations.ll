; Each intrinsic that one DXIL operation stands for, with its operands. The opcodes are DXIL.rst's.
; RUN: %opt -passes=dxil-op-lower -S %s | FileCheck %s --implicit-check-not=@llvm.
;
; With the tests beside it, this leaves out no row of the table of operations.
; RUN: cat %source/passes/model/*_opcodes.def > %t.def
; RUN: dxil-rows %t.def %S
; RUN: echo 'OP(NOVEL, 999, "unary", (T_SAME, T_SAME), OF_F32, 0, ANY_STAGE, PURE)' >> %t.def
; RUN: not dxil-rows %t.def %S 2>&1 | grep 'operands of: NOVEL$'

target triple = "dxil-pc-shadermodel6.8-library"

; CHECK-LABEL: @floats(
define void @floats(double %d, float %f, half %h) {
  call double @llvm.fabs(double %d)
  ; CHECK: call double @dx.op.unary.f64(i32 6, double %d)
  call half @llvm.dx.saturate(half %h)
  ; CHECK: call half @dx.op.unary.f16(i32 7, half %h)
  call float @llvm.cos(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 12, float %f)
  call float @llvm.sin(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 13, float %f)
  call float @llvm.tan(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 14, float %f)
  call half @llvm.acos(half %h)
  ; CHECK: call half @dx.op.unary.f16(i32 15, half %h)
  call float @llvm.asin(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 16, float %f)
  call float @llvm.atan(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 17, float %f)
  call float @llvm.cosh(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 18, float %f)
  call half @llvm.sinh(half %h)
  ; CHECK: call half @dx.op.unary.f16(i32 19, half %h)
  call float @llvm.tanh(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 20, float %f)
  call float @llvm.exp2(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 21, float %f)
  call float @llvm.dx.frac(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 22, float %f)
  call half @llvm.log2(half %h)
  ; CHECK: call half @dx.op.unary.f16(i32 23, half %h)
  call float @llvm.sqrt(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 24, float %f)
  call float @llvm.dx.rsqrt(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 25, float %f)
  call float @llvm.roundeven(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 26, float %f)
  call half @llvm.floor(half %h)
  ; CHECK: call half @dx.op.unary.f16(i32 27, half %h)
  call float @llvm.ceil(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 28, float %f)
  call float @llvm.trunc(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 29, float %f)
  call float @llvm.dx.ddx.coarse(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 83, float %f)
  call float @llvm.dx.ddy.coarse(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 84, float %f)
  call float @llvm.dx.ddx.fine(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 85, float %f)
  call float @llvm.dx.ddy.fine(float %f)
  ; CHECK: call float @dx.op.unary.f32(i32 86, float %f)
  call i1 @llvm.dx.isnan(float %f)
  ; CHECK: call i1 @dx.op.isSpecialFloat.f32(i32 8, float %f)
  call i1 @llvm.dx.isinf(float %f)
  ; CHECK: call i1 @dx.op.isSpecialFloat.f32(i32 9, float %f)
  call i1 @llvm.is.fpclass(float %f, i32 3)
  ; CHECK: call i1 @dx.op.isSpecialFloat.f32(i32 8, float %f)
  call i1 @llvm.is.fpclass(float %f, i32 516)
  ; CHECK: call i1 @dx.op.isSpecialFloat.f32(i32 9, float %f)
  call i1 @llvm.is.fpclass(float %f, i32 504)
  ; CHECK: call i1 @dx.op.isSpecialFloat.f32(i32 10, float %f)
  call i1 @llvm.is.fpclass(float %f, i32 264)
  ; CHECK: call i1 @dx.op.isSpecialFloat.f32(i32 11, float %f)
  ret void
}

; CHECK-LABEL: @several_floats(
define void @several_floats(double %d, double %d2, double %d3, float %f, float %f2, float %f3, float %f4, float %f5, float %f6, float %f7, float %f8, half %h, half %h2, half %h3, half %h4) {
  call float @llvm.maxnum(float %f, float %f2)
  ; CHECK: call float @dx.op.binary.f32(i32 35, float %f, float %f2)
  call double @llvm.minnum(double %d, double %d2)
  ; CHECK: call double @dx.op.binary.f64(i32 36, double %d, double %d2)
  call float @llvm.fmuladd(float %f, float %f2, float %f3)
  ; CHECK: call float @dx.op.tertiary.f32(i32 46, float %f, float %f2, float %f3)
  call double @llvm.fma(double %d, double %d2, double %d3)
  ; CHECK: call double @dx.op.tertiary.f64(i32 47, double %d, double %d2, double %d3)
  call half @llvm.dx.dot2(half %h, half %h2, half %h3, half %h4)
  ; CHECK: call half @dx.op.dot2.f16(i32 54, half %h, half %h2, half %h3, half %h4)
  call float @llvm.dx.dot3(float %f, float %f2, float %f3, float %f4, float %f5, float %f6)
  ; CHECK: call float @dx.op.dot3.f32(i32 55, float %f, float %f2, float %f3, float %f4, float %f5, float %f6)
  call float @llvm.dx.dot4(float %f, float %f2, float %f3, float %f4, float %f5, float %f6, float %f7, float %f8)
  ; CHECK: call float @dx.op.dot4.f32(i32 56, float %f, float %f2, float %f3, float %f4, float %f5, float %f6, float %f7, float %f8)
  call float @llvm.dx.dot2add(float %f, half %h, half %h2, half %h3, half %h4)
  ; CHECK: call float @dx.op.dot2AddHalf.f32(i32 162, float %f, half %h, half %h2, half %h3, half %h4)
  ret void
}

; CHECK-LABEL: @integers(
define void @integers(i32 %i, i32 %i2, i32 %i3, i64 %l, i64 %l2, i16 %w, i16 %w2) {
  call i64 @llvm.bitreverse(i64 %l)
  ; CHECK: call i64 @dx.op.unary.i64(i32 30, i64 %l)
  call i16 @llvm.ctpop(i16 %w)
  ; CHECK: call i32 @dx.op.unaryBits.i16(i32 31, i16 %w)
  call i32 @llvm.dx.firstbitlow(i64 %l)
  ; CHECK: call i32 @dx.op.unaryBits.i64(i32 32, i64 %l)
  call i32 @llvm.dx.firstbituhigh(i32 %i)
  ; CHECK: call i32 @dx.op.unaryBits.i32(i32 33, i32 %i)
  call i32 @llvm.dx.firstbitshigh(i16 %w)
  ; CHECK: call i32 @dx.op.unaryBits.i16(i32 34, i16 %w)
  call i32 @llvm.smax(i32 %i, i32 %i2)
  ; CHECK: call i32 @dx.op.binary.i32(i32 37, i32 %i, i32 %i2)
  call i16 @llvm.smin(i16 %w, i16 %w2)
  ; CHECK: call i16 @dx.op.binary.i16(i32 38, i16 %w, i16 %w2)
  call i64 @llvm.umax(i64 %l, i64 %l2)
  ; CHECK: call i64 @dx.op.binary.i64(i32 39, i64 %l, i64 %l2)
  call i32 @llvm.umin(i32 %i, i32 %i2)
  ; CHECK: call i32 @dx.op.binary.i32(i32 40, i32 %i, i32 %i2)
  call { i32, i1 } @llvm.uadd.with.overflow(i32 %i, i32 %i2)
  ; CHECK: call %dx.types.i32c @dx.op.binaryWithCarryOrBorrow.i32(i32 44, i32 %i, i32 %i2)
  call i32 @llvm.dx.imad(i32 %i, i32 %i2, i32 %i3)
  ; CHECK: call i32 @dx.op.tertiary.i32(i32 48, i32 %i, i32 %i2, i32 %i3)
  call i32 @llvm.dx.umad(i32 %i, i32 %i2, i32 %i3)
  ; CHECK: call i32 @dx.op.tertiary.i32(i32 49, i32 %i, i32 %i2, i32 %i3)
  call i32 @llvm.dx.dot4add.i8packed(i32 %i, i32 %i2, i32 %i3)
  ; CHECK: call i32 @dx.op.dot4AddPacked.i32(i32 163, i32 %i, i32 %i2, i32 %i3)
  call i32 @llvm.dx.dot4add.u8packed(i32 %i, i32 %i2, i32 %i3)
  ; CHECK: call i32 @dx.op.dot4AddPacked.i32(i32 164, i32 %i, i32 %i2, i32 %i3)
  ret void
}

; CHECK-LABEL: @conversions(
define void @conversions(double %d, float %f, i32 %i, i32 %i2) {
  call double @llvm.dx.asdouble(i32 %i, i32 %i2)
  ; CHECK: call double @dx.op.makeDouble.f64(i32 101, i32 %i, i32 %i2)
  call { i32, i32 } @llvm.dx.splitdouble(double %d)
  ; CHECK: call %dx.types.splitdouble @dx.op.splitDouble.f64(i32 102, double %d)
  call i32 @llvm.dx.legacyf32tof16(float %f)
  ; CHECK: call i32 @dx.op.legacyF32ToF16(i32 130, float %f)
  call float @llvm.dx.legacyf16tof32(i32 %i)
  ; CHECK: call float @dx.op.legacyF16ToF32(i32 131, i32 %i)
  ret void
}

; CHECK-LABEL: @threads(
define void @threads(i1 %b) {
  call i32 @llvm.dx.thread.id(i32 0)
  ; CHECK: call i32 @dx.op.threadId.i32(i32 93, i32 0)
  call i32 @llvm.dx.group.id(i32 1)
  ; CHECK: call i32 @dx.op.groupId.i32(i32 94, i32 1)
  call i32 @llvm.dx.thread.id.in.group(i32 2)
  ; CHECK: call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 2)
  call i32 @llvm.dx.flattened.thread.id.in.group()
  ; CHECK: call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  call void @llvm.dx.discard(i1 %b)
  ; CHECK: call void @dx.op.discard(i32 82, i1 %b)
  call void @llvm.dx.group.memory.barrier()
  ; CHECK: call void @dx.op.barrier(i32 80, i32 8)
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  ; CHECK: call void @dx.op.barrier(i32 80, i32 9)
  call void @llvm.dx.device.memory.barrier()
  ; CHECK: call void @dx.op.barrier(i32 80, i32 2)
  call void @llvm.dx.device.memory.barrier.with.group.sync()
  ; CHECK: call void @dx.op.barrier(i32 80, i32 3)
  ret void
}

; CHECK-LABEL: @waves(
define void @waves(i1 %b, double %d, float %f, i32 %i, i64 %l) {
  call i1 @llvm.dx.wave.is.first.lane()
  ; CHECK: call i1 @dx.op.waveIsFirstLane(i32 110)
  call i32 @llvm.dx.wave.getlaneindex()
  ; CHECK: call i32 @dx.op.waveGetLaneIndex(i32 111)
  call i32 @llvm.dx.wave.get.lane.count()
  ; CHECK: call i32 @dx.op.waveGetLaneCount(i32 112)
  call i1 @llvm.dx.wave.any(i1 %b)
  ; CHECK: call i1 @dx.op.waveAnyTrue(i32 113, i1 %b)
  call i1 @llvm.dx.wave.all(i1 %b)
  ; CHECK: call i1 @dx.op.waveAllTrue(i32 114, i1 %b)
  call i1 @llvm.dx.wave.all.equal(float %f)
  ; CHECK: call i1 @dx.op.waveActiveAllEqual.f32(i32 115, float %f)
  call <4 x i32> @llvm.dx.wave.ballot(i1 %b)
  ; CHECK: call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 %b)
  call i1 @llvm.dx.wave.readlane(i1 %b, i32 %i)
  ; CHECK: call i1 @dx.op.waveReadLaneAt.i1(i32 117, i1 %b, i32 %i)
  call double @llvm.dx.wave.readfirst(double %d)
  ; CHECK: call double @dx.op.waveReadLaneFirst.f64(i32 118, double %d)
  call float @llvm.dx.wave.reduce.sum(float %f)
  ; CHECK: call float @dx.op.waveActiveOp.f32(i32 119, float %f, i8 0, i8 0)
  call i32 @llvm.dx.wave.reduce.usum(i32 %i)
  ; CHECK: call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %i, i8 0, i8 1)
  call i32 @llvm.dx.wave.reduce.product(i32 %i)
  ; CHECK: call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %i, i8 1, i8 0)
  call i32 @llvm.dx.wave.reduce.min(i32 %i)
  ; CHECK: call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %i, i8 2, i8 0)
  call i64 @llvm.dx.wave.reduce.umin(i64 %l)
  ; CHECK: call i64 @dx.op.waveActiveOp.i64(i32 119, i64 %l, i8 2, i8 1)
  call double @llvm.dx.wave.reduce.max(double %d)
  ; CHECK: call double @dx.op.waveActiveOp.f64(i32 119, double %d, i8 3, i8 0)
  call i32 @llvm.dx.wave.reduce.umax(i32 %i)
  ; CHECK: call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %i, i8 3, i8 1)
  call i32 @llvm.dx.wave.reduce.and(i32 %i)
  ; CHECK: call i32 @dx.op.waveActiveBit.i32(i32 120, i32 %i, i8 0)
  call i32 @llvm.dx.wave.reduce.or(i32 %i)
  ; CHECK: call i32 @dx.op.waveActiveBit.i32(i32 120, i32 %i, i8 1)
  call i32 @llvm.dx.wave.reduce.xor(i32 %i)
  ; CHECK: call i32 @dx.op.waveActiveBit.i32(i32 120, i32 %i, i8 2)
  call float @llvm.dx.wave.prefix.sum(float %f)
  ; CHECK: call float @dx.op.wavePrefixOp.f32(i32 121, float %f, i8 0, i8 0)
  call float @llvm.dx.wave.prefix.product(float %f)
  ; CHECK: call float @dx.op.wavePrefixOp.f32(i32 121, float %f, i8 1, i8 0)
  call float @llvm.dx.quad.readlane(float %f, i32 %i)
  ; CHECK: call float @dx.op.quadReadLaneAt.f32(i32 122, float %f, i32 %i)
  call float @llvm.dx.quad.across.x(float %f)
  ; CHECK: call float @dx.op.quadOp.f32(i32 123, float %f, i8 0)
  call float @llvm.dx.quad.across.y(float %f)
  ; CHECK: call float @dx.op.quadOp.f32(i32 123, float %f, i8 1)
  call float @llvm.dx.quad.across.diagonal(float %f)
  ; CHECK: call float @dx.op.quadOp.f32(i32 123, float %f, i8 2)
  call i32 @llvm.dx.wave.active.countbits(i1 %b)
  ; CHECK: call i32 @dx.op.waveAllOp(i32 135, i1 %b)
  call i32 @llvm.dx.wave.prefix.countbits(i1 %b)
  ; CHECK: call i32 @dx.op.wavePrefixOp(i32 136, i1 %b)
  ret void
}

; CHECK-LABEL: @signatures(
define void @signatures() {
  %in = call <2 x float> @llvm.dx.load.input(i32 4, i32 3, i32 1, i8 2, i32 poison)
  ; CHECK: [[X:%.*]] = call float @dx.op.loadInput.f32(i32 4, i32 3, i32 1, i8 2, i32 undef)
  ; CHECK: [[Y:%.*]] = call float @dx.op.loadInput.f32(i32 4, i32 3, i32 1, i8 3, i32 undef)
  call void @llvm.dx.store.output(i32 5, i32 6, i32 7, i8 0, i32 poison, <2 x float> %in)
  ; CHECK: call void @dx.op.storeOutput.f32(i32 5, i32 6, i32 7, i8 0, float [[X]])
  ; CHECK: call void @dx.op.storeOutput.f32(i32 5, i32 6, i32 7, i8 1, float [[Y]])
  ret void
}

; A count of bits is always an i32.
; CHECK-LABEL: @wide_count(
; CHECK-NEXT: [[N:%.*]] = call i32 @dx.op.unaryBits.i64(i32 31, i64 %l)
; CHECK-NEXT: = zext i32 [[N]] to i64
define i64 @wide_count(i64 %l) {
  %n = call i64 @llvm.ctpop(i64 %l)
  ret i64 %n
}

; Multisampled textures, and the methods of shader models 6.7 and 6.8.
%depths = type target("dx.Texture", float, 0, 0, 0, 7)
%words = type target("dx.Texture", i32, 0, 0, 0, 2)
%samples = type target("dx.MSTexture", <4 x float>, 1, 0, 0, 8)
%readable = type target("dx.MSTexture", <4 x float>, 0, 0, 0, 3)
%sampler = type target("dx.Sampler", 0)
%comparer = type target("dx.Sampler", 1)

; CHECK-LABEL: @textures(
define void @textures() {
  %t = call %depths @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u = call %words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %m = call %readable @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %w = call %samples @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %c = call %comparer @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)

  %level = call float @llvm.dx.resource.samplecmplevel(%depths %t, %comparer %c, <3 x float> <float 1.0, float 2.0, float 3.0>, float 0.5, float 6.0, <2 x i32> <i32 -4, i32 5>)
  ; CHECK: @dx.op.sampleCmpLevel.f32(i32 224, %dx.types.Handle %t_annot, %dx.types.Handle %c_annot, float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 -4, i32 5, i32 undef, float 5.0{{0*}}e-01, float 6.0{{0*}}e+00)
  %bias = call float @llvm.dx.resource.samplecmpbias.clamp(%depths %t, %comparer %c, <3 x float> <float 1.0, float 2.0, float 3.0>, float 0.5, float 6.0, <2 x i32> <i32 -4, i32 5>, float 7.0)
  ; CHECK: @dx.op.sampleCmpBias.f32(i32 255, %dx.types.Handle %t_annot, %dx.types.Handle %c_annot, float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 -4, i32 5, i32 undef, float 5.0{{0*}}e-01, float 6.0{{0*}}e+00, float 7.0{{0*}}e+00)
  %gradient = call float @llvm.dx.resource.samplecmpgrad.clamp(%depths %t, %comparer %c, <3 x float> <float 1.0, float 2.0, float 3.0>, float 0.5, <2 x float> <float 6.0, float 7.0>, <2 x float> <float 8.0, float 9.0>, <2 x i32> <i32 -4, i32 5>, float 10.0)
  ; CHECK: @dx.op.sampleCmpGrad.f32(i32 254, %dx.types.Handle %t_annot, %dx.types.Handle %c_annot, float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 -4, i32 5, i32 undef, float 5.0{{0*}}e-01, float 6.0{{0*}}e+00, float 7.0{{0*}}e+00, float undef, float 8.0{{0*}}e+00, float 9.0{{0*}}e+00, float undef, float 1.0{{0*}}e+01)
  %raw = call <4 x i32> @llvm.dx.resource.gather.raw(%words %u, %sampler %s, <2 x float> <float 1.0, float 2.0>, <2 x i32> <i32 -4, i32 5>)
  ; CHECK: @dx.op.textureGatherRaw.i32(i32 223, %dx.types.Handle %u_annot, %dx.types.Handle %s_annot, float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float undef, float undef, i32 -4, i32 5)
  %position = call <2 x float> @llvm.dx.resource.sampleposition(%readable %m, i32 3)
  ; CHECK: @dx.op.texture2DMSGetSamplePosition(i32 75, %dx.types.Handle %m_annot, i32 3)
  call void @llvm.dx.resource.store.ms(%samples %w, <3 x i32> <i32 1, i32 2, i32 3>, i32 9, <4 x float> <float 5.0, float 6.0, float 7.0, float 8.0>)
  ; CHECK: @dx.op.textureStoreSample.f32(i32 225, %dx.types.Handle %w_annot, i32 1, i32 2, i32 3, float 5.0{{0*}}e+00, float 6.0{{0*}}e+00, float 7.0{{0*}}e+00, float 8.0{{0*}}e+00, i8 15, i32 9)
  ret void
}

; These have no intrinsic in LLVM, so they must be declared.
declare i32 @llvm.dx.legacyf32tof16(float)
declare void @llvm.dx.group.memory.barrier()
declare void @llvm.dx.device.memory.barrier()
declare void @llvm.dx.device.memory.barrier.with.group.sync()
declare i1 @llvm.dx.wave.all.equal(float)
declare double @llvm.dx.wave.readfirst(double)
declare i32 @llvm.dx.wave.reduce.product(i32)
declare i32 @llvm.dx.wave.reduce.and(i32)
declare i32 @llvm.dx.wave.reduce.or(i32)
declare i32 @llvm.dx.wave.reduce.xor(i32)
declare float @llvm.dx.wave.prefix.sum(float)
declare float @llvm.dx.wave.prefix.product(float)
declare float @llvm.dx.quad.readlane(float, i32)
declare float @llvm.dx.quad.across.x(float)
declare float @llvm.dx.quad.across.y(float)
declare float @llvm.dx.quad.across.diagonal(float)
declare i32 @llvm.dx.wave.prefix.countbits(i1)
declare float @llvm.dx.resource.samplecmplevel(%depths, %comparer, <3 x float>, float, float, <2 x i32>)
declare float @llvm.dx.resource.samplecmpbias.clamp(%depths, %comparer, <3 x float>, float, float, <2 x i32>, float)
declare float @llvm.dx.resource.samplecmpgrad.clamp(%depths, %comparer, <3 x float>, float, <2 x float>, <2 x float>, <2 x i32>, float)
declare <4 x i32> @llvm.dx.resource.gather.raw(%words, %sampler, <2 x float>, <2 x i32>)
declare <2 x float> @llvm.dx.resource.sampleposition(%readable, i32)
declare void @llvm.dx.resource.store.ms(%samples, <3 x i32>, i32, <4 x float>)
