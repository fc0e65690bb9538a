; The passes of both plugins behave as LLVM's own do under its options.
; RUN: split-file %s %t
; DEFINE: %{spirv} = %opt -mtriple=spirv-unknown-vulkan1.3-compute %t/shader.ll
; DEFINE: %{dxil} = %opt -mtriple=dxil-unknown-shadermodel6.2-compute %t/shader.ll

; A step can be printed from inside its pipeline, and `optnone` does not stop it.
; RUN: %{spirv} -passes=spirv-legalize -print-after=spirv-inline -disable-output 2>&1 \
; RUN:   | FileCheck %s -check-prefix=AFTER -DPASS=spirv-inline
; RUN: %{dxil} -passes=dxil-lower -print-after=dxil-inline -disable-output 2>&1 \
; RUN:   | FileCheck %s -check-prefix=AFTER -DPASS=dxil-inline
; RUN: %llc -mtriple=spirv-unknown-vulkan1.3-compute %t/shader.ll -print-after=spirv-inline -o %t/out 2>&1 \
; RUN:   | FileCheck %s -check-prefix=AFTER -DPASS=spirv-inline
; AFTER: IR Dump After [[PASS]] on [module]
; AFTER-NOT: {{alloca|@helper|IR Dump}}
; AFTER: define void @main
; AFTER-NOT: {{alloca|@helper|IR Dump}}

; The printed pipeline parses again, and an alias prints as the plain name.
; RUN: %{spirv} -disable-output -disable-verify -print-pipeline-passes > %t/pipeline \
; RUN:   -passes='sp-spirv-legalize<preserve-bindings>,spirv-hlsl-layout<rule=gl>,sp-dxil-op-lower,sp-print<dxil-resource>'
; RUN: FileCheck %s -check-prefix=PIPELINE < %t/pipeline
; RUN: %{spirv} -disable-output -disable-verify -print-pipeline-passes -passes="$(cat %t/pipeline)" \
; RUN:   | diff - %t/pipeline
; PIPELINE: spirv-legalize<preserve-bindings>,spirv-hlsl-layout<rule=gl>,dxil-op-lower,print<dxil-resource>

; RUN: %{spirv} -passes=spirv-legalize -time-passes -disable-output 2>&1 | FileCheck %s -check-prefix=TIME -DP=spirv
; RUN: %{dxil} -passes=dxil-lower -time-passes -disable-output 2>&1 | FileCheck %s -check-prefix=TIME -DP=dxil
; TIME-DAG: %) [[P]]-inline{{$}}
; TIME-DAG: %) [[P]]-finalize-linkage{{$}}

; RUN: %{spirv} -passes=spirv-legalize -debug-pass-manager -disable-output 2>&1 | FileCheck %s -check-prefix=EACH -DP=spirv
; RUN: %{dxil} -passes=dxil-lower -debug-pass-manager -disable-output 2>&1 | FileCheck %s -check-prefix=EACH -DP=dxil
; EACH: Running pass: [[P]]-inline
; EACH-NEXT: Verifying module

; RUN: not %{spirv} -S -passes='spirv-legalize<fast>' 2>&1 | FileCheck %s -check-prefix=PARAMETER
; PARAMETER: error: unknown parameter 'fast' of pass 'spirv-legalize'; it takes '{{.*}}preserve-bindings
; RUN: not %{dxil} -S -passes='dxil-op-lower<fast>' 2>&1 | FileCheck %s -check-prefix=NONE
; NONE: error: unknown parameter 'fast' of pass 'dxil-op-lower'; it takes none
; RUN: not %{dxil} -S -passes=dxil-lowerx 2>&1 | FileCheck %s -check-prefix=NAME
; NAME: unknown pass name 'dxil-lowerx'

;--- shader.ll
define internal i32 @helper() noinline optnone {
  %v = alloca i32
  store i32 1, ptr %v
  %x = load i32, ptr %v
  ret i32 %x
}
define void @main() noinline optnone "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call i32 @helper()
  ret void
}
