; Alone, the expansion and the legalizer take fragments, and leave what is not their job.
; RUN: %opt -S -mtriple=dxil-pc-shadermodel6.2-library -passes=dxil-intrinsic-expansion %s | FileCheck %s --check-prefixes=CHECK,WORDS
; RUN: %opt -S -mtriple=dxil-pc-shadermodel6.3-library -passes=dxil-intrinsic-expansion %s | FileCheck %s --check-prefixes=CHECK,WHOLE
; RUN: %opt -S -mtriple=dxil-pc-shadermodel6.3-library -passes=dxil-legalize %s | FileCheck %s --check-prefix=LEGAL

; CHECK-LABEL: @vectors_stay(
; CHECK-NEXT: %1 = fmul <3 x float> splat (float 0x3FF7154760000000), %x
; CHECK-NEXT: %2 = call <3 x float> @llvm.exp2.v3f32(<3 x float> %1)
; CHECK-NEXT: ret <3 x float> %2
define <3 x float> @vectors_stay(<3 x float> %x) {
  %grown = call <3 x float> @llvm.exp(<3 x float> %x)
  ret <3 x float> %grown
}

; CHECK-LABEL: @texel(
; CHECK: [[LOAD:%.*]] = call { <2 x i32>, i1 } @llvm.dx.resource.load.typedbuffer.v2i32.{{.*}} %texels, i32 %at)
; CHECK-NEXT: [[WORDS:%.*]] = extractvalue { <2 x i32>, i1 } [[LOAD]], 0
; CHECK-NEXT: [[LOW:%.*]] = extractelement <2 x i32> [[WORDS]], i32 0
; CHECK-NEXT: [[HIGH:%.*]] = extractelement <2 x i32> [[WORDS]], i32 1
; CHECK-NEXT: [[VALUE:%.*]] = call double @llvm.dx.asdouble.i32(i32 [[LOW]], i32 [[HIGH]])
; CHECK-NEXT: ret double [[VALUE]]
define double @texel(i32 %at) {
  %texels = call target("dx.TypedBuffer", double, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pair = call { double, i1 } @llvm.dx.resource.load.typedbuffer(target("dx.TypedBuffer", double, 0, 0, 0) %texels, i32 %at)
  %value = extractvalue { double, i1 } %pair, 0
  ret double %value
}

; A ByteAddressBuffer has its offset in the index.
; CHECK-LABEL: @bytes(
; WORDS: [[ALL:%.*]] = shufflevector <3 x i32> {{.*}} <i32 0, i32 3, i32 1, i32 4, i32 2, i32 5>
; WORDS: store.rawbuffer{{.*}} %bytes, i32 %at, i32 poison, <4 x i32>
; WORDS-NEXT: [[LAST:%.*]] = shufflevector <6 x i32> [[ALL]], <6 x i32> poison, <2 x i32> <i32 4, i32 5>
; WORDS-NEXT: [[NEXT:%.*]] = add i32 %at, 16
; WORDS-NEXT: store.rawbuffer{{.*}} %bytes, i32 [[NEXT]], i32 poison, <2 x i32> [[LAST]])
; WHOLE: store.rawbuffer{{.*}} %bytes, i32 %at, i32 poison, <3 x i64> %value)
; CHECK-NEXT: ret void
define void @bytes(i32 %at, <3 x i64> %value) {
  %bytes = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i8, 1, 0) %bytes, i32 %at, i32 poison, <3 x i64> %value)
  ret void
}

; CHECK-LABEL: @status(
; WORDS: [[FIRST:%.*]] = call { <4 x i32>, i1 } {{.*}} i32 %at, i32 8)
; WORDS: [[SECOND:%.*]] = call { <4 x i32>, i1 } {{.*}} i32 %at, i32 24)
; WORDS: [[A:%.*]] = extractvalue { <4 x i32>, i1 } [[FIRST]], 1
; WORDS-NEXT: [[B:%.*]] = extractvalue { <4 x i32>, i1 } [[SECOND]], 1
; WORDS-NEXT: [[BOTH:%.*]] = and i1 [[A]], [[B]]
; WORDS-NEXT: ret i1 [[BOTH]]
define i1 @status(i32 %at) {
  %elements = call target("dx.RawBuffer", [5 x i64], 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pair = call { <4 x i64>, i1 } @llvm.dx.resource.load.rawbuffer(target("dx.RawBuffer", [5 x i64], 0, 0) %elements, i32 %at, i32 8)
  %is_mapped = extractvalue { <4 x i64>, i1 } %pair, 1
  ret i1 %is_mapped
}

; LEGAL-LABEL: @leftovers(
; LEGAL-NEXT: %array = alloca
; LEGAL-NEXT: [[SHIFTED:%.*]] = lshr i64 %wide, 32
; LEGAL-NEXT: %high = trunc i64 [[SHIFTED]] to i32
; LEGAL-NEXT: [[FIRST:%.*]] = getelementptr inbounds nuw [4 x i32], ptr %array, i32 0, i32 0
; LEGAL-NEXT: store i32 %high, ptr [[FIRST]]
; LEGAL-NEXT: %unused = extractelement <2 x float> %pair, i32 1
define void @leftovers(i64 %wide, <2 x float> %pair) {
  %array = alloca [4 x i32]
  %words = bitcast i64 %wide to <2 x i32>
  %high = extractelement <2 x i32> %words, i64 1
  store i32 %high, ptr %array
  %unused = extractelement <2 x float> %pair, i64 1
  ret void
}
