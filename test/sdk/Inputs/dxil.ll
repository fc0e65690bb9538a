target triple = "dxil-pc-shadermodel6.6-compute"

%words = type target("dx.RawBuffer", i32, 1, 0)

@a = private constant [2 x i8] c"A\00"
@b = private constant [2 x i8] c"B\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %b = call %words @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, ptr @b)
  %a = call %words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @a)
  %again = call %words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @a)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %odd = trunc i32 %id to i1
  %size = call i32 @llvm.dx.resource.getdimensions.x(%words %b)
  %same = select i1 %odd, %words %a, %words %again
  %in.a = call ptr @llvm.dx.resource.getpointer(%words %same, i32 %id)
  %next = getelementptr i32, ptr %in.a, i32 1
  %read = load i32, ptr %next
  %in.b = call ptr @llvm.dx.resource.getpointer(%words %b, i32 %read)
  %either = select i1 %odd, ptr %in.a, ptr %in.b
  %old = atomicrmw add ptr %either, i32 %size monotonic
  ret void
}
