; Libraries as containers. The validator builds RDAT itself and compares bytes, so it judges each field.
; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{llc} = %llc -filetype=obj -mtriple=dxil-pc-shadermodel6
; RUN: for minor in 3 5 6 8; do %{llc}.$minor-library mixed.ll -o mixed-$minor.dxo || exit; done
; RUN: for minor in 6 7; do for part in mixed newer; do \
; RUN:   printf '!dx.valver = !{!{i32 1, i32 %%d}}\n' $minor | sed 's/!{!\(.*\)}/!{!99}\n!99 = !\1/' | cat $part.ll - \
; RUN:     | %{llc}.$minor-library -o $part-for-$minor.dxo || exit; done; done
; RUN: %{llc}.8-library newer.ll -o newer.dxo && %{llc}.8-library newest.ll -o newest.dxo
; RUN: %{llc}.3-library constructed.ll -o constructed.dxo
; RUN: sed 's/; WORK//' constructed.ll | %{llc}.3-library -o working.dxo
; RUN: %if dxc %{ dxc -dumpbin working.dxo | grep '@llvm.global_ctors = appending' %}
; RUN: %{llc}.3-library /dev/null -o empty.dxo
; RUN: %if dxv %{ for file in *.dxo; do dxv $file || exit; done %}
;
; RUN: obj2yaml mixed-6.dxo | FileCheck %s --check-prefix=PARTS --implicit-check-not=Name:
; PARTS: Name: SFI0
; PARTS: Name: RDAT
; PARTS: Name: HASH
; PARTS: Name: DXIL
; PARTS: ShaderKind: 6
;
; RUN: %if dxc %{ dxc -dumpbin mixed-3.dxo | FileCheck %s --check-prefixes=CODE,OLD %}
; RUN: %if dxc %{ dxc -dumpbin mixed-6.dxo | FileCheck %s --check-prefixes=CODE,NEW %}
; CODE: @Out = external constant
; CODE-LABEL: define <2 x float> @scale(
; CODE: [[INDEX:%.*]] = getelementptr {{.*}} @Tables, i32 0, i32 %1, !dx.nonuniform
; CODE-NEXT: [[SYMBOL:%.*]] = load {{.*}} [[INDEX]]
; OLD-NEXT: @"dx.op.createHandleForLib.RWBuffer<float2>"(i32 160, %"RWBuffer<float2>" [[SYMBOL]])
; NEW-NEXT: @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle [[SYMBOL]])
; NEW-NEXT: @dx.op.annotateHandle
;
; DXC's linker makes a shader of two of them.
; RUN: %if dxc %{ for minor in 3 6; do %{llc}.$minor-library outside.ll -o outside.lib && \
; RUN:   dxc -link -T cs_6_$minor -E main "mixed-$minor.dxo;outside.lib" -Fc linked.ll && \
; RUN:   FileCheck %s --check-prefix=LINKED < linked.ll || exit; done %}
; LINKED: Out {{.*}} u3,space1
; LINKED: define void @main()
; LINKED: mul i32 {{.*}}, 77
; LINKED: @dx.op.rawBufferStore.i32
;
; RUN: not %{llc}.6-library refused.ll -o refused.out 2>&1 | FileCheck refused.ll --implicit-check-not=error:
; RUN: not %{llc}.2-library outside.ll -o refused.out 2>&1 | FileCheck %s --check-prefix=MODEL
; RUN: not test -s refused.out
; MODEL: error: a library needs shader model 6.3

;--- mixed.ll
%Words = type target("dx.RawBuffer", i32, 1, 0)
%Pairs = type target("dx.TypedBuffer", <2 x float>, 1, 0, 0)
%Floats = type target("dx.TypedBuffer", float, 0, 0, 0)
%Constants = type target("dx.CBuffer", <{ float }>)
@out = private constant [4 x i8] c"Out\00"
@tables = private constant [7 x i8] c"Tables\00"
@shared = internal addrspace(3) global [4 x i32] undef
declare i32 @outside(i32)
declare <2 x double> @wide(<2 x double>)

define <2 x float> @scale(<2 x float> %v, i32 %i) {
  %n = call i32 @llvm.dx.resource.nonuniformindex(i32 %i)
  %h = call %Pairs @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 4, i32 %n, ptr @tables)
  %p = call ptr @llvm.dx.resource.getpointer(%Pairs %h, i32 0)
  %w = load <2 x float>, ptr %p
  %r = fmul <2 x float> %v, %w
  ret <2 x float> %r
}
define float @"\01?unbounded@@YAMXZ"() {
  %h = call %Floats @llvm.dx.resource.handlefrombinding(i32 2, i32 1, i32 -1, i32 7, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Floats %h, i32 0)
  %c = call %Constants @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %q = call ptr addrspace(2) @llvm.dx.resource.getpointer(%Constants %c, i32 0)
  %a = load float, ptr %p
  %b = load float, ptr addrspace(2) %q
  %sum = fadd float %a, %b
  %r = call float @llvm.dx.ddx.fine(float %sum)
  ret float %r
}
define <2 x double> @passes_on(<2 x double> %v) {
  %r = call <2 x double> @wide(<2 x double> <double 1.0, double 2.0>)
  ret <2 x double> %r
}
define half @narrow(half %x, i1 %c) {
  %any = call i1 @llvm.dx.wave.any(i1 %c)
  %r = select i1 %any, half %x, half 1.0
  ret half %r
}
define i32 @from_group(i32 %i) {
  %p = getelementptr [4 x i32], ptr addrspace(3) @shared, i32 0, i32 %i
  %r = load i32, ptr addrspace(3) %p
  ret i32 %r
}
define void @waits() {
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %i = call i32 @llvm.dx.flattened.thread.id.in.group()
  %v = call i32 @outside(i32 %i)
  %s = getelementptr [4 x i32], ptr addrspace(3) @shared, i32 0, i32 %i
  store i32 %v, ptr addrspace(3) %s
  %h = call %Words @llvm.dx.resource.handlefrombinding(i32 1, i32 3, i32 1, i32 0, ptr @out)
  %p = call ptr @llvm.dx.resource.getpointer(%Words %h, i32 %i)
  store i32 %v, ptr %p
  ret void
}

;--- outside.ll
define i32 @outside(i32 %x) {
  %r = mul i32 %x, 77
  ret i32 %r
}

;--- constructed.ll
%Words = type target("dx.RawBuffer", i32, 1, 0)
@buffer = internal global %Words poison
@listed = internal global [2 x i32] zeroinitializer
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @bind, ptr null }]
define internal void @bind() {
  %h = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store %Words %h, ptr @buffer
  ; WORK call void @clear()
  ret void
}
define void @clear() {
  %h = load %Words, ptr @buffer
  %p = call ptr @llvm.dx.resource.getpointer(%Words %h, i32 0)
  store i32 0, ptr %p
  ret void
}

;--- newer.ll
%Longs = type target("dx.TypedBuffer", i64, 1, 0, 0)
%Counted = type target("dx.RawBuffer", i32, 1, 0)
define void @atomic(i64 %x) {
  %h = call %Longs @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Longs %h, i32 0)
  atomicrmw add ptr %p, i64 %x monotonic
  ret void
}
define void @atomic_in_array(i64 %x, i32 %i) {
  %h = call %Longs @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 9, i32 %i, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Longs %h, i32 0)
  atomicrmw add ptr %p, i64 %x monotonic
  ret void
}
define void @first() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" "hlsl.wavesize"="32,0,0" "fp32-denorm-mode"="ftz" {
  %h = call %Counted @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 1, i32 0, ptr null)
  call i32 @llvm.dx.resource.updatecounter(%Counted %h, i8 1)
  ret void
}
define void @second() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "fp32-denorm-mode"="preserve" "hlsl.precise"="true" {
  ret void
}

;--- newest.ll
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" "hlsl.wavesize"="8,64,16" {
  ret void
}
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!{!"RootUAV", i32 0, i32 0, i32 0, i32 0}}, i32 2}

;--- refused.ll
; CHECK: error: in function 'by_address': it passes a value of type ptr, but in a container
define void @by_address(ptr %p) {
  store i32 1, ptr %p
  ret void
}
; CHECK: error: in function 'thread'{{.*}} 'dx.op.threadId.i32' needs a compute, mesh or amplification shader, and cannot be used in a function that a library exports
define i32 @thread() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  ret i32 %id
}
; CHECK: error: in function 'byte': it passes a value of type i8
define void @byte(i8 %x) {
  ret void
}
