; What cannot be a container is refused before a byte is written, and an existing file stays.
; RUN: rm -rf %t && split-file %s %t && mkdir %t/out && echo before > %t/out/kept
; DEFINE: %{write} = not %opt -disable-output -passes='dxil-write<file=%t/out/kept>' -mtriple=dxil-pc-shadermodel6.6
; RUN: %{write}-library %t/pointer.ll 2>&1 | FileCheck %s --check-prefix=LIBRARY
; RUN: cat %t/empty.ll %t/validator.ll | %{write}-compute 2>&1 | FileCheck %t/validator.ll
; RUN: cat %t/empty.ll %t/cycle.ll | %{write}-compute 2>&1 | FileCheck %t/cycle.ll
; RUN: cat %t/empty.ll %t/constant.ll | %{write}-compute 2>&1 | FileCheck %t/constant.ll
; RUN: cat %t/empty.ll %t/type.ll | %{write}-compute 2>&1 | FileCheck %t/type.ll
; RUN: %{write}-compute %t/endless.ll 2>&1 | FileCheck %t/endless.ll
; RUN: echo before | diff - %t/out/kept && ls %t/out | count 1
;
; RUN: not %llc -mtriple=dxil-pc-shadermodel6.6-library -filetype=obj %t/pointer.ll -o %t/library.dxo 2>&1 | FileCheck %s --check-prefix=LIBRARY
; RUN: not test -s %t/library.dxo
; RUN: %llc -mtriple=dxil-pc-shadermodel6.6-library -filetype=asm %t/pointer.ll -o - | grep '"lib", i32 6, i32 6'
; LIBRARY: error: in function 'untyped': it passes a value of type ptr
;
; DEFINE: %{opt} = not %opt -disable-output -mtriple=dxil-pc-shadermodel6.6-compute %t/empty.ll
; RUN: %{opt} -passes=dxil-write 2>&1 | FileCheck %s --check-prefix=NAME
; RUN: %{opt} -passes='dxil-write<file=%t/missing/out>' 2>&1 | FileCheck %s --check-prefix=FOLDER
; NAME: error: 'dxil-write' needs a file, as in 'dxil-write<file=shader.dxo>'
; FOLDER: error: cannot write {{.*}}missing/out

;--- empty.ll
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" { ret void }
;--- pointer.ll
define void @untyped(ptr %p) { ret void }
;--- validator.ll
; CHECK: error: containers can be written for validator versions 1.6 to 1.8, not 1.9
!dx.valver = !{!0}
!0 = !{i32 1, i32 9}
;--- cycle.ll
; CHECK: error: the module's DXIL metadata is nested too deeply, or refers to itself
!dx.dxrPayloadAnnotations = !{!0}
!0 = distinct !{!0}
;--- constant.ll
; CHECK: error: DXIL has no such constant of type ptr
!dx.dxrPayloadAnnotations = !{!0}
!0 = !{ptr inttoptr (i32 1 to ptr)}
;--- type.ll
; CHECK: error: DXIL has no type fp128
!dx.dxrPayloadAnnotations = !{!0}
!0 = !{fp128 undef}
;--- endless.ll
; CHECK: error: {{.*}} this loop never ends
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  br label %loop
loop:
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  br label %loop
}
