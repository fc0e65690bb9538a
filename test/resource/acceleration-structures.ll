; An acceleration structure is a read-only resource with no contents.
; RUN: %opt %s -passes='print<dxil-resource>,print<dxil-resource-table>' -disable-output 2>&1 | FileCheck %s
; CHECK:      Class: SRV
; CHECK-NEXT: Kind: RTAccelerationStructure
; CHECK-EMPTY:
; CHECK:      ; Scenes {{ *}}texture {{ *}}i32 {{ *}}ras {{ *}}T0 {{ *}}t4,space2 {{ *}}3

; RUN: sed 's/;SIZE//' %s | not %opt -passes=dxil-op-lower -disable-output 2>&1 | FileCheck %s --check-prefix=SIZE
; SIZE: resource 'Scenes' is a RTAccelerationStructure, which {{.*}} cannot use
target triple = "dxil-pc-shadermodel6.6-compute"

@name = private constant [7 x i8] c"Scenes\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %scene = call target("dx.RTAccelerationStructure") @llvm.dx.resource.handlefrombinding(i32 2, i32 4, i32 3, i32 1, ptr @name)
  ;SIZE call i32 @llvm.dx.resource.getdimensions.x(target("dx.RTAccelerationStructure") %scene)
  ret void
}
