; Only a shader that goes through a device address asks for that feature.
; REQUIRES: vulkan
; RUN: %llc %s -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.1 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix NONE --implicit-check-not Physical
; NONE: OpMemoryModel Logical

; RUN: sed 's/^;USED//' %s | %llc -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.1 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not Coherent
; CHECK: OpCapability PhysicalStorageBufferAddresses
; CHECK: OpExtension "SPV_KHR_physical_storage_buffer"
; CHECK: OpMemoryModel PhysicalStorageBuffer64
; CHECK: OpStore {{.*}} Aligned 16

; With a fence, other groups must see what it writes there.
; RUN: sed -E 's/^;(USED|FENCED)//' %s | %llc -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.1 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix FENCED
; FENCED: OpMemberDecorate [[HOLDER:%.+]] 0 Coherent
; FENCED: OpTypePointer PhysicalStorageBuffer [[HOLDER]]

; RUN: sed 's/^;USED//' %s | not %opt -passes='spirv-legalize<llvm>' -disable-output 2>&1 | FileCheck %s --check-prefix LLVM
; LLVM: back end cannot express a buffer device address

target triple = "spirv-unknown-vulkan1.1-compute"
@push = external addrspace(13) global { i32, ptr addrspace(1) }
@kept = internal addrspace(3) global ptr addrspace(1) poison
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %device = load ptr addrspace(1), ptr addrspace(13) getelementptr (i8, ptr addrspace(13) @push, i32 8)
  store ptr addrspace(1) %device, ptr addrspace(3) @kept
;USED store <4 x float> zeroinitializer, ptr addrspace(1) %device
;FENCED fence release
  ret void
}
