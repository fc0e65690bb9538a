; The operands of the operations on textures, from intrinsics as LLVM spells them after version 22.
; RUN: ll-upgrade %s | %opt -S -passes=dxil-lower,dxil-verify | FileCheck %s
; RUN: ll-upgrade %s | ll-upgrade | %opt -disable-output -passes='print<dxil-resource-table>' 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TABLE

; TABLE: ; S sampler NA NA S0 s0
; TABLE: ; T texture f32 2darray T0 t0

target triple = "dxil-pc-shadermodel6.0-pixel"

%texture = type target("dx.Texture", <4 x float>, 0, 0, 0, 7)
%sampler = type target("dx.Sampler", 0)
%comparer = type target("dx.Sampler", 1)
@t = private constant [2 x i8] c"T\00"
@s = private constant [2 x i8] c"S\00"

; CHECK: [[T:%.*]] = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
; CHECK: [[S:%.*]] = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
; CHECK: [[C:%.*]] = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)
define void @main() "hlsl.shader"="pixel" {
  %t = call %texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @t)
  %s = call %sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @s)
  %c = call %comparer @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)

; CHECK: @dx.op.sample.f32(i32 60, %dx.types.Handle [[T]], %dx.types.Handle [[S]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 -8, i32 7, i32 undef, float 4.0{{0*}}e+00)
  %v1 = call <4 x float> @llvm.dx.resource.sample.clamp.v4f32.tdx.Texture_v4f32_0_0_0_7t(%texture %t, %sampler %s, <3 x float> <float 1.0, float 2.0, float 3.0>, <2 x i32> <i32 -8, i32 7>, float 4.0)
; CHECK: @dx.op.sampleBias.f32(i32 61, %dx.types.Handle [[T]], %dx.types.Handle [[S]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 0, i32 0, i32 undef, float 5.0{{0*}}e+00, float undef)
  %v2 = call <4 x float> @llvm.dx.resource.samplebias.v4f32(%texture %t, %sampler %s, <3 x float> <float 1.0, float 2.0, float 3.0>, float 5.0, <2 x i32> zeroinitializer)
; CHECK: @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle [[T]], %dx.types.Handle [[S]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 1, i32 2, i32 undef, float 6.0{{0*}}e+00)
  %v3 = call <4 x float> @llvm.dx.resource.samplelevel(%texture %t, %sampler %s, <3 x float> <float 1.0, float 2.0, float 3.0>, float 6.0, <2 x i32> <i32 1, i32 2>)
; CHECK: @dx.op.sampleGrad.f32(i32 63, %dx.types.Handle [[T]], %dx.types.Handle [[S]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 0, i32 0, i32 undef, float 4.0{{0*}}e+00, float 5.0{{0*}}e+00, float undef, float 6.0{{0*}}e+00, float 7.0{{0*}}e+00, float undef, float undef)
  %v4 = call <4 x float> @llvm.dx.resource.samplegrad(%texture %t, %sampler %s, <3 x float> <float 1.0, float 2.0, float 3.0>, <2 x float> <float 4.0, float 5.0>, <2 x float> <float 6.0, float 7.0>, <2 x i32> zeroinitializer)
; CHECK: @dx.op.sampleCmp.f32(i32 64, %dx.types.Handle [[T]], %dx.types.Handle [[C]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 0, i32 0, i32 undef, float 5.0{{0*}}e-01, float undef)
  %f1 = call float @llvm.dx.resource.samplecmp(%texture %t, %comparer %c, <3 x float> <float 1.0, float 2.0, float 3.0>, float 0.5, <2 x i32> zeroinitializer)
; CHECK: @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle [[T]], %dx.types.Handle [[C]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 0, i32 0, i32 undef, float 5.0{{0*}}e-01)
  %f2 = call float @llvm.dx.resource.samplecmplevelzero(%texture %t, %comparer %c, <3 x float> <float 1.0, float 2.0, float 3.0>, float 0.5, <2 x i32> zeroinitializer)
; CHECK: @dx.op.textureGather.f32(i32 73, %dx.types.Handle [[T]], %dx.types.Handle [[S]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 -32, i32 31, i32 2)
  %v5 = call <4 x float> @llvm.dx.resource.gather(%texture %t, %sampler %s, <3 x float> <float 1.0, float 2.0, float 3.0>, i32 2, <2 x i32> <i32 -32, i32 31>)
; CHECK: @dx.op.textureGatherCmp.f32(i32 74, %dx.types.Handle [[T]], %dx.types.Handle [[C]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float 3.0{{0*}}e+00, float undef, i32 0, i32 0, i32 1, float 5.0{{0*}}e-01)
  %v6 = call <4 x float> @llvm.dx.resource.gather.cmp(%texture %t, %comparer %c, <3 x float> <float 1.0, float 2.0, float 3.0>, float 0.5, i32 1, <2 x i32> zeroinitializer)
; CHECK: @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle [[T]], %dx.types.Handle [[S]], float 1.0{{0*}}e+00, float 2.0{{0*}}e+00, float undef, i1 false)
  %f3 = call float @llvm.dx.resource.calculate.lod.unclamped(%texture %t, %sampler %s, <2 x float> <float 1.0, float 2.0>)
; CHECK: @dx.op.textureLoad.f32(i32 66, %dx.types.Handle [[T]], i32 4, i32 1, i32 2, i32 3, i32 5, i32 6, i32 undef)
  %v7 = call <4 x float> @llvm.dx.resource.load.level(%texture %t, <3 x i32> <i32 1, i32 2, i32 3>, i32 4, <2 x i32> <i32 5, i32 6>)
; CHECK: @dx.op.textureLoad.f32(i32 66, %dx.types.Handle [[T]], i32 0, i32 7, i32 8, i32 9, i32 undef, i32 undef, i32 undef)
  %texel = call ptr @llvm.dx.resource.getpointer.p0.tdx.Texture_v4f32_0_0_0_7t.v3i32(%texture %t, <3 x i32> <i32 7, i32 8, i32 9>)
  %v8 = load <4 x float>, ptr %texel
; CHECK: [[MASK:%.*]] = call i32 @dx.op.coverage.i32(i32 91)
  %mask = call i32 @"llvm.dx.stage.load$i32"(i32 0, i32 0)
; CHECK: call i32 @dx.op.sampleIndex.i32(i32 90)
  %index = call i32 @"llvm.dx.stage.load$i32"(i32 1, i32 0)
; DXIL's list has no coverage, so the third input is its second.
; CHECK: call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 1, i8 0, i32 undef)
  %user = call i32 @"llvm.dx.stage.load$i32"(i32 2, i32 1)

  %s1 = fadd <4 x float> %v1, %v2
  %s2 = fadd <4 x float> %s1, %v3
  %s3 = fadd <4 x float> %s2, %v4
  %s4 = fadd <4 x float> %s3, %v5
  %s5 = fadd <4 x float> %s4, %v6
  %s6 = fadd <4 x float> %s5, %v7
  %s7 = fadd <4 x float> %s6, %v8
  %g1 = fadd float %f1, %f2
  %g2 = fadd float %g1, %f3
  %i1 = add i32 %mask, %index
  %i2 = add i32 %i1, %user
  call void @"llvm.dx.stage.store$v4f32"(i32 0, i32 0, <4 x float> %s7)
  call void @"llvm.dx.stage.store$f32"(i32 1, i32 0, float %g2)
  call void @"llvm.dx.stage.store$i32"(i32 2, i32 0, i32 %i2)
  ret void
}

; A clamp needs the feature of tiled resources.
; CHECK: !{i32 0, i64 4096}
!llvm.linker.options = !{!0, !1, !2, !3, !4, !5}
!0 = !{!"hlsl.input SV_Coverage 0 1 1 u32"}
!1 = !{!"hlsl.input SV_SampleIndex 0 1 1 u32"}
!2 = !{!"hlsl.input USER 3 2 1 u32"}
!3 = !{!"hlsl.output SV_Target 0 1 4 f32"}
!4 = !{!"hlsl.output SV_Depth 0 1 1 f32"}
!5 = !{!"hlsl.output SV_Coverage 0 1 1 u32"}
