; Each old spelling becomes the host's, whether or not it is declared, and whatever its suffix.
; RUN: ll-upgrade %s -o %t.ll && opt -passes=verify -S %t.ll | FileCheck %s
; Current IR passes through unchanged.
; RUN: ll-upgrade < %t.ll | tail -n +2 > %t.again && tail -n +2 %t.ll | diff - %t.again

%H = type target("dx.TypedBuffer", float, 1, 0, 0)
%Raw = type target("dx.RawBuffer", i32, 1, 0)
%Image = type target("spirv.Image", float, 5, 2, 0, 0, 2, 3)
; CHECK: @name = constant [27 x i8] c"@llvm.dx.typedBufferLoad ;\00"
@name = constant [27 x i8] c"@llvm.dx.typedBufferLoad ;\00"
declare %H @llvm.dx.handle.fromBinding.wrong.suffix(i32, i32, i32, i32, i1)

; CHECK-LABEL: @bindings
define void @bindings(i32 %i) {
; CHECK-NEXT: %a = call {{.*}} @llvm.dx.resource.handlefrombinding.{{.*}}(i32 1, i32 2, i32 3, i32 %i, ptr null)
  %a = call %H @llvm.dx.handle.fromBinding.wrong.suffix(i32 1, i32 2, i32 3, i32 %i, i1 false)
; CHECK-NEXT: [[I:%.*]] = call i32 @llvm.dx.resource.nonuniformindex(i32 %i)
; CHECK-NEXT: %b = call {{.*}} @llvm.dx.resource.handlefrombinding.{{.*}}(i32 1, i32 2, i32 -1, i32 [[I]], ptr null)
  %b = call %H @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 -1, i32 %i, i1 true)
; CHECK-NEXT: %c = call {{.*}} @llvm.dx.resource.handlefrombinding.{{.*}}(i32 1, i32 2, i32 3, i32 4, ptr @name)
  %c = call %H @"llvm.dx.resource.handlefrombinding"(i32 1, i32 2, i32 3, i32 4, i1 false, ptr @name)
; CHECK-NEXT: %d = call {{.*}} @llvm.dx.resource.handlefromimplicitbinding.{{.*}}(i32 1, i32 2, i32 3, i32 4, ptr @name)
  %d = call %H @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 2, i32 3, i32 4, i1 false, ptr @name)
; CHECK-NEXT: [[I:%.*]] = call i32 @llvm.spv.resource.nonuniformindex(i32 %i)
; CHECK-NEXT: %e = call {{.*}} @llvm.spv.resource.handlefrombinding.{{.*}}(i32 1, i32 2, i32 3, i32 [[I]], ptr null)
  %e = call %Image @llvm.spv.handle.fromBinding(i32 1, i32 2, i32 3, i32 %i, i1 true)
; CHECK-NEXT: %f = call float @llvm.spv.resource.load.typedbuffer.{{.*}} %e, i32 5)
  %f = call float @llvm.spv.typedBufferLoad(%Image %e, i32 5)
  ret void
}

; CHECK-LABEL: @accesses
define void @accesses() {
  %h = call %H @llvm.dx.handle.fromBinding(i32 0, i32 0, i32 1, i32 0, i1 false)
; CHECK: [[PAIR:%.*]] = call { float, i1 } @llvm.dx.resource.load.typedbuffer.{{.*}} %h, i32 1)
; CHECK-NEXT: %a = extractvalue { float, i1 } [[PAIR]], 0
  %a = call float @llvm.dx.typedBufferLoad(%H %h, i32 1)
; CHECK-NEXT: %b = call { float, i1 } @llvm.dx.resource.load.typedbuffer.{{.*}} %h, i32 2)
  %b = call { float, i1 } @llvm.dx.typedBufferLoad.checkbit.f32(%H %h, i32 2)
; CHECK-NEXT: %c = call { float, i1 } @llvm.dx.resource.load.typedbuffer.{{.*}} %h, i32 3)
  %c = call { float, i1 } @llvm.dx.resource.loadchecked.typedbuffer(%H %h, i32 3)
; CHECK-NEXT: [[PAIR:%.*]] = call { float, i1 } @llvm.dx.resource.load.typedbuffer.{{.*}} %h, i32 4)
; CHECK-NEXT: %d = extractvalue { float, i1 } [[PAIR]], 0
  %d = call float @llvm.dx.resource.load.typedbuffer(%H %h, i32 4)
; CHECK-NEXT: call void @llvm.dx.resource.store.typedbuffer.{{.*}} %h, i32 5, float %a)
  call void @llvm.dx.typedBufferStore(%H %h, i32 5, float %a)
  %raw = call %Raw @llvm.dx.handle.fromBinding(i32 0, i32 1, i32 1, i32 0, i1 false)
; CHECK: %e = call i32 @llvm.dx.resource.updatecounter.{{.*}} %raw, i8 -1)
  %e = call i32 @llvm.dx.bufferUpdateCounter(%Raw %raw, i8 -1)
; CHECK-NEXT: %f = call {{.*}} @llvm.dx.resource.casthandle.{{.*}} %raw)
  %f = call %H @llvm.dx.cast.handle(%Raw %raw)
  ret void
}
