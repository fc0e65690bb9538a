; What a derivative reads stays before the branch, also as a member of a pair.
; RUN: %opt -O3 %s | %llc | FileCheck %s
; RUN: %opt -passes=dxil-lower-early,dxil-optimize %s | %llc | FileCheck %s
; CHECK: call {{.*}}rawBufferLoad
; CHECK: br i1
; CHECK: call {{.*}}unary.f32(i32 83,
target triple = "dxil-pc-shadermodel6.6-compute"
%Floats = type target("dx.RawBuffer", float, 0, 0)
%Results = type target("dx.RawBuffer", float, 1, 0)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %in = call %Floats @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %pair = call { float, i1 } @llvm.dx.resource.load.rawbuffer(%Floats %in, i32 %thread, i32 0)
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %take, label %done
take:
  %x = extractvalue { float, i1 } %pair, 0
  %slope = call float @llvm.dx.ddx.coarse(float %x)
  %out = call %Results @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Results %out, i32 0)
  store float %slope, ptr %p
  br label %done
done:
  ret void
}
