; The flags of `llc` act on the plugin's steps, or are refused by name.
; DEFINE: %{llc} = %llc -mtriple=dxil-pc-shadermodel6.0-compute
; RUN: %{llc} %s -filetype=obj -o %t.whole

; RUN: %{llc} %s -stop-before=dxil-op-lower -o %t.before.ll
; RUN: FileCheck %s --check-prefix=BEFORE < %t.before.ll
; RUN: %{llc} %s -stop-after=dxil-translate-metadata -o - | diff - %t.before.ll
; RUN: %{llc} %s -stop-after=dxil-op-lower -o %t.after.ll
; RUN: FileCheck %s --check-prefix=AFTER < %t.after.ll
; BEFORE: call i32 @llvm.dx.thread.id(
; BEFORE: !dx.entryPoints
; AFTER: call i32 @dx.op.threadId.i32(
; AFTER: "hlsl.shader"

; The two halves make the whole.
; RUN: %{llc} %t.before.ll -start-before=dxil-op-lower -filetype=obj -o - | cmp - %t.whole
; RUN: %{llc} %t.after.ll -start-after=dxil-op-lower -filetype=obj -o - | cmp - %t.whole
; RUN: %{llc} %t.before.ll -start-before=dxil-op-lower -stop-after=dxil-clean-up -debug-pass=Structure -o %t.part 2>&1 \
; RUN:   | FileCheck %s --check-prefix=STEPS --match-full-lines
; STEPS: Pass Arguments: -dxil-op-lower -dxil-clean-up
; STEPS-NEXT: ModulePass Manager
; STEPS-NEXT: dxil-op-lower
; STEPS-NEXT: dxil-clean-up

; RUN: %{llc} %s -print-before=dxil-op-lower -print-after=dxil-op-lower -o %t.out 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=BEFORE,AFTER
; RUN: %{llc} %s -print-after-all -o %t.out 2>&1 | FileCheck %s --check-prefixes=BEFORE,AFTER
; RUN: %{llc} %s -verify-machineinstrs -filetype=obj -o - | cmp - %t.whole
; RUN: %{llc} %s -filetype=null -o - | count 0
; RUN: %llc -mtriple=spirv-unknown-vulkan1.3-compute %source/docs/kernels/spirv.ll -filetype=null -o - | count 0

; RUN: %llc -mtriple=spirv-unknown-vulkan1.3-compute %source/docs/kernels/spirv.ll -filetype=obj -o %t.spv
; RUN: %llc -mtriple=spirv-unknown-vulkan1.3-compute %source/docs/kernels/spirv.ll -stop-after=spirv-inline -o %t.inlined.ll
; RUN: grep 'define void @main' %t.inlined.ll
; RUN: %llc %t.inlined.ll -start-after=spirv-inline -filetype=obj -o - | cmp - %t.spv

; Only -O0 leaves repeated work.
; RUN: for level in 1 2 3; do %{llc} %s -O$level -filetype=obj -o - | cmp - %t.whole || exit; done
; RUN: %{llc} %s -start-after=dxil-legalize -o - | grep 'call i32 @dx.op.threadId' | count 1
; RUN: %{llc} %s -start-after=dxil-legalize -O0 -o - | grep 'call i32 @dx.op.threadId' | count 2

; RUN: for flag in stop-after=irtranslator stop-before=dxil-optimize start-after=unheard-of stop-after=dxil-prepare,1 \
; RUN:             print-after=instcombine print-before=dxil-guard print-after-isel; do \
; RUN:   { ! %{llc} %s -$flag -o - > %t.out 2> %t.error; } && count 0 < %t.out \
; RUN:   && FileCheck %s --check-prefix=IDLE -DFLAG=$flag < %t.error || exit; \
; RUN: done
; RUN: %if llvm-22 %{ not %{llc} %s -passes=dce -o - 2>&1 | FileCheck %s --check-prefix=IDLE -DFLAG=passes %}
; RUN: not %{llc} %s -start-after=dxil-prepare -stop-after=dxil-inline -o - 2>&1 \
; RUN:   | FileCheck %s --check-prefix=IDLE -DFLAG=start-after=dxil-prepare
; RUN: not %llc -mtriple=spirv-unknown-vulkan1.3-compute %source/docs/kernels/spirv.ll -print-after=unheard-of -o - 2>&1 \
; RUN:   | FileCheck %s --check-prefix=IDLE -DFLAG=print-after=unheard-of
; IDLE: error: -[[FLAG]] matches nothing that {{DXIL|SPIRV}}Passes runs here; -debug-pass=Structure lists the steps

%Out = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call %Out @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %index = call i32 @llvm.dx.thread.id(i32 0)
  %again = call i32 @llvm.dx.thread.id(i32 0)
  call void @llvm.dx.resource.store.rawbuffer(%Out %out, i32 %index, i32 0, i32 %again)
  ret void
}
