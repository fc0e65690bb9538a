; Who writes the code: our emitter, unless LLVM's back end is named or its machine IR is asked for.
; REQUIRES: vulkan, llvm-22
; RUN: split-file %s %t
; DEFINE: %{header} = -filetype=obj -o - | spirv-dis -
; RUN: %llc %t/plain.ll %{header} | FileCheck %s --check-prefix OURS
; RUN: %llc %t/plain.ll -spirv-emitter=direct %{header} | FileCheck %s --check-prefix OURS
; RUN: %llc %t/plain.ll -spirv-emitter=llvm %{header} | FileCheck %s --check-prefix LLVM
; RUN: %opt -passes=spirv-legalize %t/plain.ll | llc %{header} | FileCheck %s --check-prefix LLVM
; OURS: Generator: Khronos; 0
; LLVM: Generator: LLVM

; Two resources without a name stay two, and our emitter does not take up the names they are lent.
; RUN: %opt -passes=spirv-legalize %t/plain.ll -o %t/legal.bc
; RUN: llc -filetype=obj < %t/legal.bc | spirv-needs vulkan1.3 | grep 'bindings: \[0.0=resource 0.1=.1\]'
; RUN: %llc -filetype=obj < %t/legal.bc | spirv-needs vulkan1.3 | grep 'bindings: \[0.0= 0.1=\]'
; RUN: %llc -filetype=obj -spirv-emitter=llvm < %t/legal.bc | spirv-needs vulkan1.3 \
; RUN:   | grep -x 'capabilities: \[Shader\]'

; RUN: %llc %t/plain.ll -stop-after=irtranslator -o - | FileCheck %s --check-prefix MIR
; RUN: %llc %t/plain.ll -print-after=irtranslator -o /dev/null 2>&1 | FileCheck %s --check-prefix MIR
; RUN: %llc %t/plain.ll -print-after-isel -o /dev/null 2>&1 | grep -q OpAccessChain
; MIR: G_INTRINSIC{{.*}}llvm.spv.resource.getpointer

; What that back end would write wrongly is an error, a warning with an error to follow, or allowed.
; RUN: not %llc %t/barrier.ll -spirv-emitter=llvm -o %t/never.s 2>&1 | FileCheck %s -DKIND=error
; RUN: not test -s %t/never.s
; RUN: not %opt -passes='spirv-legalize<llvm>' -disable-output %t/barrier.ll 2>&1 | FileCheck %s -DKIND=error
; RUN: not %opt -passes=spirv-verify-llvm -disable-output %t/barrier.ll 2>&1 | FileCheck %s -DKIND=error
; RUN: %opt -passes=spirv-legalize,spirv-verify-legal %t/barrier.ll -o %t/marked.bc 2>&1 \
; RUN:   | FileCheck %s -DKIND=warning
; RUN: not llc %t/marked.bc -o /dev/null 2>&1 | FileCheck %s -DKIND=error
; CHECK: [[KIND]]: {{.*}}in function 'main': LLVM's SPIR-V back end cannot express a barrier
; RUN: %llc %t/marked.bc -filetype=obj -o - | spirv-needs vulkan1.3 | grep -x 'capabilities: \[Shader\]'
; RUN: %opt -passes='spirv-legalize<direct>' -disable-output %t/barrier.ll 2>&1 | count 0
; RUN: %opt -passes='spirv-legalize<llvm;lenient>' %t/barrier.ll | llc | grep -q OpControlBarrier
; RUN: %llc %t/barrier.ll -stop-after=irtranslator -o - | grep -q G_INTRINSIC.*barrier

; A binding that is only held stays, with the same capabilities from both emitters.
; RUN: %opt -passes='spirv-legalize<preserve-bindings>' %t/held.ll -o %t/held.bc
; RUN: for emitter in direct llvm; do %llc -spirv-emitter=$emitter -filetype=obj < %t/held.bc \
; RUN:   | spirv-needs vulkan1.3 | FileCheck %s --check-prefix HELD || exit; done
; HELD: capabilities: [SampledImageArrayDynamicIndexing Shader]
; HELD: bindings: [1.2=

;--- plain.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
@constants = external addrspace(13) global { i32, i32 }
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %in = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %index = load i32, ptr addrspace(13) getelementptr (i8, ptr addrspace(13) @constants, i32 4)
  %from = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %in, i32 %index)
  %to = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %out, i32 0)
  %word = load i32, ptr addrspace(11) %from
  store i32 %word, ptr addrspace(11) %to
  ret void
}

;--- barrier.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  ret void
}

;--- held.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call target("spirv.SampledImage", float, 1, 2, 0, 0, 1, 0)
    @llvm.spv.resource.handlefrombinding(i32 1, i32 2, i32 5, i32 4, ptr null)
  ret void
}
