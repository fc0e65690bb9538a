; An unused resource stays in the binary only with `preserve-bindings`, samplers included.
; REQUIRES: vulkan
; RUN: %opt %s -passes='spirv-legalize<preserve-bindings>' | %llc -filetype=obj \
; RUN:   | spirv-needs vulkan1.3 | FileCheck %s --check-prefix=KEPT
; RUN: %llc %s -filetype=obj -o - | spirv-needs vulkan1.3 | FileCheck %s
; KEPT: bindings: [1.2=A 3.4=B]
; CHECK: capabilities: [Shader]
; CHECK: bindings: []
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x { float, i32 }], 12, 1)
%Sampler = type target("spirv.Sampler")
@a = private constant [2 x i8] c"A\00"
@b = private constant [2 x i8] c"B\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call %Buffer @llvm.spv.resource.handlefrombinding(i32 1, i32 2, i32 1, i32 0, ptr @a)
  call %Sampler @llvm.spv.resource.handlefrombinding(i32 3, i32 4, i32 8, i32 5, ptr @b)
  ret void
}
