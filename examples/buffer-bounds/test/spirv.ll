; The checks are written by update-shader-checks.
; RUN: %opt -passes=buffer-bounds -S %s | FileCheck %s --match-full-lines
; RUN: %opt -passes=buffer-bounds %s | %llc -filetype=obj -o %t.spv
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
; CHECK-LABEL: define void @main() #{{[0-9]+}} {
; CHECK-NEXT:    %[[COUNTS:[^ ,]+]] = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i32_12_1t(i32 0, i32 0, i32 1, i32 0, ptr null)
; CHECK-NEXT:    %[[I:[^ ,]+]] = call i32 @llvm.spv.thread.id.i32(i32 0)
; CHECK-NEXT:    %[[COUNT:[^ ,]+]] = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %[[COUNTS]], i32 %[[I]])
; CHECK-NEXT:    %[[TMP:[^ ,]+]] = call i32 @llvm.spv.resource.getdimensions.x.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %[[COUNTS]])
; CHECK-NEXT:    %[[INSIDE:[^ ,]+]] = icmp ult i32 %[[I]], %[[TMP]]
; CHECK-NEXT:    br i1 %[[INSIDE]], label %[[BB:[^ ,]+]], label %[[BB1:[^ ,]+]]
; CHECK:       [[BB]]:{{.*}}
; CHECK-NEXT:    %[[OLD:[^ ,]+]] = atomicrmw add ptr addrspace(11) %[[COUNT]], i32 1 monotonic, align 4
; CHECK-NEXT:    br label %[[BB1]]
; CHECK:       [[BB1]]:{{.*}}
; CHECK-NEXT:    %[[TMP1:[^ ,]+]] = phi i32 [ %[[OLD]], %[[BB]] ], [ 0, %0 ]
; CHECK-NEXT:    %[[NEXT:[^ ,]+]] = getelementptr i32, ptr addrspace(11) %[[COUNT]], i32 4
; CHECK-NEXT:    %[[TMP2:[^ ,]+]] = add i32 %[[I]], 4
; CHECK-NEXT:    %[[TMP3:[^ ,]+]] = call i32 @llvm.spv.resource.getdimensions.x.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %[[COUNTS]])
; CHECK-NEXT:    %[[INSIDE1:[^ ,]+]] = icmp ult i32 %[[TMP2]], %[[TMP3]]
; CHECK-NEXT:    br i1 %[[INSIDE1]], label %[[BB2:[^ ,]+]], label %[[BB3:[^ ,]+]]
; CHECK:       [[BB2]]:{{.*}}
; CHECK-NEXT:    store i32 %[[TMP1]], ptr addrspace(11) %[[NEXT]], align 4
; CHECK-NEXT:    br label %[[BB3]]
; CHECK:       [[BB3]]:{{.*}}
; CHECK-NEXT:    ret void
; CHECK-NEXT:  }
  %counts = call %words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %i = call i32 @llvm.spv.thread.id(i32 0)
  %count = call ptr addrspace(11) @llvm.spv.resource.getpointer(%words %counts, i32 %i)
  %old = atomicrmw add ptr addrspace(11) %count, i32 1 monotonic
  %next = getelementptr i32, ptr addrspace(11) %count, i32 4
  store i32 %old, ptr addrspace(11) %next
  ret void
}
