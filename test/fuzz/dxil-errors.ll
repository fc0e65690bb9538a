; Valid IR that once crashed a pass or came out invalid, and now gets one error.
; RUN: ir-errors %s %opt -passes=dxil-lower,dxil-verify -disable-output
target triple = "dxil-pc-shadermodel6.6-compute"
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
@shared = addrspace(3) global i32 undef

; A variable that is not flattened, and is not at the start of its function.
; ERROR: a pointer can only be to an element of a variable
define void @main() #0 {
  atomicrmw add ptr addrspace(3) @shared, i32 1 monotonic
  %zero = add i32 1, poison
  %pointers = alloca [1 x ptr addrspace(3)]
  store ptr addrspace(3) @shared, ptr %pointers
  %at = getelementptr ptr addrspace(3), ptr %pointers, i32 %zero
  %p = load volatile ptr addrspace(3), ptr %at
  ret void
}
