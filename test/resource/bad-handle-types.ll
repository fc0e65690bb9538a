; Each malformed handle type is one error, all are reported together, and nothing else is printed.
; RUN: split-file %s %t
; RUN: not %opt -passes='print<dxil-resource>' -disable-output %t/dx.ll 2>&1 | FileCheck %t/dx.ll --implicit-check-not=Binding
; RUN: not %opt -passes=dxil-op-lower -disable-output %t/dx.ll 2>&1 | FileCheck %t/dx.ll
; RUN: not %opt -passes='print<dxil-resource>' -disable-output %t/vulkan.ll 2>&1 | FileCheck %t/vulkan.ll

;--- dx.ll
target triple = "dxil-pc-shadermodel6.6-compute"
%Opaque = type opaque
%B = type { i32, i32, i32, i32, i32, i32 }
%C = type { %B, %B, %B, %B, %B, %B }
%D = type { %C, %C, %C, %C, %C, %C }
%E = type { %D, %D, %D, %D, %D, %D }
%F = type { %E, %E, %E, %E, %E, %E }
%G = type { %F, %F, %F, %F, %F, %F }
%H = type { %G, %G, %G, %G, %G, %G }
%Huge = type { %H, %H, %H, %H, %H, %H }

define void @f() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it is not a known handle type
  call target("dx.Mystery") @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it is not a known handle type
  call i32 @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it has the wrong number of parameters
  call target("dx.TypedBuffer") @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it has the wrong number of parameters
  call target("dx.RawBuffer", i8, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: a texel must be one to four integers or floats of 16, 32 or 64 bits
  call target("dx.TypedBuffer", i8, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: a texel must be
  call target("dx.TypedBuffer", <5 x float>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: a texel must be
  call target("dx.TypedBuffer", { float }, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: its last parameter is not the kind of a single-sampled texture
  call target("dx.Texture", float, 0, 0, 0, 99) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: its last parameter must be 3 or 8
  call target("dx.MSTexture", float, 0, 4, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it takes a feedback type of 0 or 1, then a kind of 17 or 18
  call target("dx.FeedbackTexture", 2, 17) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: the sampler type must be 0, 1 or 2
  call target("dx.Sampler", 3) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: its element has no size
  call target("dx.RawBuffer", %Opaque, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: its contents have no size
  call target("dx.CBuffer", %Opaque) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it holds something but numbers
  call target("dx.RawBuffer", { ptr }, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it holds something but numbers
  call target("dx.RawBuffer", <vscale x 2 x i32>, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: a Layout type takes a struct, its size, and an offset for each member
  call target("dx.CBuffer", target("dx.Layout", { i32, i32 }, 8, 0)) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: its contents are nested too deeply or have too many members
  call target("dx.CBuffer", %Huge) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it belongs to the other target
  call target("spirv.Sampler") @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}

;--- vulkan.ll
define void @f() {
  ; CHECK: error: in function 'f': cannot bind {{.*}}: the storage class must be 2 (Uniform) or 12 (StorageBuffer)
  call target("spirv.VulkanBuffer", i32, 7, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: Vulkan has no image of this shape
  call target("spirv.Image", float, 2, 0, 1, 0, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: its Sampled parameter must be 1 or 2
  call target("spirv.Image", float, 1, 0, 0, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': cannot bind {{.*}}: it needs a scalar sampled type and a known image format
  call target("spirv.Image", float, 1, 0, 0, 0, 1, 99) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
