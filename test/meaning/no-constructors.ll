; An optimizer leaves an empty list, with which the validator refuses a container.
; RUN: %llc %s -o - | FileCheck %s --implicit-check-not=global_ctors
; CHECK: define void @main
target triple = "dxil-pc-shadermodel6.6-compute"
@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}
