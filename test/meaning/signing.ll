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
