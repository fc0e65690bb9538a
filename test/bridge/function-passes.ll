; The passes that are function passes upstream stand among other function passes.
; DEFINE: %{opt} = %opt -S -mtriple=dxil-pc-shadermodel6.3-library %s
; RUN: %{opt} -passes='function(scalarizer),dxil-legalize,function(instnamer)' -o %t.apart
; RUN: FileCheck %s < %t.apart
; RUN: %{opt} -passes='function(scalarizer,dxil-legalize,instnamer)' | diff - %t.apart
; RUN: %{opt} -passes='scalarizer,dxil-legalize,instnamer' | diff - %t.apart
; RUN: %{opt} -passes='cgscc(function(scalarizer,dxil-legalize,instnamer))' | diff - %t.apart
; RUN: %{opt} -passes='scalarizer,dxil-forward-handle-accesses,dxil-resource-access,dxil-legalize' | FileCheck %s

; Each pass meets each function once, and no analysis outlives our pass.
; RUN: %{opt} -passes='function(require<domtree>,dxil-legalize,require<domtree>)' -debug-pass-manager 2>&1 \
; RUN:   | grep -E 'Running (pass: dxil|analysis: DominatorTree)' | FileCheck %s --check-prefix=ORDER --implicit-check-not=Running
; ORDER: Running analysis: DominatorTreeAnalysis on first
; ORDER: Running analysis: DominatorTreeAnalysis on second
; ORDER: Running pass: dxil-legalize
; ORDER: Running analysis: DominatorTreeAnalysis on first
; ORDER: Running analysis: DominatorTreeAnalysis on second

; RUN: %{opt} -passes='function(dce,dxil-legalize,dxil-resource-access,sroa)' -print-pipeline-passes \
; RUN:   | FileCheck %s --check-prefix=PIPELINE
; PIPELINE: function(dce,dxil-legalize,dxil-resource-access,sroa<

; RUN: not %{opt} -passes='function(dxil-inline)' 2>&1 | FileCheck %s --check-prefix=MODULE
; MODULE: unknown function pass 'dxil-inline'

; CHECK-LABEL: @first(
; CHECK-COUNT-2: fsub float -0.0
define <2 x float> @first(<2 x float> %x) {
  %y = fneg <2 x float> %x
  ret <2 x float> %y
}

; The stock scalarizer knows the target's intrinsics, and which of their operands stay whole.
; CHECK-LABEL: @second(
; CHECK-COUNT-2: call float @llvm.{{.*}}dx.wave.readlane{{.*}}(float %x.i{{[01]}}, i32 %lane)
; CHECK-COUNT-2: fsub float -0.0
; CHECK-COUNT-2: call i1 @llvm.{{.*}}dx.isinf{{.}}f32(float
; REQUIRES: llvm-22
define <2 x i1> @second(<2 x float> %x, i32 %lane) {
  %read = call <2 x float> @llvm.dx.wave.readlane(<2 x float> %x, i32 %lane)
  %y = fneg <2 x float> %read
  %z = call <2 x i1> @llvm.dx.isinf(<2 x float> %y)
  ret <2 x i1> %z
}
