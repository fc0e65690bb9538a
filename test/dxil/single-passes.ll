; The passes that only DXIL has, each run alone. Other files cover `dxil-op-lower`, `dxil-verify`,
; `dxil-translate-metadata` and `dxil-shader-flags`.
; RUN: split-file %s %t
; DEFINE: %{opt} = %opt -mtriple=dxil-pc-shadermodel6.6-library -S
; RUN: %{opt} -passes=dxil-resource-access %t/access.ll | FileCheck %t/access.ll
; RUN: %{opt} -passes=sp-dxil-legalize %t/legalize.ll | FileCheck %t/legalize.ll
; RUN: %{opt} -passes=dxil-prepare %t/prepare.ll | FileCheck %t/prepare.ll --implicit-check-not=unused --implicit-check-not=poison
; RUN: %{opt} -passes=dxil-keep-waves-in-loops %t/waves.ll | FileCheck %t/waves.ll
; RUN: %{opt} -passes=dxil-untangle-flow %t/tangles.ll | FileCheck %t/tangles.ll
; RUN: %{opt} -passes=dxil-inline %t/inline.ll | FileCheck %t/inline.ll
; RUN: %{opt} -passes=dxil-lower-early %t/early.ll | FileCheck %t/early.ll
; RUN: %opt -mtriple=x86_64 -S -passes=dxil-lower-early %t/early.ll | FileCheck %t/early.ll --check-prefix=OTHER
;
; Lowering what is lowered changes nothing.
; RUN: %{opt} -passes=dxil-lower %t/access.ll -o %t/once.ll
; RUN: %{opt} -passes=dxil-lower,dxil-lower,dxil-translate-metadata,dxil-op-lower,dxil-prepare,dxil-shader-flags %t/access.ll | diff - %t/once.ll

;--- access.ll
%Typed = type target("dx.TypedBuffer", <2 x float>, 1, 0, 0)
%Constants = type target("dx.CBuffer", <{ float, float }>)

; A lane of a texel is stored by rewriting the texel. Two members of a row share its load.
; CHECK: [[ROW:%.*]] = call {{.*}} @llvm.dx.resource.load.cbufferrow.4{{.*}} %c, i32 0)
; CHECK-NEXT: %a = extractvalue {{.*}} [[ROW]], 0
; CHECK-NEXT: %b = extractvalue {{.*}} [[ROW]], 1
; CHECK: @llvm.dx.resource.load.typedbuffer{{.*}} %h, i32 %i)
; CHECK: [[V:%.*]] = insertelement <2 x float> {{.*}}, float %sum, i32 1
; CHECK: @llvm.dx.resource.store.typedbuffer{{.*}} %h, i32 %i, <2 x float> [[V]])
define void @f(i32 %i) noinline optnone {
  %h = call %Typed @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %c = call %Constants @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr addrspace(2) @llvm.dx.resource.getpointer(%Constants %c, i32 0)
  %second = call ptr addrspace(2) @llvm.dx.resource.getpointer(%Constants %c, i32 4)
  %a = load float, ptr addrspace(2) %first
  %b = load float, ptr addrspace(2) %second
  %sum = fadd float %a, %b
  %texel = call ptr @llvm.dx.resource.getpointer(%Typed %h, i32 %i)
  %y = getelementptr float, ptr %texel, i32 1
  store float %sum, ptr %y
  ret void
}

;--- legalize.ll
; CHECK-LABEL: @negate(
; CHECK-NEXT: %n = fsub nnan float -0.000000e+00, %x
define float @negate(float %x) {
  %frozen = freeze float %x
  %n = fneg nnan float %frozen
  ret float %n
}

; CHECK-LABEL: @bool_from_memory(
; CHECK-NOT: and
; CHECK: ret i1
define i1 @bool_from_memory(i1 %b) {
  %word = zext i1 %b to i32
  %again = trunc i32 %word to i1
  ret i1 %again
}

; CHECK-LABEL: @bytes(
; CHECK-NOT: i8
; CHECK: and i32 {{.*}}, 255
; CHECK-NOT: i8
; CHECK: ret i32
define i32 @bytes(i32 %x) {
  %byte = trunc i32 %x to i8
  %sum = add i8 %byte, 200
  %r = zext i8 %sum to i32
  ret i32 %r
}

; CHECK-LABEL: @dispatch(
; CHECK-NOT: switch
; CHECK: ret void
define void @dispatch(i32 %next) {
start:
  br label %loop
loop:
  %way = phi i32 [ 0, %start ], [ %next, %loop ], [ %next, %loop ]
  switch i32 %way, label %end [ i32 0, label %loop  i32 7, label %loop ]
end:
  ret void
}

;--- prepare.ll
%dx.types.Handle = type { ptr }
%dx.types.ResourceProperties = type { i32, i32 }
@unused.variable = internal global i32 0
declare void @unused.function()
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) nounwind willreturn

; Definitions come first. A ByteAddressBuffer loses its second coordinate, and 8 - x gets a sum.
; CHECK: define void @f(%dx.types.Handle %raw, i32 %x) #0 {
; CHECK: early:
; CHECK: %v = mul i32 %x, 0
; CHECK: late:
; CHECK: [[AT:%.*]] = add i32 %at, 0
; CHECK: tail call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 [[AT]], i32 undef, i32 %v, i32 undef, i32 undef, i32 undef, i8 1){{$}}
; CHECK: attributes #0 = { nounwind }
define void @f(%dx.types.Handle %raw, i32 noundef %x) local_unnamed_addr mustprogress nounwind "unused"="1" {
  br label %early
late:
  tail call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 noundef %at, i32 0, i32 %v, i32 poison, i32 poison, i32 poison, i8 1), !unused !0
  ret void
early:
  %h = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %raw, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %at = sub i32 8, %x
  %v = mul i32 %x, poison
  br label %late
}
!unused = !{!0}
!0 = !{}

;--- waves.ll
; The block before a `break` gets a way back to the loop's header. The one after the loop does not.
; CHECK-LABEL: breaking:
; CHECK: [[NEVER:%.*]] = call i1 @"llvm.dx.never$
; CHECK: br i1 [[NEVER]], label %loop, label
; CHECK-LABEL: end:
; CHECK-NOT: never
; CHECK: ret void
define void @f(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %breaking, label %again
breaking:
  call i1 @llvm.dx.wave.any(i1 %c)
  br label %end
again:
  br label %loop
end:
  call i1 @llvm.dx.wave.all(i1 %c)
  ret void
}

;--- early.ll
; CHECK: define i32 @f()
; CHECK-NEXT: ret i32 3
; OTHER: call i32 @helper()
define i32 @f() {
  %r = call i32 @helper()
  ret i32 %r
}
define internal i32 @helper() {
  ret i32 3
}

;--- inline.ll
%T = type target("dx.RawBuffer", i32, 0, 0)

; Promoting the variable makes a phi of handles, which the verifier must never see.
; CHECK: [[I:%.*]] = phi i32
; CHECK: @llvm.dx.resource.handlefrombinding{{.*}}(i32 0, i32 0, i32 8, i32 [[I]], ptr null)
define i32 @f(i1 %c) {
  %variable = alloca %T
  %first = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 3, ptr null)
  store %T %first, ptr %variable
  br i1 %c, label %other, label %end
other:
  %second = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 5, ptr null)
  store %T %second, ptr %variable
  br label %end
end:
  %h = load %T, ptr %variable
  %size = call i32 @llvm.dx.resource.getdimensions.x(%T %h)
  ret i32 %size
}

;--- tangles.ll
; A plain switch stays, and so does an early return. A case that falls through is a tangle.
; CHECK-LABEL: @plain(
; CHECK: switch
; CHECK-LABEL: @early(
; CHECK: br i1 %b, label %end, label %rest
; CHECK-LABEL: @falls(
; CHECK-NOT: switch
; CHECK: ret void
define void @plain(i32 %x) {
  switch i32 %x, label %end [ i32 0, label %zero  i32 1, label %one ]
zero:
  br label %end
one:
  br label %end
end:
  ret void
}

define void @early(i1 %a, i1 %b) {
  br i1 %a, label %inner, label %rest
inner:
  br i1 %b, label %end, label %rest
rest:
  br label %end
end:
  ret void
}

define void @falls(i32 %x) {
  switch i32 %x, label %end [ i32 0, label %zero  i32 1, label %one ]
zero:
  br label %one
one:
  br label %end
end:
  ret void
}
