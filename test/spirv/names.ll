; Any bytes may be in a name. In SPIR-V it is UTF-8, and the listing assembles to the same strings.
; REQUIRES: vulkan
; RUN: %llc %s -o %t.spvasm && FileCheck %s < %t.spvasm
; RUN: %llc %s -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: spirv-dis --raw-id %t.spv | FileCheck %s
; RUN: spirv-as %t.spvasm -o - | spirv-dis --raw-id | FileCheck %s
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%T = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)

; CHECK:      OpEntryPoint GLCompute %{{[0-9]+}} "entry\"
; CHECK-NEXT: {{^}}?" %
; Of the bytes after 'z', the first three spell a surrogate, and the next two a '/' at needless length.
; CHECK-DAG: "a\"b\\cé€z??????"
; CHECK-DAG: "shared?"
@name = private constant [18 x i8] c"a\22b\5Cc\C3\A9\E2\82\ACz\ED\A0\80\C0\AF\E2\00"
@"shared\FE" = addrspace(3) global i32 undef

define void @"entry\22\0A\80"() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %T @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%T %h, i32 0)
  %old = atomicrmw add ptr addrspace(3) @"shared\FE", i32 1 monotonic
  store i32 %old, ptr addrspace(11) %p
  ret void
}
