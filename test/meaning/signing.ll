; What Microsoft's validator would refuse, or Direct3D leaves undefined, is not signed.
; RUN: ir-errors %s %llc
target triple = "dxil-pc-shadermodel6.6-vertex"

; ERROR: it must write all of its output 'SV_Position'
define void @main() "hlsl.shader"="vertex" {
  ret void
}
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output SV_Position 0 1 4 f32"}

; ERROR: is given a constant that is negative or infinite
define void @main() "hlsl.shader"="vertex" {
  %x = call float @dx.op.unary.f32(i32 23, float 0x7FF0000000000000)
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}
declare float @dx.op.unary.f32(i32, float)
declare void @"llvm.dx.stage.store$f32"(i32, i32, float)
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output VALUE 0 1 1 f32"}

; ERROR: a barrier's mode must have a fence
define void @main() "hlsl.shader"="vertex" {
  call void @dx.op.barrier(i32 80, i32 0)
  ret void
}
declare void @dx.op.barrier(i32, i32)

; ERROR: a function has no address space in DXIL
define void @main() addrspace(2) "hlsl.shader"="vertex" {
  ret void
}

; ERROR: has more than 64 characters
define void @main() "hlsl.shader"="vertex" {
  ret void
}
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.input ABCDEFGHIJKLMABCDEFGHIJKLMABCDEFGHIJKLMABCDEFGHIJKLMABCDEFGHIJKLM 0 1 1 f32"}

; ERROR: only a compute shader has a wave size
define void @main() "hlsl.shader"="vertex" "hlsl.wavesize"="32,0,0" {
  ret void
}

; ERROR: names a row that the element lacks
define void @main() "hlsl.shader"="vertex" {
  call void @llvm.dx.store.output.f32(i32 0, i32 0, i32 2, i8 0, i32 poison, float 1.0)
  ret void
}
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output VALUE 0 2 2 f32"}

; ERROR: must name a column of the element
define void @main() "hlsl.shader"="vertex" {
  call void @llvm.dx.store.output.f32(i32 0, i32 0, i32 1, i8 2, i32 poison, float 1.0)
  ret void
}
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output VALUE 0 2 2 f32"}

; ERROR: takes the status of a load or a sample
define void @main() "hlsl.shader"="vertex" {
  %mapped = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 5)
  %x = uitofp i1 %mapped to float
  call void @"llvm.dx.stage.store$f32"(i32 0, i32 0, float %x)
  ret void
}
declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32)
declare void @"llvm.dx.stage.store$f32"(i32, i32, float)
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output VALUE 0 1 1 f32"}

; ERROR: is a cube, which cannot be written
%Texture = type target("dx.Texture", float, 1, 0, 0, 5)
define void @main() "hlsl.shader"="vertex" {
  %h = call %Texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sizes = call <2 x i32> @"llvm.dx.resource.getdimensions.xy$t"(%Texture %h)
  call void @"llvm.dx.stage.store$i"(i32 0, i32 0, <2 x i32> %sizes)
  ret void
}
declare <2 x i32> @"llvm.dx.resource.getdimensions.xy$t"(%Texture)
declare void @"llvm.dx.stage.store$i"(i32, i32, <2 x i32>)
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output VALUE 0 1 2 u32"}

; ERROR: is writable and multisampled, which needs shader model 6.7
%Texture = type target("dx.MSTexture", float, 1, 4, 0, 3)
define void @main() "hlsl.shader"="vertex" {
  %h = call %Texture @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %sizes = call <3 x i32> @"llvm.dx.resource.getdimensions.ms.xy$t"(%Texture %h)
  call void @"llvm.dx.stage.store$i"(i32 0, i32 0, <3 x i32> %sizes)
  ret void
}
declare <3 x i32> @"llvm.dx.resource.getdimensions.ms.xy$t"(%Texture)
declare void @"llvm.dx.stage.store$i"(i32, i32, <3 x i32>)
!llvm.linker.options = !{!0}
!0 = !{!"hlsl.output VALUE 0 1 3 u32"}
