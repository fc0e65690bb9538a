; What the lowering refuses. Each part's faults are reported together, and no module is printed.
; RUN: split-file %s %t
; DEFINE: %{opt} = not %opt -S -mtriple=dxil-pc-shadermodel6
; DEFINE: %{check} = FileCheck --implicit-check-not=error: --implicit-check-not=define
; RUN: %if llvm-22 %{ %{opt}.0-compute -passes=dxil-op-lower %t/operations.ll 2>&1 | %{check} %t/operations.ll %}
; RUN: %{opt}.0-compute -passes=dxil-op-lower %t/unknown.ll 2>&1 | FileCheck %t/unknown.ll --implicit-check-not=define
; RUN: %{opt}.0-vertex -passes=dxil-op-lower %t/stages.ll 2>&1 | %{check} %t/stages.ll
; RUN: %{opt}.2-compute -passes=dxil-op-lower %t/resources.ll 2>&1 | %{check} %t/resources.ll
; RUN: %{opt}.0-compute -passes=dxil-op-lower %t/untraced.ll 2>&1 | %{check} %t/untraced.ll
; RUN: %{opt}.0-compute -passes=dxil-op-lower %t/overlap.ll 2>&1 | %{check} %t/overlap.ll
; RUN: %{opt}.0-compute -passes=dxil-resource-access %t/access.ll 2>&1 | %{check} %t/access.ll
; RUN: %{opt}.5-compute -passes=dxil-translate-metadata %t/entries.ll 2>&1 | %{check} %t/entries.ll
; RUN: %{opt}.0-compute -passes=dxil-shader-flags %t/empty.ll 2>&1 | %{check} %s --check-prefix=EARLY
; RUN: for triple in x86_64 dxil dxilv1.0-pc-shadermodel5.1-compute dxilv1.0-pc-shadermodel6.10-compute \
; RUN:               dxil-pc-shadermodel6.6 dxil-pc-shadermodel6.6-miss; do \
; RUN:   not %opt -passes=dxil-lower -S -mtriple=$triple %t/empty.ll 2>&1 | %{check} %s --check-prefix=TRIPLE || exit; \
; RUN: done
; EARLY: error: the module has no !dx.entryPoints; run 'dxil-lower' first
; TRIPLE: error: the target triple '{{.*}}' names no shader model and stage from 6.0 to 6.9; use one like 'dxil-pc-shadermodel6.6-compute'

;--- operations.ll
define void @f(double %d, float %f, i32 %i, <2 x float> %v, <2 x double> %w) {
  ; CHECK: error: in function f: Cannot create Sin operation: Invalid overload type: 'llvm.sin' has no form for double in DXIL; convert the value to another type
  call double @llvm.sin(double %d)
  ; CHECK: error: {{.*}} 'llvm.dx.dot4add.i8packed' needs shader model 6.4, but the target is 6.0; raise it
  call i32 @llvm.dx.dot4add.i8packed(i32 %i, i32 %i, i32 %i)
  ; CHECK: error: {{.*}} 'llvm.dx.discard' needs a pixel shader, but this is a compute shader
  call void @llvm.dx.discard(i1 true)
  ; CHECK: error: {{.*}} needs a pixel shader, or a compute shader of shader model 6.6, but this is a compute shader
  call float @llvm.dx.ddx.fine(float %f)
  ; CHECK: error: {{.*}} Unsupported intrinsic llvm.readcyclecounter for DXIL lowering: 'llvm.readcyclecounter' has no DXIL operation for these operands; run 'dxil-lower', or if that is what ran, avoid it
  call i64 @llvm.readcyclecounter()
  ; CHECK: error: {{.*}} 'llvm.spv.thread.id' has no DXIL operation
  call i32 @llvm.spv.thread.id(i32 0)
  ; CHECK: error: {{.*}} 'llvm.dx.splitdouble' needs scalar operands; run 'dxil-lower'
  call { <2 x i32>, <2 x i32> } @llvm.dx.splitdouble(<2 x double> %w)
  ret void
}

;--- unknown.ll
declare void @llvm.dx.unheard.of()
declare i32 @llvm.dx.wave.readfirst(float)

define void @f(float %f) {
  ; CHECK-DAG: error: {{.*}} no version of LLVM that this tool knows has an intrinsic 'llvm.dx.unheard.of' with these operands
  call void @llvm.dx.unheard.of()
  ; CHECK-DAG: error: {{.*}} has an intrinsic 'llvm.dx.wave.readfirst' with these operands
  call i32 @llvm.dx.wave.readfirst(float %f)
  ret void
}

;--- stages.ll
declare float @llvm.dx.quad.across.x(float)

define void @f() {
  ; CHECK: error: {{.*}} 'llvm.dx.group.id' needs a compute, mesh or amplification shader, but this is a vertex shader
  call i32 @llvm.dx.group.id(i32 0)
  ; CHECK: error: {{.*}} needs a pixel or compute shader, but this is a vertex shader
  call float @llvm.dx.quad.across.x(float 0.0)
  ret void
}

;--- resources.ll
%In = type target("dx.RawBuffer", i32, 0, 0)
%Out = type target("dx.RawBuffer", i64, 1, 0)
%Typed = type target("dx.TypedBuffer", <2 x i32>, 1, 0, 0)
%Constants = type target("dx.CBuffer", { i32 })

define void @f(i1 %c, i8 %step) {
  %in = call %In @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call %Out @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %typed = call %Typed @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %constants = call %Constants @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; CHECK: error: {{.*}} resource t0, space0 is read-only
  call void @llvm.dx.resource.store.rawbuffer(%In %in, i32 0, i32 0, i32 1)
  ; CHECK: error: {{.*}} resource b0, space0 is a CBuffer, which 'llvm.dx.resource.updatecounter' cannot use
  call i32 @llvm.dx.resource.updatecounter(%Constants %constants, i8 1)
  ; CHECK: error: {{.*}}'%two': a counter's step must be the constant 1 or -1
  %two = call i32 @llvm.dx.resource.updatecounter(%Out %out, i8 2)
  ; CHECK: error: {{.*}}'%varies': a counter's step must be
  %varies = call i32 @llvm.dx.resource.updatecounter(%Out %out, i8 %step)
  ; CHECK: error: {{.*}} needs shader model 6.3 for 64-bit values, but the target is 6.2
  call void @llvm.dx.resource.store.rawbuffer(%Out %out, i32 0, i32 0, i64 1)
  ; CHECK: error: {{.*}} one DXIL operation cannot move a <5 x i32>; run 'dxil-lower'
  call { <5 x i32>, i1 } @llvm.dx.resource.load.rawbuffer(%In %in, i32 0, i32 0)
  ; CHECK: error: {{.*}} a cbuffer row must be 16 bytes of one scalar type
  call { i32, i32 } @llvm.dx.resource.load.cbufferrow.2(%Constants %constants, i32 0)
  ; CHECK: error: {{.*}} this uses a resource variable that is never given a resource
  call i32 @llvm.dx.resource.getdimensions.x(%In poison)
  ; CHECK: error: {{.*}} cannot tell which resource this uses; its handle must come straight from a binding, as it does after 'dxil-lower'
  %either = select i1 %c, %In %in, %In poison
  call i32 @llvm.dx.resource.getdimensions.x(%In %either)
  %p = call ptr @llvm.dx.resource.getpointer(%Out %out, i32 0)
  ; CHECK: error: {{.*}} this atomic operation needs shader model 6.6 for 64-bit values
  atomicrmw add ptr %p, i64 1 monotonic
  ; CHECK: error: {{.*}} DXIL has no such atomic operation; use a compare-exchange loop
  atomicrmw nand ptr %p, i32 1 monotonic
  ; CHECK: error: {{.*}} a typed resource takes atomics only if its element is one scalar
  %texel = call ptr @llvm.dx.resource.getpointer(%Typed %typed, i32 0)
  atomicrmw add ptr %texel, i32 1 monotonic
  ; CHECK: error: {{.*}} this use of resource t0, space0 has no DXIL operation as it stands; run 'dxil-lower'
  ; CHECK: error: {{.*}} this use of resource u0, space0 has no DXIL operation
  store i64 0, ptr %p
  ret void
}

;--- untraced.ll
%T = type target("dx.RawBuffer", i32, 0, 0)
@kept = internal global %T poison

; CHECK: error: in function 'f', at '%h': this binding or its handle passes through a parameter, a call or memory; 'dxil-lower' resolves that if the module defines every function involved
define i32 @f() {
  %h = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store %T %h, ptr @kept
  %again = load %T, ptr @kept
  %size = call i32 @llvm.dx.resource.getdimensions.x(%T %again)
  ret i32 %size
}

;--- overlap.ll
%T = type target("dx.RawBuffer", i32, 0, 0)

; Functions may each have their own resource at a register; one function may not have two.
; CHECK: error: in function 'both', at '%inner': an unnamed resource (t1) overlaps an unnamed resource (t0 to t3)
define void @outer() {
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 0, ptr null)
  ret void
}
define void @inner() {
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  ret void
}
define void @both() {
  %outer = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 0, ptr null)
  %inner = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  ret void
}

;--- access.ll
%Out = type target("dx.RawBuffer", [3 x i16], 1, 0)

define void @f() {
  ; CHECK: error: {{.*}} resource u0, space0 cannot be written in pieces of less than {{[24]}} aligned bytes, as its stride of 6 is no multiple of 4
  %out = call %Out @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Out %out, i32 0)
  store i8 1, ptr %p
  ; CHECK: error: {{.*}} a Sampler cannot be reached through 'getpointer'
  %sampler = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %q = call ptr @llvm.dx.resource.getpointer(target("dx.Sampler", 0) %sampler, i32 0)
  load i32, ptr %q
  ret void
}

;--- entries.ll
; CHECK: error: in function 'b': Non-library shader: One and only one entry expected
; CHECK: error: in function 'a': Shader model 6.6 or greater is required to specify the "hlsl.wavesize" function attribute
; CHECK: error: in function 'b': Shader stage 'ps' for entry 'b' different from specified target profile 'compute'
define void @a() "hlsl.shader"="compute" "hlsl.wavesize"="32,0,0" {
  ret void
}
define void @b() "hlsl.shader"="pixel" {
  ret void
}

;--- empty.ll
