; A front end's misuse of a texture, which HLSL's types would not allow, gets one error.
; RUN: ir-errors %s sh -c 'll-upgrade - | %llc'
target triple = "dxil-pc-shadermodel6.6-pixel"
%Flat = type target("dx.Texture", <4 x float>, 0, 0, 0, 2)
%Writable = type target("dx.Texture", <4 x float>, 1, 0, 0, 2)
%Volume = type target("dx.Texture", <4 x float>, 0, 0, 0, 4)
%Cube = type target("dx.Texture", <4 x float>, 0, 0, 0, 5)
%Sampler = type target("dx.Sampler", 0)
%Comparer = type target("dx.Sampler", 1)
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output SV_Target 0 1 1 f32"}

; ERROR: is writable, so it cannot be sampled
define void @main() "hlsl.shader"="pixel" {
  %t = call %Writable @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.sample(%Writable %t, %Sampler %s, <2 x float> zeroinitializer, <2 x i32> zeroinitializer)
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}

; ERROR: is not multisampled
define void @main() "hlsl.shader"="pixel" {
  %t = call %Flat @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.load.ms(%Flat %t, <2 x i32> zeroinitializer, i32 0, <2 x i32> zeroinitializer)
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}

; ERROR: is a cube, so it can only be sampled
define void @main() "hlsl.shader"="pixel" {
  %t = call %Cube @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.load.level(%Cube %t, <3 x i32> zeroinitializer, i32 0, <3 x i32> zeroinitializer)
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}

; ERROR: is a cube, so it takes no offset
define void @main() "hlsl.shader"="pixel" {
  %t = call %Cube @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.sample(%Cube %t, %Sampler %s, <3 x float> zeroinitializer, <3 x i32> splat (i32 1))
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}

; ERROR: cannot be gathered from
define void @main() "hlsl.shader"="pixel" {
  %t = call %Volume @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.gather(%Volume %t, %Sampler %s, <3 x float> zeroinitializer, i32 0, <3 x i32> zeroinitializer)
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}

; ERROR: a channel that is not a constant from 0 to 3
define void @main() "hlsl.shader"="pixel" {
  %t = call %Flat @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.gather(%Flat %t, %Sampler %s, <2 x float> zeroinitializer, i32 4, <2 x i32> zeroinitializer)
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}

; ERROR: cannot be compared with
define void @main() "hlsl.shader"="pixel" {
  %t = call %Volume @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Comparer @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call float @llvm.dx.resource.samplecmp(%Volume %t, %Comparer %s, <3 x float> zeroinitializer, float 0.5, <3 x i32> zeroinitializer)
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %v)
  ret void
}

; ERROR: has another number of dimensions than the operands
define void @main() "hlsl.shader"="pixel" {
  %t = call %Flat @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.sample(%Flat %t, %Sampler %s, <3 x float> zeroinitializer, <2 x i32> zeroinitializer)
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}

; ERROR: cannot compare; use a SamplerComparisonState
define void @main() "hlsl.shader"="pixel" {
  %t = call %Flat @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call float @llvm.dx.resource.samplecmp(%Flat %t, %Sampler %s, <2 x float> zeroinitializer, float 0.5, <2 x i32> zeroinitializer)
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %v)
  ret void
}

; ERROR: can only compare; use a SamplerState
define void @main() "hlsl.shader"="pixel" {
  %t = call %Flat @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %s = call %Comparer @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %v = call <4 x float> @llvm.dx.resource.sample(%Flat %t, %Comparer %s, <2 x float> zeroinitializer, <2 x i32> zeroinitializer)
  %x = extractelement <4 x float> %v, i32 0
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}
