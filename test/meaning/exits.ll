; A wave operation stays in its loop, though an optimizer can tell that the loop ends after it.
; RUN: %opt -O3 %s | %llc | FileCheck %s
; RUN: %opt -passes=dxil-lower-early,dxil-optimize %s | %llc | FileCheck %s
; CHECK: call {{.*}}waveAllOp
; CHECK: br i1
; CHECK: call {{.*}}rawBufferStore
target triple = "dxil-pc-shadermodel6.6-compute"
%Words = type target("dx.RawBuffer", i32, 1, 0)
define void @main() local_unnamed_addr "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  br label %head
head:
  %i = phi i32 [ 0, %0 ], [ %next, %step ]
  %mine = icmp uge i32 %i, %thread
  br i1 %mine, label %count, label %step
count:
  %others = call i32 @llvm.dx.wave.active.countbits(i1 true)
  br i1 %mine, label %done, label %step
step:
  %next = add i32 %i, 1
  br label %head
done:
  %h = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Words %h, i32 %thread)
  store i32 %others, ptr %p
  ret void
}
