; A wave operation is convergent, though its declaration does not say so.
; RUN: %opt -O3 %s | %llc | FileCheck %s
; RUN: %opt -passes=dxil-lower-early,dxil-optimize %s | %llc | FileCheck %s
; CHECK: br i1
; CHECK-COUNT-2: call {{.*}}waveReadLaneFirst
target triple = "dxil-pc-shadermodel6.6-compute"
%Words = type target("dx.RawBuffer", i32, 1, 0)
declare i32 @"llvm.dx.wave.readfirst$i32"(i32)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %is_low = icmp ult i32 %thread, 2
  br i1 %is_low, label %low, label %high
low:
  %x = call i32 @"llvm.dx.wave.readfirst$i32"(i32 %thread)
  br label %done
high:
  %y = call i32 @"llvm.dx.wave.readfirst$i32"(i32 %thread)
  br label %done
done:
  %first = phi i32 [ %x, %low ], [ %y, %high ]
  %h = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Words %h, i32 %thread)
  store i32 %first, ptr %p
  ret void
}
