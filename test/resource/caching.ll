; The printers and the lowering share one run of the analysis, until a pass changes the module.
; RUN: %opt -debug-pass-manager -disable-output %s 2>&1 \
; RUN:   -passes='require<dxil-resource>,print<dxil-resource>,print<dxil-resource-json>,invalidate<dxil-resource>,print<dxil-resource-table>,dxil-op-lower,print<dxil-resource-json>' \
; RUN:   | FileCheck %s --implicit-check-not='Running analysis: dxil-resource'

; CHECK: Running analysis: dxil-resource
; CHECK: Running pass: print<dxil-resource>
; CHECK: "kind": "RawBuffer"
; CHECK: Invalidating analysis: dxil-resource
; CHECK: Running analysis: dxil-resource
; CHECK: Running pass: dxil-op-lower
; CHECK: Invalidating analysis: dxil-resource
; CHECK: Running analysis: dxil-resource
; CHECK-NOT: "kind"

target triple = "dxil-pc-shadermodel6.0-compute"

define void @f() {
  call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ret void
}
