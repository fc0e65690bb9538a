; Each error of the shared passes names its cause and place, alone, and no code is written.
; RUN: ir-errors %s %llc
target triple = "spirv1.6-unknown-vulkan1.3-compute"
!shader.options = !{} ; Or `llc` would leave a library to LLVM's back end.
%RW = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%CB = type target("spirv.VulkanBuffer", <{ i32 }>, 2, 0)
@name = private constant [4 x i8] c"Buf\00"

; ERROR: in function 'f': shaders cannot recurse, but this calls 'f' again
define void @f() {
  call void @f()
  ret void
}

; ERROR: shaders cannot make indirect calls
define void @f(ptr %callee) {
  call void %callee()
  ret void
}

; ERROR: the call does not match the type of 'g'
define void @g() {
  ret void
}
define void @f() {
  call void @g(i32 1)
  ret void
}

; ERROR: shaders have no inline assembly
define void @f() {
  call void asm "", ""()
  ret void
}

; ERROR: cannot inline this call
define void @g() {
  ret void
}
define void @f() {
  call void @g() [ "unknown"() ]
  ret void
}

; ERROR: more than 65536 members
define void @f(ptr %p) {
  %all = load [70000 x i32], ptr %p
  call void (...) @llvm.fake.use([70000 x i32] %all)
  ret void
}

; ERROR: cannot tell which resource this uses
define i32 @f(i1 %c, %RW %given) {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %either = select i1 %c, %RW %h, %RW %given
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %either)
  ret i32 %r
}

; ERROR: a resource variable that is never given a resource
@g = internal global %RW poison
define i32 @f() {
  %h = load %RW, ptr @g
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %h)
  ret i32 %r
}

; ERROR: more than the 2 GB
define void @f(ptr %p) {
  call void @llvm.memset(ptr %p, i8 0, i64 4294967296, i1 false)
  ret void
}

; ERROR: at '%v': a local variable must have a constant size
define void @f(i32 %n) {
  %v = alloca i32, i32 %n
  store i32 1, ptr %v
  ret void
}

; ERROR: in variable 'g': a variable cannot be larger than 16777216 bytes
@g = internal global [5000000 x i32] zeroinitializer
define i32 @f() {
  %r = load i32, ptr @g
  ret i32 %r
}

; ERROR: in variable 'g': this needs the address of 'f', which is no variable or resource
@g = internal global i64 ptrtoint (ptr @f to i64)
define i64 @f() {
  %r = load i64, ptr @g
  ret i64 %r
}

; ERROR: an atomic on 4 bytes must be aligned to them
@g = internal addrspace(3) global [4 x i64] undef
define void @f(i32 %i) {
  %p = getelementptr i8, ptr addrspace(3) @g, i32 %i
  atomicrmw add ptr addrspace(3) %p, i32 1 monotonic, align 2
  ret void
}

; ERROR: have at most 64 bits
@g = internal addrspace(3) global [4 x i64] undef
define void @f() {
  atomicrmw add ptr addrspace(3) @g, i128 1 monotonic
  ret void
}

; ERROR: cannot compile 'llvm.returnaddress': a shader has no stack of calls
define i1 @f() {
  %address = call ptr @llvm.returnaddress(i32 0)
  %r = icmp eq ptr %address, null
  ret i1 %r
}

; ERROR: cannot compile 'llvm.set.rounding': a shader cannot choose how floats are rounded
define void @f() {
  call void @llvm.set.rounding(i32 0)
  ret void
}

; ERROR: more than 256 lanes
define i32 @f(i32 %x) {
  %v = insertelement <5000 x i32> zeroinitializer, i32 %x, i32 %x
  %r = extractelement <5000 x i32> %v, i32 1
  ret i32 %r
}

; ERROR: a cross product needs vectors of three lanes
define <2 x float> @f(<2 x float> %x) {
  %r = call <2 x float> @llvm.spv.cross(<2 x float> %x, <2 x float> %x)
  ret <2 x float> %r
}

; ERROR: does not match the HLSL library of this version
declare void @_ZN4hlsl4__op7unknownEv()
define void @f() {
  call void @_ZN4hlsl4__op7unknownEv()
  ret void
}

; ERROR: does not match the HLSL library of this version
declare i32 @_ZN4hlsl4__op10atomic_addEv()
define void @f() {
  call i32 @_ZN4hlsl4__op10atomic_addEv()
  ret void
}

; ERROR: in variable 'member': its cbuffer is never bound
@cb = global %CB poison
@member = external addrspace(12) global i32
define i32 @f() {
  %r = load i32, ptr addrspace(12) @member
  ret i32 %r
}
!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(12) @member}

; ERROR: in variable 'member': !hlsl.cbs lists it twice
@cb = global %CB poison
@member = external addrspace(12) global i32
define internal void @f() {
  ret void
}
!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(12) @member, ptr addrspace(12) @member}

; ERROR: must list a cbuffer, then a global for each member
@cb = global %CB poison
@member = external addrspace(12) global i32
define void @f() {
  %h = call %CB @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  store %CB %h, ptr @cb
  ret void
}
!hlsl.cbs = !{!0}
!0 = !{ptr @cb}

; ERROR: must be bound with a constant index
@cb = global %CB poison
@member = external addrspace(12) global i32
define void @f(i32 %i) {
  %h = call %CB @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 2, i32 %i, ptr @name)
  store %CB %h, ptr @cb
  ret void
}
!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(12) @member}

; ERROR: the address of a cbuffer member cannot initialize a variable
@cb = global %CB poison
@member = external addrspace(12) global i32
@address = global ptr addrspace(12) @member
define void @f() {
  %h = call %CB @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  store %CB %h, ptr @cb
  ret void
}
!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(12) @member}
