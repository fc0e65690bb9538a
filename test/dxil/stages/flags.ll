; The flags that come from a signature belong to its entry point, before lowering and after it.
; RUN: %opt -disable-output -passes=print-dx-shader-flags %s 2>&1 | FileCheck %s
; RUN: %opt -disable-output -passes=dxil-lower,print-dx-shader-flags %s 2>&1 | FileCheck %s
; RUN: %llc -filetype=obj %s -o %t %if dxv %{ && dxv %t %}

; Each entry point of a library is held to its own stage.
; RUN: sed 's/^;WAITS//' %s | not %llc -o %t.bad 2>&1 | FileCheck %s --check-prefix=BARRIER
; BARRIER: error: in function 'layered': {{.*}}needs a compute, mesh or amplification shader
target triple = "dxil-pc-shadermodel6.5-library"

; CHECK: Shader Flags Value: 0x01200200

; CHECK: Function layered : 0x00200200
define void @layered() "hlsl.shader"="vertex" !shader.inputs !{!0} !shader.outputs !{!1} {
  %view = call i32 @llvm.dx.stage.load$i(i32 0, i32 0)
;WAITS call void @llvm.dx.group.memory.barrier.with.group.sync()
  call void @llvm.dx.stage.store$i(i32 0, i32 0, i32 %view)
  ret void
}

; Any device lets a geometry shader choose the layer, and a pixel shader read it.
; CHECK: Function chooses : 0x00000000
define void @chooses() #0 !shader.outputs !{!1} {
  call void @llvm.dx.stage.store$i(i32 0, i32 0, i32 1)
  call void @llvm.dx.stream.emit(i32 0)
  ret void
}

; CHECK: Function coarse : 0x01000000
define void @coarse() "hlsl.shader"="pixel" !shader.inputs !{!1, !2} {
  ret void
}

declare i32 @llvm.dx.stage.load$i(i32, i32)
declare void @llvm.dx.stage.store$i(i32, i32, i32)
declare void @llvm.dx.stream.emit(i32)

attributes #0 = { "hlsl.shader"="geometry" "hlsl.inputprimitive"="point" "hlsl.outputtopology"="point" "hlsl.maxvertexcount"="1" }

!0 = !{!"SV_ViewID", i32 0, i32 1, i32 1, !"u32"}
!1 = !{!"SV_RenderTargetArrayIndex", i32 0, i32 1, i32 1, !"u32"}
!2 = !{!"SV_ShadingRate", i32 0, i32 1, i32 1, !"u32"}
