; IR that cannot be upgraded gets one error that says why, and no output.
; RUN: ir-errors %s ll-upgrade
%H = type target("dx.TypedBuffer", float, 1, 0, 0)

; ERROR: <stdin>: error: in function 'f', at '%h': 'llvm.dx.create.handle' names no register
define void @f() {
  %h = call ptr @llvm.dx.create.handle(i8 1)
  ret void
}
; ERROR: the non-uniform flag of a binding must be constant
define void @f(i1 %c) {
  call %H @llvm.dx.handle.fromBinding(i32 0, i32 0, i32 2, i32 0, i1 %c)
  ret void
}
; ERROR: has an intrinsic 'llvm.dx.handle.fromBinding' with these operands
define void @f() {
  call %H @llvm.dx.handle.fromBinding(i32 0)
  ret void
}
; ERROR: has an intrinsic 'llvm.dx.resource.handlefromheap' with these operands
define void @f() {
  call %H @llvm.dx.resource.handlefromheap(i32 0)
  ret void
}
; ERROR: the intrinsic 'llvm.dx.typedBufferLoad' can only be called
@address = global ptr @llvm.dx.typedBufferLoad
; ERROR: the IR is not valid: Only PHI nodes may reference their own value
define void @f() {
  %x = add i32 %x, 1
  ret void
}
; ERROR: line 5: expected top-level entity
nonsense
