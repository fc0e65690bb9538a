; The parts of a container, field by field, for each validator version. The numbers are those of
; DxilContainer.h and DxilPipelineStateValidation.h.
; RUN: for minor in 6 7 8; do \
; RUN:   sed "s/^!0 = .*/!0 = !{i32 1, i32 $minor}/" %s | %llc -filetype=obj -o %t.$minor.dxo || exit; \
; RUN: done
; RUN: dxil-container parts %t.6.dxo | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: dxil-container parts %t.7.dxo | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: dxil-container parts %t.8.dxo | FileCheck %s --check-prefixes=CHECK,NEW
; RUN: %if dxv %{ dxil-container sign %t.6.dxo %t.7.dxo %t.8.dxo %}

; CHECK:      parts SFI0 ISG1 OSG1 PSV0 HASH DXIL
; More than 8 UAVs, wave operations, 64-bit integers, and atomics on them in a typed resource.
; CHECK-NEXT: SFI0 0x[[#%x, 0x8 + 0x4000 + 0x8000 + 0x400000]]
; CHECK-NEXT: ISG1 elements=0 offset=8
; CHECK-NEXT: OSG1 elements=0 offset=8
; OLD-NEXT:   PSV0 info size=48 stage-info={{0+}} lanes=(16, 16)
; NEW-NEXT:   PSV0 info size=52 stage-info={{0+}} lanes=(16, 16)
; CHECK-NEXT: PSV0 stage=5 signatures={{0+}} threads=(2, 3, 4)
; CHECK-NEXT: PSV0 type=2 space=1 registers=2-2 kind=13 flags=0
; CHECK-NEXT: PSV0 type=3 space=0 registers=0-0 kind=10 flags=0
; CHECK-NEXT: PSV0 type=4 space=0 registers=1-3 kind=11 flags=0
; CHECK-NEXT: PSV0 type=5 space=0 registers=4-4 kind=12 flags=0
; CHECK-NEXT: PSV0 type=6 space=0 registers=0-0 kind=10 flags=1
; CHECK-NEXT: PSV0 type=7 space=0 registers=1-1 kind=11 flags=0
; CHECK-NEXT: PSV0 type=8 space=0 registers=2-2 kind=12 flags=0
; CHECK-NEXT: PSV0 type=9 space=7 registers=3-4294967295 kind=12 flags=0
; OLD-NEXT:   PSV0 strings=b'\x00\x00\x00\x00' entry=None rest=00000000{{$}}
; NEW-NEXT:   PSV0 strings=b'\x00kernel\x00' entry=b'kernel' rest=00000000{{$}}
; CHECK-NEXT: DXIL stage=5 model=6.6 version=1.6 magic=4243c0de

target triple = "dxil-pc-shadermodel6.6-compute"
%Row = type target("dx.CBuffer", { i32 })
%Typed = type target("dx.TypedBuffer", float, 0, 0, 0)
%Bytes = type target("dx.RawBuffer", i8, 0, 0)
%Items = type target("dx.RawBuffer", i32, 0, 0)
%RWTyped = type target("dx.TypedBuffer", i64, 1, 0, 0)
%RWBytes = type target("dx.RawBuffer", i8, 1, 0)
%RWItems = type target("dx.RawBuffer", i32, 1, 0)

define void @kernel() "hlsl.shader"="compute" "hlsl.numthreads"="2,3,4" "hlsl.wavesize"="16,0,0" {
  %b2 = call %Row @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 1, i32 0, ptr null)
  %t0 = call %Typed @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t1 = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 3, i32 2, ptr null)
  %t4 = call %Items @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr null)
  %u0 = call %RWTyped @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u1 = call %RWBytes @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %u2 = call %RWItems @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %u3 = call %RWItems @llvm.dx.resource.handlefrombinding(i32 7, i32 3, i32 -1, i32 0, ptr null)
  %row = call { i32, i32, i32, i32 } @llvm.dx.resource.load.cbufferrow.4(%Row %b2, i32 0)
  %a = extractvalue { i32, i32, i32, i32 } %row, 0
  %b = call i32 @llvm.dx.resource.getdimensions.x(%Typed %t0)
  %c = call i32 @llvm.dx.resource.getdimensions.x(%Bytes %t1)
  %d = call i32 @llvm.dx.resource.getdimensions.x(%Items %t4)
  %lane = call i32 @llvm.dx.wave.getlaneindex()
  %p = call ptr @llvm.dx.resource.getpointer(%RWTyped %u0, i32 %lane)
  atomicrmw add ptr %p, i64 1 monotonic
  call void @llvm.dx.resource.store.rawbuffer(%RWBytes %u1, i32 %a, i32 poison, i32 %b)
  call void @llvm.dx.resource.store.rawbuffer(%RWItems %u2, i32 %c, i32 0, i32 %d)
  call i32 @llvm.dx.resource.updatecounter(%RWItems %u3, i8 1)
  ret void
}

!dx.valver = !{!0}
!0 = !{i32 1, i32 8}
