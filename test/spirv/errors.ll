; What Vulkan cannot do gets one error that names the cause and the place, and no code.
; RUN: ir-errors %s %llc
target triple = "spirv1.6-unknown-vulkan1.3-compute"
!shader.options = !{} ; Or `llc` would leave a library to LLVM's back end.
%RW = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%RO = type target("spirv.VulkanBuffer", [0 x i32], 12, 0)
%CB = type target("spirv.VulkanBuffer", <{ i32, i32 }>, 2, 0)
%Texels = type target("spirv.Image", i32, 5, 2, 0, 0, 2, 0)
%ReadTexels = type target("spirv.Image", i32, 5, 2, 0, 0, 1, 0)
%Plane = type target("spirv.Image", i32, 1, 2, 0, 0, 2, 0)
@name = private constant [4 x i8] c"Buf\00"

; ERROR: in function 'f': resource 'Buf' is read-only
define void @f() {
  %h = call %RO @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%RO %h, i32 0)
  store i32 1, ptr addrspace(11) %p
  ret void
}

; ERROR: resource 'Buf' holds only numbers
define void @f() {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%RW %h, i32 0)
  store ptr null, ptr addrspace(11) %p
  ret void
}

; ERROR: resource 'Buf' takes atomic operations on 32 and 64 bits only
define void @f() {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%RW %h, i32 0)
  atomicrmw add ptr addrspace(11) %p, i128 1 monotonic
  ret void
}

; ERROR: resource 'Buf' holds floats, which Vulkan cannot compare and exchange
%Floats = type target("spirv.Image", float, 5, 2, 0, 0, 2, 3)
define void @f() {
  %h = call %Floats @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Floats %h, i32 0)
  atomicrmw fadd ptr addrspace(11) %p, float 1.0 monotonic
  ret void
}

; ERROR: an atomic on 4 bytes must be aligned to them
define void @f() {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%RW %h, i32 0)
  %q = getelementptr i8, ptr addrspace(11) %p, i32 2
  atomicrmw add ptr addrspace(11) %q, i32 1 monotonic
  ret void
}

; ERROR: a typed resource takes atomics only if its element is one integer
define void @f() {
  %h = call %Texels @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Texels %h, i32 0)
  atomicrmw add ptr addrspace(11) %p, i64 1 monotonic
  ret void
}

; ERROR: at '%r': resource 'Buf' has no such member
define i32 @f() {
  %h = call %CB @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(12) @llvm.spv.resource.getpointer(%CB %h, i32 2)
  %r = load i32, ptr addrspace(12) %p
  ret i32 %r
}

; ERROR: a sampler has no contents
%Sampler = type target("spirv.Sampler")
define i32 @f() {
  %h = call %Sampler @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Sampler %h, i32 0)
  %r = load i32, ptr addrspace(11) %p
  ret i32 %r
}

; ERROR: Vulkan has no typed resources of doubles
%Doubles = type target("spirv.Image", double, 5, 2, 0, 0, 2, 0)
define void @f() {
  %h = call %Doubles @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Doubles %h, i32 0)
  store double 1.0, ptr addrspace(11) %p
  ret void
}

; ERROR: only a typed buffer or a 1D texture takes a texel's index
define i32 @f() {
  %h = call %Plane @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %r = call i32 @llvm.spv.resource.load.typedbuffer(%Plane %h, i32 0)
  ret i32 %r
}

; ERROR: a texel must have the scalar type of its resource
define float @f() {
  %h = call %Texels @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %r = call float @llvm.spv.resource.load.typedbuffer(%Texels %h, i32 0)
  ret float %r
}

; ERROR: this writes to read-only memory
define void @f() {
  %h = call %ReadTexels @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  call void @llvm.spv.resource.store.typedbuffer(%ReadTexels %h, i32 0, <4 x i32> zeroinitializer)
  ret void
}

; ERROR: this resource has no size to ask for
define i32 @f() {
  %h = call %CB @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %r = call i32 @llvm.spv.resource.getdimensions.x(%CB %h)
  ret i32 %r
}

; ERROR: in function 'f'...constant
define i32 @f(i32 %slot) {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 %slot, i32 1, i32 0, ptr @name)
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %h)
  ret i32 %r
}

; ERROR: never given a resource
define i32 @f() {
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW poison)
  ret i32 %r
}

; ERROR: cannot tell which variable this accesses
define i32 @f(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

; ERROR: SPIR-V has no such instruction as this 'va_arg'
define i32 @f() {
  %r = va_arg ptr null, i32
  ret i32 %r
}

; ERROR: in variable 'g': a variable must be static, groupshared or a push constant
@g = external addrspace(1) global [2 x i32]
define i32 @f(i32 %i) {
  %p = getelementptr [2 x i32], ptr addrspace(1) @g, i32 0, i32 %i
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; ERROR: only one block of push constants
@a = external addrspace(13) global i32
@b = external addrspace(13) global i32
define i32 @f() {
  %x = load i32, ptr addrspace(13) @a
  %y = load i32, ptr addrspace(13) @b
  %r = add i32 %x, %y
  ret i32 %r
}

; ERROR: this calls 'elsewhere', which the module does not define
declare void @elsewhere()
define void @f() {
  call void @elsewhere()
  ret void
}

; ERROR: Vulkan has no 'llvm.smul.fix' for these operands
define i32 @f(i32 %x) {
  %r = call i32 @llvm.smul.fix(i32 %x, i32 %x, i32 4)
  ret i32 %r
}

; ERROR: a thread or group ID takes a constant dimension from 0 to 2
define i32 @f() {
  %r = call i32 @llvm.spv.thread.id(i32 3)
  ret i32 %r
}

; ERROR: at '%y': shaders have no 'fp128'
define float @f(float %x) {
  %y = fpext float %x to fp128
  %z = fmul fp128 %y, %y
  %r = fptrunc fp128 %z to float
  ret float %r
}

; ERROR: an entry point takes no parameters and returns nothing
define void @f(i32 %x) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

; ERROR: the stage 'node' is not supported for Vulkan
define void @f() "hlsl.shader"="node" {
  ret void
}

; ERROR: it needs a thread count
define void @f() "hlsl.shader"="compute" "hlsl.numthreads"="0,1,1" {
  ret void
}

; ERROR: each parameter and result of an export must be
define void @f(ptr %unused) {
  ret void
}

; ERROR: each parameter and result of an export must be
define void @f(<8 x float> %unused) {
  ret void
}

; ERROR: Vulkan has no ...thread.id
define <2 x i32> @f() {
  %r = call <2 x i32> @llvm.spv.thread.id(i32 0)
  ret <2 x i32> %r
}

; ERROR: Vulkan has no ...unpackhalf2x16
define <3 x float> @f(i32 %x) {
  %r = call <3 x float> @llvm.spv.unpackhalf2x16(i32 %x)
  ret <3 x float> %r
}
