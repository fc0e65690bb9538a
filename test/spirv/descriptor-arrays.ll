; Arrays of each type of descriptor get exactly the capabilities, extensions and decorations that
; Vulkan demands for the way they are indexed. Descriptor indexing is an extension before 1.2.
; REQUIRES: vulkan
; RUN: split-file %s %t
; DEFINE: %{type} =
; DEFINE: %{needs} = needs() { printf "\n== $1 $2 "; cat %t/%{type} %t/$1 %t/main \
; DEFINE:   | %llc -mtriple=spirv$3-unknown-vulkan$2-compute -filetype=obj | spirv-needs vulkan$2 | xargs; }
; DEFINE: %{check} = %{needs}; { needs constant 1.1; needs dynamic 1.3 1.6; needs marked 1.2 1.5; \
; DEFINE:   needs marked 1.1; needs loop 1.3 1.6; needs unbounded 1.3 1.6; } | FileCheck %t/%{type}
; REDEFINE: %{type} = storage-buffer
; RUN: %{check}
; REDEFINE: %{type} = uniform-buffer
; RUN: %{check}
; REDEFINE: %{type} = uniform-texels
; RUN: %{check}
; REDEFINE: %{type} = storage-texels
; RUN: %{check}
; REDEFINE: %{type} = sampled-image
; RUN: %{check}
; REDEFINE: %{type} = storage-image
; RUN: %{check}

;--- storage-buffer
%H = type target("spirv.VulkanBuffer", [0 x i32], 12, 0)
define internal i32 @read(%H %h) {
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%H %h, i32 0)
  %x = load i32, ptr addrspace(11) %p
  ret i32 %x
}
; CHECK: == constant 1.1 capabilities: [Shader]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == dynamic 1.3 capabilities: [Shader StorageBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == marked 1.2 capabilities: [Shader ShaderNonUniform StorageBufferArrayDynamicIndexing StorageBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject]
; CHECK: == marked 1.1 capabilities: [Shader ShaderNonUniform StorageBufferArrayDynamicIndexing StorageBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [SPV_EXT_descriptor_indexing] non-uniform: [AccessChain CopyObject]
; CHECK: == loop 1.3 capabilities: [Shader ShaderNonUniform StorageBufferArrayDynamicIndexing StorageBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject]
; CHECK: == unbounded 1.3 capabilities: [RuntimeDescriptorArray Shader StorageBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []

;--- uniform-buffer
%H = type target("spirv.VulkanBuffer", <{ i32 }>, 2, 0)
define internal i32 @read(%H %h) {
  %p = call ptr addrspace(12) @llvm.spv.resource.getpointer(%H %h, i32 0)
  %x = load i32, ptr addrspace(12) %p
  ret i32 %x
}
; CHECK: == constant 1.1 capabilities: [Shader]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == dynamic 1.3 capabilities: [Shader UniformBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == marked 1.2 capabilities: [Shader ShaderNonUniform UniformBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject]
; CHECK: == marked 1.1 capabilities: [Shader ShaderNonUniform UniformBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [SPV_EXT_descriptor_indexing] non-uniform: [AccessChain CopyObject]
; CHECK: == loop 1.3 capabilities: [Shader ShaderNonUniform UniformBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject]
; CHECK: == unbounded 1.3 capabilities: [RuntimeDescriptorArray Shader UniformBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []

;--- uniform-texels
%H = type target("spirv.Image", i32, 5, 2, 0, 0, 1, 0)
define internal i32 @read(%H %h) {
  %x = call i32 @llvm.spv.resource.load.typedbuffer(%H %h, i32 0)
  ret i32 %x
}
; CHECK: == constant 1.1 capabilities: [SampledBuffer Shader]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == dynamic 1.3 capabilities: [SampledBuffer Shader UniformTexelBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == marked 1.2 capabilities: [SampledBuffer Shader ShaderNonUniform UniformTexelBufferArrayDynamicIndexing UniformTexelBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == marked 1.1 capabilities: [SampledBuffer Shader ShaderNonUniform UniformTexelBufferArrayDynamicIndexing UniformTexelBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [SPV_EXT_descriptor_indexing] non-uniform: [AccessChain CopyObject Load]
; CHECK: == loop 1.3 capabilities: [SampledBuffer Shader ShaderNonUniform UniformTexelBufferArrayDynamicIndexing UniformTexelBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == unbounded 1.3 capabilities: [RuntimeDescriptorArray SampledBuffer Shader UniformTexelBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []

;--- storage-texels
%H = type target("spirv.Image", i32, 5, 2, 0, 0, 2, 33)
define internal i32 @read(%H %h) {
  %x = call i32 @llvm.spv.resource.load.typedbuffer(%H %h, i32 0)
  ret i32 %x
}
; CHECK: == constant 1.1 capabilities: [ImageBuffer Shader]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == dynamic 1.3 capabilities: [ImageBuffer Shader StorageTexelBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == marked 1.2 capabilities: [ImageBuffer Shader ShaderNonUniform StorageTexelBufferArrayDynamicIndexing StorageTexelBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == marked 1.1 capabilities: [ImageBuffer Shader ShaderNonUniform StorageTexelBufferArrayDynamicIndexing StorageTexelBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [SPV_EXT_descriptor_indexing] non-uniform: [AccessChain CopyObject Load]
; CHECK: == loop 1.3 capabilities: [ImageBuffer Shader ShaderNonUniform StorageTexelBufferArrayDynamicIndexing StorageTexelBufferArrayNonUniformIndexing]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == unbounded 1.3 capabilities: [ImageBuffer RuntimeDescriptorArray Shader StorageTexelBufferArrayDynamicIndexing]
; CHECK-SAME: extensions: [] non-uniform: []

;--- sampled-image
%H = type target("spirv.Image", i32, 0, 2, 0, 0, 1, 0)
define internal i32 @read(%H %h) {
  %x = call i32 @llvm.spv.resource.load.typedbuffer(%H %h, i32 0)
  ret i32 %x
}
; CHECK: == constant 1.1 capabilities: [Sampled1D Shader]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == dynamic 1.3 capabilities: [Sampled1D SampledImageArrayDynamicIndexing Shader]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == marked 1.2 capabilities: [Sampled1D SampledImageArrayDynamicIndexing SampledImageArrayNonUniformIndexing Shader ShaderNonUniform]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == marked 1.1 capabilities: [Sampled1D SampledImageArrayDynamicIndexing SampledImageArrayNonUniformIndexing Shader ShaderNonUniform]
; CHECK-SAME: extensions: [SPV_EXT_descriptor_indexing] non-uniform: [AccessChain CopyObject Load]
; CHECK: == loop 1.3 capabilities: [Sampled1D SampledImageArrayDynamicIndexing SampledImageArrayNonUniformIndexing Shader ShaderNonUniform]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == unbounded 1.3 capabilities: [RuntimeDescriptorArray Sampled1D SampledImageArrayDynamicIndexing Shader]
; CHECK-SAME: extensions: [] non-uniform: []

;--- storage-image
%H = type target("spirv.Image", i32, 0, 2, 0, 0, 2, 0)
define internal i32 @read(%H %h) {
  %x = call i32 @llvm.spv.resource.load.typedbuffer(%H %h, i32 0)
  ret i32 %x
}
; CHECK: == constant 1.1 capabilities: [Image1D Shader StorageImageReadWithoutFormat]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == dynamic 1.3 capabilities: [Image1D Shader StorageImageArrayDynamicIndexing StorageImageReadWithoutFormat]
; CHECK-SAME: extensions: [] non-uniform: []
; CHECK: == marked 1.2 capabilities: [Image1D Shader ShaderNonUniform StorageImageArrayDynamicIndexing StorageImageArrayNonUniformIndexing StorageImageReadWithoutFormat]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == marked 1.1 capabilities: [Image1D Shader ShaderNonUniform StorageImageArrayDynamicIndexing StorageImageArrayNonUniformIndexing StorageImageReadWithoutFormat]
; CHECK-SAME: extensions: [SPV_EXT_descriptor_indexing] non-uniform: [AccessChain CopyObject Load]
; CHECK: == loop 1.3 capabilities: [Image1D Shader ShaderNonUniform StorageImageArrayDynamicIndexing StorageImageArrayNonUniformIndexing StorageImageReadWithoutFormat]
; CHECK-SAME: extensions: [] non-uniform: [AccessChain CopyObject Load]
; CHECK: == unbounded 1.3 capabilities: [Image1D RuntimeDescriptorArray Shader StorageImageArrayDynamicIndexing StorageImageReadWithoutFormat]
; CHECK-SAME: extensions: [] non-uniform: []

;--- constant
define internal %H @bind(i32 %group, i32 %thread) {
  %h = call %H @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 4, i32 2, ptr @name)
  ret %H %h
}

;--- dynamic
define internal %H @bind(i32 %group, i32 %thread) {
  %h = call %H @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 4, i32 %group, ptr @name)
  ret %H %h
}

;--- unbounded
define internal %H @bind(i32 %group, i32 %thread) {
  %h = call %H @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 -1, i32 %group, ptr @name)
  ret %H %h
}

;--- marked
define internal %H @bind(i32 %group, i32 %thread) {
  %marked = call i32 @llvm.spv.resource.nonuniformindex(i32 %thread)
  %h = call %H @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 4, i32 %marked, ptr @name)
  ret %H %h
}

;--- loop
define internal %H @bind(i32 %group, i32 %thread) {
entry:
  %marked = call i32 @llvm.spv.resource.nonuniformindex(i32 %thread)
  br label %loop
loop:
  %i = phi i32 [ %marked, %entry ], [ %next, %loop ]
  %next = add i32 %i, %group
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %end
end:
  %h = call %H @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 64, i32 %next, ptr @name)
  ret %H %h
}

;--- main
%Out = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
@name = private constant [6 x i8] c"Array\00"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %group = call i32 @llvm.spv.group.id(i32 0)
  %thread = call i32 @llvm.spv.thread.id(i32 0)
  %h = call %H @bind(i32 %group, i32 %thread)
  %x = call i32 @read(%H %h)
  %out = call %Out @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Out %out, i32 %thread)
  store i32 %x, ptr addrspace(11) %p
  ret void
}
