target triple = "dxil-pc-shadermodel6.6-compute"
%buffer = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call %buffer @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(%buffer %out, i32 0, i32 0, i32 7)
  ret void
}
