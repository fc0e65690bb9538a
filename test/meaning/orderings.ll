; `volatile`, orderings and fences become barriers and coherent resources.
; RUN: split-file %s %t
; RUN: %opt -mtriple=dxil-pc-shadermodel6.6-compute -S -passes=dxil-lower-early,dxil-optimize %t/kept.ll | FileCheck %t/kept.ll
; RUN: %llc -mtriple=dxil-pc-shadermodel6.6-compute %t/kept.ll -o - | FileCheck %t/kept.ll --check-prefix DXIL
; RUN: %llc -mtriple=spirv1.6-unknown-vulkan1.3-compute %t/vulkan.ll -o - | FileCheck %t/vulkan.ll

;--- kept.ll
; CHECK: constant [6 x i8] c"Flags\00", section "globallycoherent"
; CHECK-NOT: section
; CHECK-LABEL: define void @main
; CHECK: all.memory.barrier
; CHECK: load i32
; CHECK: all.memory.barrier
; CHECK: load i32
; CHECK: all.memory.barrier
; CHECK: atomicrmw xchg ptr addrspace(3) @shared, {{.*}} monotonic
; CHECK-NOT: barrier
; CHECK: atomicrmw or ptr addrspace(3) @shared, i32 0 monotonic
; CHECK-NEXT: all.memory.barrier
; CHECK-NOT: {{barrier|volatile|fence}}
; CHECK: ret void
; DXIL-COUNT-2: call {{.*}}rawBufferLoad
%Words = type target("dx.RawBuffer", i32, 1, 0)
@flags = private constant [6 x i8] c"Flags\00"
@out = private constant [4 x i8] c"Out\00"
@shared = internal addrspace(3) global i32 undef
@static = internal global i32 0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %own = alloca i32
  %flags = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @flags)
  %out = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @out)
  %p = call ptr @llvm.dx.resource.getpointer(%Words %flags, i32 0)
  %first = load volatile i32, ptr %p
  %second = load volatile i32, ptr %p
  %sum = add i32 %first, %second
  store atomic i32 %sum, ptr addrspace(3) @shared syncscope("workgroup") release, align 4
  %seen = load atomic i32, ptr addrspace(3) @shared syncscope("workgroup") acquire, align 4
  %q = call ptr @llvm.dx.resource.getpointer(%Words %out, i32 0)
  store volatile i32 %seen, ptr %own
  fence syncscope("singlethread") seq_cst
  store atomic i32 %seen, ptr @static seq_cst, align 4
  %r = load volatile i32, ptr %own
  store i32 %r, ptr %q
  ret void
}

;--- vulkan.ll
; A fence of the whole device is about every resource.
; CHECK: OpDecorate {{.*}} Coherent
; CHECK: OpStore
; CHECK-NEXT: OpMemoryBarrier
; CHECK: OpAtomicIAdd
%Words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %h = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %data = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %h, i32 0)
  %flag = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %h, i32 1)
  store i32 7, ptr addrspace(11) %data
  fence release
  atomicrmw add ptr addrspace(11) %flag, i32 1 monotonic
  ret void
}
