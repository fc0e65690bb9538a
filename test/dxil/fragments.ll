; `dxil-op-lower` on pieces of a shader, and the rules that only a whole one is held to.
; REQUIRES: llvm-22
; RUN: split-file %s %t
; DEFINE: %{opt} = %opt -S -mtriple=dxil-pc-shadermodel6.6-library
; RUN: %{opt} -dxil-op-lower %t/pieces.ll | FileCheck %t/pieces.ll --implicit-check-not=@llvm. --implicit-check-not=@kept --implicit-check-not=@name
; RUN: %{opt} -dxil-op-lower -dxil-prepare %t/pieces.ll | FileCheck %t/pieces.ll --check-prefix=PREPARED
; RUN: %{opt} -dxil-op-lower %t/lenient.ll | FileCheck %t/lenient.ll
; RUN: not %{opt} -dxil-lower %t/lenient.ll 2>&1 | FileCheck %t/lenient.ll --check-prefix=WHOLE
; RUN: %{opt} -dxil-lower %t/half.ll | FileCheck %t/half.ll --implicit-check-not=isSpecialFloat.f16
; RUN: %{opt} -mtriple=dxil-pc-shadermodel6.9-library -dxil-lower %t/half.ll | FileCheck %t/half.ll --check-prefix=NATIVE
; RUN: not %{opt} -dxil-translate-metadata -dxil-op-lower -dxil-prepare -dxil-shader-flags -dxil-verify %t/half.ll 2>&1 \
; RUN:   | FileCheck %t/half.ll --check-prefix=EARLY

;--- pieces.ll
%Texels = type target("dx.TypedBuffer", <3 x float>, 1, 0, 0)
%Bytes = type target("dx.RawBuffer", i8, 0, 0)
@kept = global %Texels poison
@name = private constant [2 x i8] c"a\00"

; CHECK-LABEL: @any_lane(
; CHECK: %h = call {{.*}} @dx.op.createHandleFromBinding({{.*}}) [[PURE:#[0-9]+]]
; CHECK-NEXT: %h_annot = call {{.*}} @dx.op.annotateHandle(i32 216, %dx.types.Handle %h,
; CHECK: %texel = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32({{.*}}) [[READS:#[0-9]+]]
; CHECK-NOT: x float>
; CHECK: [[Z:%.*]] = extractvalue %dx.types.ResRet.f32 %texel, 2
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds [3 x float], ptr [[LANES:%.*]], i32 0, i32 2
; CHECK-NEXT: store float [[Z]], ptr [[AT]]
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds [3 x float], ptr [[LANES]], i32 0, i32 %i
; CHECK-NEXT: %lane = load float, ptr [[AT]]
; CHECK-NEXT: call void @dx.op.bufferStore.f32({{.*}}, float %lane, float 0.0{{.*}}, i8 15){{$}}
define void @any_lane(i32 %i) {
  %h = call %Texels @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  store %Texels %h, ptr @kept
  br label %later
later:
  %texel = call { <3 x float>, i1 } @llvm.dx.resource.load.typedbuffer(%Texels %h, i32 0)
  %lanes = extractvalue { <3 x float>, i1 } %texel, 0
  %lane = extractelement <3 x float> %lanes, i32 %i
  %new = insertelement <3 x float> zeroinitializer, float %lane, i32 0
  call void @llvm.dx.resource.store.typedbuffer(%Texels %h, i32 1, <3 x float> %new)
  ret void
}

; CHECK-LABEL: @whole_struct(
; CHECK-NEXT: %both = call %dx.types.i32c
; CHECK: insertvalue { i32, i1 } %{{.*}}, i1
; CHECK-NEXT: %carry = extractvalue %dx.types.i32c %both, 1
define { i32, i1 } @whole_struct(i32 %a, ptr %out) {
  %both = call { i32, i1 } @llvm.uadd.with.overflow(i32 %a, i32 %a)
  %carry = extractvalue { i32, i1 } %both, 1
  store i1 %carry, ptr %out
  ret { i32, i1 } %both
}

; CHECK-LABEL: @count(
; CHECK-NEXT: %n = call i32 @dx.op.unaryBits.i16(i32 31, i16 %a)
; CHECK-NEXT: ret i32 %n
define i32 @count(i16 %a) {
  %n = call i16 @llvm.ctpop(i16 %a)
  %wide = sext i16 %n to i32
  ret i32 %wide
}

; A later LLVM's intrinsic, in its own spelling.
; CHECK-LABEL: @reserved(
; CHECK-NEXT: %v.i0 = extractelement <2 x float> %v, i64 0
; CHECK-NEXT: call i1 @dx.op.waveActiveAllEqual.f32(i32 115, float %v.i0)
; CHECK: %equal = insertelement <2 x i1> %{{.*}}, i64 1
declare <2 x i1> @llvm.dx.wave.all.equal.v2f32(<2 x float>)
define <2 x i1> @reserved(<2 x float> %v) {
  %equal = call <2 x i1> @llvm.dx.wave.all.equal.v2f32(<2 x float> %v)
  ret <2 x i1> %equal
}

; CHECK: @dx.op.rawBufferLoad.f64({{.*}}, i32 16, i32 0, i8 1, i32 8)
; PREPARED: @dx.op.rawBufferLoad.f64({{.*}}, i32 16, i32 undef, i8 1, i32 4){{$}}
define double @bytes() {
  %h = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %load = call { double, i1 } @llvm.dx.resource.load.rawbuffer(%Bytes %h, i32 16, i32 0)
  %value = extractvalue { double, i1 } %load, 0
  ret double %value
}

; CHECK: attributes #0 = { nounwind memory(none) }
; CHECK-DAG: attributes [[PURE]] = { willreturn memory(none) }
; CHECK-DAG: attributes [[READS]] = { willreturn memory(read) }

;--- lenient.ll
%Texels = type target("dx.TypedBuffer", float, 1, 0, 0)
%Image = type target("dx.Texture", float, 0, 0, 0, 1)
%Sampler = type target("dx.Sampler", 0)
declare float @llvm.dx.resource.samplelevel(%Image, %Sampler, float, float, i32)

define float @f(i32 %offset) "hlsl.export" {
  %h = call %Texels @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %image = call %Image @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sampler = call %Sampler @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %h_annot, i8 1)
  ; WHOLE: error: {{.*}} is a TypedBuffer, which 'llvm.dx.resource.updatecounter' cannot use
  call i32 @llvm.dx.resource.updatecounter(%Texels %h, i8 1)
  ; CHECK: @dx.op.sampleLevel.f32({{.*}}, i32 %offset, i32 undef, i32 undef, float
  ; WHOLE: error: {{.*}} an offset must be constant before shader model 6.7
  %texel = call float @llvm.dx.resource.samplelevel(%Image %image, %Sampler %sampler, float 0.5, float 0.0, i32 %offset)
  ret float %texel
}

;--- half.ll
; CHECK: define i1 @f(
; CHECK: ret i1
; EARLY: error: {{.*}} needs shader model 6.9 for 16-bit values, but the target is 6.6
; NATIVE: @dx.op.isSpecialFloat.f16(i32 8, half %h)
define i1 @f(half %h) "hlsl.export" {
  %nan = call i1 @llvm.dx.isnan(half %h)
  ret i1 %nan
}
