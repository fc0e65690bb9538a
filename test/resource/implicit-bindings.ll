; In order of declaration, each implicit binding takes the first free run of its class and space. An
; unbounded one takes the open end, $Globals comes first, and an unused resource displaces nothing.
; RUN: %opt -passes='print<dxil-resource-table>' -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes='dxil-resource-implicit-binding,print<dxil-resource-table>' -S %s -o %t.ll 2>&1 | FileCheck %s
; RUN: absent 'call.*implicit' %t.ll

target triple = "dxil-pc-shadermodel6.6-compute"
%SRV = type target("dx.TypedBuffer", float, 0, 0, 0)
%UAV = type target("dx.TypedBuffer", float, 1, 0, 0)
%CB = type target("dx.CBuffer", { i32, i32, i32, i32 })
@globals = constant [8 x i8] c"$Globals"
@unused = constant [6 x i8] c"unused"

define void @f() {
  %t1 = call %SRV @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %t4 = call %SRV @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr null)
  %open = call %SRV @llvm.dx.resource.handlefromimplicitbinding(i32 4, i32 0, i32 -1, i32 0, ptr null)
  %two = call %SRV @llvm.dx.resource.handlefromimplicitbinding(i32 2, i32 0, i32 2, i32 0, ptr null)
  %three = call %SRV @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 0, i32 3, i32 0, ptr null)
  %one = call %SRV @llvm.dx.resource.handlefromimplicitbinding(i32 5, i32 0, i32 1, i32 0, ptr null)
  %apart = call %SRV @llvm.dx.resource.handlefromimplicitbinding(i32 6, i32 3, i32 1, i32 0, ptr null)
  %unused = call %UAV @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @unused)
  %uav = call %UAV @llvm.dx.resource.handlefromimplicitbinding(i32 7, i32 0, i32 2, i32 0, ptr null)
  %cb = call %CB @llvm.dx.resource.handlefromimplicitbinding(i32 8, i32 0, i32 1, i32 0, ptr null)
  %globals = call %CB @llvm.dx.resource.handlefromimplicitbinding(i32 9, i32 0, i32 1, i32 0, ptr @globals)
  call i32 @llvm.dx.resource.getdimensions.x(%SRV %t1)
  call i32 @llvm.dx.resource.getdimensions.x(%SRV %t4)
  call i32 @llvm.dx.resource.getdimensions.x(%SRV %open)
  call i32 @llvm.dx.resource.getdimensions.x(%SRV %two)
  call i32 @llvm.dx.resource.getdimensions.x(%SRV %three)
  call i32 @llvm.dx.resource.getdimensions.x(%SRV %one)
  call i32 @llvm.dx.resource.getdimensions.x(%SRV %apart)
  call i32 @llvm.dx.resource.getdimensions.x(%UAV %uav)
  call { i32, i32, i32, i32 } @llvm.dx.resource.load.cbufferrow.4(%CB %cb, i32 0)
  call { i32, i32, i32, i32 } @llvm.dx.resource.load.cbufferrow.4(%CB %globals, i32 0)
  ret void
}

; CHECK:      ; $Globals cbuffer NA NA CB0 cb0 1
; CHECK-NEXT: CB1 cb1 1
; CHECK-NEXT: T0 t0 1
; CHECK-NEXT: T1 t1 1
; CHECK-NEXT: T2 t2 2
; CHECK-NEXT: T3 t4 1
; CHECK-NEXT: T4 t5 3
; CHECK-NEXT: T5 t8 unbounded
; CHECK-NEXT: T6 t0,space3 1
; CHECK-NEXT: U0 u0 2
; CHECK-NEXT: ; unused UAV f32 buf U1 u2 1
