; The newer atomic intrinsics lower to DXIL's operations with the codes and coordinates they had.
; RUN: ll-upgrade %s | %opt -passes=dxil-lower,dxil-verify -S | FileCheck %s
target triple = "dxil-unknown-shadermodel6.0-compute"
%Texture = type target("dx.Texture", i32, 1, 0, 1, 2)
%Structs = type target("dx.RawBuffer", { i32, i32 }, 1, 0)
%Bytes = type target("dx.RawBuffer", i8, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %texture = call %Texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %structs = call %Structs @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %bytes = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
; CHECK: @dx.op.atomicBinOp.i32(i32 78, {{.*}}, i32 4, i32 11, i32 12, i32 undef, i32 13)
  call i32 @llvm.dx.resource.atomic.binop(%Texture %texture, i32 4, i32 11, i32 12, i32 poison, i32 13)
; CHECK: @dx.op.atomicBinOp.i32(i32 78, {{.*}}, i32 3, i32 21, i32 4, i32 undef, i32 23)
  call i32 @llvm.dx.resource.atomic.binop(%Structs %structs, i32 3, i32 21, i32 4, i32 23)
; CHECK: @dx.op.atomicCompareExchange.i32(i32 79, {{.*}}, i32 32, i32 undef, i32 undef, i32 33, i32 34)
  call i32 @llvm.dx.resource.atomic.compare.exchange(%Bytes %bytes, i32 32, i32 poison, i32 33, i32 34)
; CHECK: @dx.op.atomicCompareExchange.i32(i32 79, {{.*}}, i32 41, i32 42, i32 undef, i32 43, i32 44)
  call i32 @llvm.dx.resource.atomic.compare.exchange(%Texture %texture, i32 41, i32 42, i32 poison, i32 43, i32 44)
  ret void
}
