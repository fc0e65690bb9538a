; Alone, `spirv-verify-legal` refuses what the other passes would have mended.
; RUN: ir-errors %s %opt -S -passes=spirv-verify-legal
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%RW = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
@name = private constant [4 x i8] c"Buf\00"

; ERROR: a buffer must have a flat view; run 'spirv-legalize'
%Rows = type target("spirv.VulkanBuffer", [0 x { i32, <4 x i32> }], 12, 1)
define i32 @f() {
  %h = call %Rows @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %r = call i32 @llvm.spv.resource.getdimensions.x(%Rows %h)
  ret i32 %r
}

; ERROR: this handle is unused
define void @f() {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  ret void
}

; ERROR: straight from a binding in the same block
define i32 @f() {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  br label %next
next:
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %h)
  ret i32 %r
}

; ERROR: a texel must be accessed whole
%Texels = type target("spirv.Image", i32, 5, 2, 0, 0, 2, 0)
define void @f() {
  %h = call %Texels @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Texels %h, i32 0)
  store i32 1, ptr addrspace(11) %p
  ret void
}

; ERROR: 'nonuniformindex' must stand directly on a binding's index
define i32 @f() {
  %r = call i32 @llvm.spv.resource.nonuniformindex(i32 1)
  ret i32 %r
}

; ERROR: a call cannot have operand bundles
define i32 @f() {
  %r = call i32 @llvm.spv.thread.id(i32 0) [ "note"() ]
  ret i32 %r
}

; ERROR: a constant expression must be an instruction
define i32 @f() {
  %r = add i32 ptrtoint (ptr @f to i32), 1
  ret i32 %r
}

; ERROR: booleans take only logical operations
define i1 @f(i1 %c) {
  %r = add i1 %c, %c
  ret i1 %r
}

; ERROR: no signed remainder
define i32 @f(i32 %x) {
  %r = srem i32 %x, 3
  ret i32 %r
}

; ERROR: no test for order alone
define i1 @f(float %x) {
  %r = fcmp uno float %x, %x
  ret i1 %r
}

; ERROR: only entry points and a library's exports can remain
define internal void @f() {
  ret void
}

; ERROR: its control flow is not structured
define void @f(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br label %a
}
