s/dxil-pc-shadermodel6.6/spirv1.6-unknown-vulkan1.3/
s/"dx.RawBuffer", \(.*\), \([01]\), 0)$/"spirv.VulkanBuffer", [0 x \1], 12, \2)/
s/llvm\.dx\./llvm.spv./g
s/ptr \(%\|@llvm\)/ptr addrspace(11) \1/g
