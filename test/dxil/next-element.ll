; An offset cannot leave its element in DXIL, so an access that does goes to the next index.
; RUN: %opt -S -passes=dxil-resource-access %s | FileCheck %s
target triple = "dxil-pc-shadermodel6.6-library"
%Pairs = type target("dx.RawBuffer", <2 x i32>, 1, 0)

; CHECK: load.rawbuffer.i32{{.*}} %h, i32 %i, i32 4)
; CHECK: [[NEXT:%.*]] = add i32 %i, 1
; CHECK: load.rawbuffer.v2i32{{.*}} %h, i32 [[NEXT]], i32 0)
; CHECK: [[STEPS:%.*]] = add i32 %n, -1
; CHECK: [[BEFORE:%.*]] = add i32 %i, [[STEPS]]
; CHECK: store.rawbuffer{{.*}} %h, i32 [[BEFORE]], i32 4, i32
; CHECK: [[FAR:%.*]] = add i32 [[BEFORE]], 1
; CHECK: store.rawbuffer{{.*}} %h, i32 [[FAR]], i32 0, <2 x i32>
define void @f(i32 %i, i32 %n) {
  %h = call %Pairs @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(%Pairs %h, i32 %i)
  %second = getelementptr i8, ptr %element, i32 4
  %three = load <3 x i32>, ptr %second, align 4
  %far = getelementptr [2 x i32], ptr %element, i32 %n, i32 -1
  store <3 x i32> %three, ptr %far, align 4
  ret void
}
