; Sampler feedback's operations, with their operands. The opcodes are DXIL.rst's.
; RUN: %opt -passes=dxil-op-lower -S %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.5-library"

define void @write(float %bias, float %level, float %clamp) {
  %feedback = call target("dx.FeedbackTexture", 0, 17) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: %feedback = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1,
  %texture = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: %texture = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0,
  %sampler = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: %sampler = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3,
  call void @llvm.dx.resource.writefeedback.clamp$(target("dx.FeedbackTexture", 0, 17) %feedback, target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %sampler, <2 x float> <float 1.0, float 2.0>, float %clamp)
  ; CHECK: call void @dx.op.writeSamplerFeedback(i32 174, %dx.types.Handle %feedback, %dx.types.Handle %texture, %dx.types.Handle %sampler, float 1.0{{.*}}, float 2.0{{.*}}, float undef, float undef, float %clamp)
  call void @llvm.dx.resource.writefeedbackbias.clamp$(target("dx.FeedbackTexture", 0, 17) %feedback, target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %sampler, <2 x float> <float 1.0, float 2.0>, float %bias, float %clamp)
  ; CHECK: call void @dx.op.writeSamplerFeedbackBias(i32 175, %dx.types.Handle %feedback, %dx.types.Handle %texture, %dx.types.Handle %sampler, float 1.0{{.*}}, float 2.0{{.*}}, float undef, float undef, float %bias, float %clamp)
  call void @llvm.dx.resource.writefeedbacklevel$(target("dx.FeedbackTexture", 0, 17) %feedback, target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %sampler, <2 x float> <float 1.0, float 2.0>, float %level)
  ; CHECK: call void @dx.op.writeSamplerFeedbackLevel(i32 176, %dx.types.Handle %feedback, %dx.types.Handle %texture, %dx.types.Handle %sampler, float 1.0{{.*}}, float 2.0{{.*}}, float undef, float undef, float %level)
  call void @llvm.dx.resource.writefeedbackgrad.clamp$(target("dx.FeedbackTexture", 0, 17) %feedback, target("dx.Texture", <4 x float>, 0, 0, 0, 2) %texture, target("dx.Sampler", 0) %sampler, <2 x float> <float 1.0, float 2.0>, <2 x float> <float 3.0, float 4.0>, <2 x float> <float 5.0, float 6.0>, float %clamp)
  ; CHECK: call void @dx.op.writeSamplerFeedbackGrad(i32 177, %dx.types.Handle %feedback, %dx.types.Handle %texture, %dx.types.Handle %sampler, float 1.0{{.*}}, float 2.0{{.*}}, float undef, float undef, float 3.0{{.*}}, float 4.0{{.*}}, float undef, float 5.0{{.*}}, float 6.0{{.*}}, float undef, float %clamp)
  ret void
}

declare void @llvm.dx.resource.writefeedback.clamp$(target("dx.FeedbackTexture", 0, 17), target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float)
declare void @llvm.dx.resource.writefeedbackbias.clamp$(target("dx.FeedbackTexture", 0, 17), target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float, float)
declare void @llvm.dx.resource.writefeedbacklevel$(target("dx.FeedbackTexture", 0, 17), target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, float)
declare void @llvm.dx.resource.writefeedbackgrad.clamp$(target("dx.FeedbackTexture", 0, 17), target("dx.Texture", <4 x float>, 0, 0, 0, 2), target("dx.Sampler", 0), <2 x float>, <2 x float>, <2 x float>, float)
