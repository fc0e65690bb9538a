; IR that cannot be upgraded gets one error that says why, and no output.
; RUN: ir-errors %s ll-upgrade

; ERROR: <stdin>: error: in function 'f', at '%h': 'llvm.dx.create.handle' names no register
define void @f() {
  %h = call ptr @llvm.dx.create.handle(i8 1)
  ret void
}
; ERROR: the non-uniform flag of a binding must be constant
define void @f(i1 %c) {
  call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.handle.fromBinding(i32 0, i32 0, i32 2, i32 0, i1 %c)
  ret void
}
; ERROR: has an intrinsic 'llvm.dx.handle.fromBinding' with these operands
define void @f() {
  call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.handle.fromBinding(i32 0)
  ret void
}
; ERROR: has an intrinsic 'llvm.dx.resource.handlefromheap' with these operands
define void @f() {
  call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefromheap(float 0.0)
  ret void
}
; ERROR: the intrinsic 'llvm.dx.typedBufferLoad' can only be called
@address = global ptr @llvm.dx.typedBufferLoad
; ERROR: the IR is not valid: Only PHI nodes may reference their own value
define void @f() {
  %x = add i32 %x, 1
  ret void
}
; ERROR: line 4: expected top-level entity
nonsense
; ERROR: has an intrinsic 'llvm.dx.resource.atomic.binop' with these operands
define void @f(target("dx.TypedBuffer", float, 1, 0, 0) %h) {
  call i32 @llvm.dx.resource.atomic.binop(target("dx.TypedBuffer", float, 1, 0, 0) %h, i32 9, i32 0, i32 poison, i32 poison, i32 1)
  ret void
}
; ERROR: cannot lay out [2 x <3 x float>] as the IR's data layout does
target datalayout = "e-ve"
@table = constant [2 x <3 x float>] [<3 x float> splat (float 1.0), <3 x float> zeroinitializer]
; ERROR: clang 21's optimizer misplaces what follows a vector of three lanes
target datalayout = "e-m:e-p:32:32"
target triple = "dxil-unknown-shadermodel6.0-compute"
@shared = addrspace(3) global [2 x <3 x float>] undef
define void @f() {
  store float 1.0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 16)
  ret void
}
!llvm.ident = !{!0}
!0 = !{!"clang version 21.1.8"}
; ERROR: clang 21 miscounts the bytes of a struct or array
target datalayout = "e-m:e-p:32:32"
target triple = "dxil-unknown-shadermodel6.0-compute"
define void @f(ptr %from) {
  %to = alloca <{ <3 x float>, float }>
  call void @llvm.memcpy(ptr %to, ptr %from, i32 20, i1 false)
  ret void
}
!llvm.ident = !{!0}
!0 = !{!"clang version 21.1.8"}
