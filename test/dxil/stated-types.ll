; A struct that only an attachment names is still printed, so the text can be read again.
; RUN: %opt -passes=dxil-lower -S %s | %llc -o - | %llc -o - | FileCheck %s
; CHECK: %struct.Unused = type { float }
target triple = "dxil-pc-shadermodel6.7-library"

%struct.Unused = type { float }

define void @ignores(ptr %unused) !shader.pointees !0 {
  ret void
}

!0 = !{%struct.Unused poison}
