; Each pass has a flag, as under the legacy pass manager, however the plugin is loaded.
; DEFINE: %{opt} = opt -load %dxil-plugin -S -mtriple=dxil-pc-shadermodel6.3-library %s
; RUN: %{opt} -dxil-op-lower | FileCheck %s
; RUN: %{opt} -load-pass-plugin %dxil-plugin -dxil-op-lower | FileCheck %s
; RUN: %opt -S -mtriple=dxil-pc-shadermodel6.3-library %s -dxil-op-lower | FileCheck %s
; RUN: %{opt} -load %spirv-plugin -scalarizer -dxil-op-lower | FileCheck %s

; A single pass needs no shader model and no stage.
; RUN: for triple in dxil dxilv1.8 dxil--shadermodel6.3-library dxil-pc-shadermodel6.3 dxilv1.8-unknown-shadermodel; do \
; RUN:   %{opt} -mtriple=$triple -dxil-op-lower | FileCheck %s || exit; \
; RUN: done
; RUN: not %{opt} -mtriple=dxil-pc-shadermodel5.1-compute -dxil-op-lower 2>&1 | FileCheck %s --check-prefix=TRIPLE
; TRIPLE: error: the target triple '{{.*}}' names no shader model

; CHECK-LABEL: define <2 x float> @f(
; CHECK-COUNT-2: call float @dx.op.unary.f32(i32 13,
; CHECK: ret <2 x float>
define <2 x float> @f(<2 x float> %x) {
  %sine = call <2 x float> @llvm.sin(<2 x float> %x)
  %sum = fadd <2 x float> %sine, %x
  ret <2 x float> %sum
}

; Stock passes run too, before and after, and alone.
; RUN: %{opt} -scalarizer -dxil-op-lower | FileCheck %s --check-prefix=SCALAR
; RUN: %{opt} -dxil-op-lower -scalarizer | FileCheck %s --check-prefix=SCALAR
; RUN: %{opt} -scalarizer | FileCheck %s --check-prefix=SCALAR
; RUN: %{opt} -load-pass-plugin %dxil-plugin -scalarizer | FileCheck %s --check-prefix=SCALAR
; SCALAR-COUNT-2: fadd float

; RUN: %{opt} -load %spirv-plugin -dce -scalarizer -dxil-op-lower -spirv-check-input -dce -print-pipeline-passes \
; RUN:   | FileCheck %s --check-prefix=ORDER
; ORDER: {{^}}legacy<dce;scalarizer>,dxil-op-lower,spirv-check-input,legacy<dce>,

; Neither list is dropped for the other.
; RUN: not %{opt} -passes=dce -dxil-op-lower 2>&1 | FileCheck %s --check-prefix=BOTH
; RUN: not %{opt} -dxil-op-lower -passes=dce 2>&1 | FileCheck %s --check-prefix=BOTH
; BOTH: The `opt -passname` syntax for the new pass manager is not supported

; A plugin that is loaded twice, even from two files, joins a pipeline once.
; RUN: cp %dxil-plugin %t.so
; RUN: %{opt} -load-pass-plugin %dxil-plugin -load-pass-plugin %dxil-plugin -load-pass-plugin %t.so \
; RUN:   -O1 -print-pipeline-passes | FileCheck %s --check-prefix=ONCE
; RUN: %{opt} -load %t.so -dxil-op-lower | FileCheck %s
; ONCE: dxil-lower-early<optimize>
; ONCE-NOT: dxil-lower-early
; ONCE: verify
