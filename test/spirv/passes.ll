; Each pass of the SPIR-V plugin runs alone and does its own job.
; RUN: split-file %s %t
; DEFINE: %{pass} =
; DEFINE: %{check} = cat %t/start %t/%{pass} | %opt -S -passes=spirv-%{pass} | FileCheck %t/%{pass}
; REDEFINE: %{pass} = repair-clang
; RUN: %{check}
; REDEFINE: %{pass} = library-calls
; RUN: %{check}
; REDEFINE: %{pass} = legalize-cbuffers
; RUN: %{check}
; REDEFINE: %{pass} = finalize-linkage
; RUN: %{check}
; REDEFINE: %{pass} = inline
; RUN: %{check}
; REDEFINE: %{pass} = split-aggregates
; RUN: %{check}
; REDEFINE: %{pass} = legalize-counters
; RUN: %{check}
; REDEFINE: %{pass} = trace-handles
; RUN: %{check}
; REDEFINE: %{pass} = move-members
; RUN: %{check}
; REDEFINE: %{pass} = hlsl-layout
; RUN: %{check}
; REDEFINE: %{pass} = texel-accesses
; RUN: %{check}
; REDEFINE: %{pass} = fold-strides
; RUN: %{check}
; REDEFINE: %{pass} = assign-bindings
; RUN: %{check}
; REDEFINE: %{pass} = legalize-early
; RUN: %{check}
; REDEFINE: %{pass} = drop-hints
; RUN: %{check}
; REDEFINE: %{pass} = trace-pointers
; RUN: %{check}
; REDEFINE: %{pass} = mem-intrinsics
; RUN: %{check}
; REDEFINE: %{pass} = legalize-buffers
; RUN: %{check}
; REDEFINE: %{pass} = legalize-resource-arrays
; RUN: %{check}
; REDEFINE: %{pass} = flatten-arrays
; RUN: %{check}
; REDEFINE: %{pass} = expand-intrinsics
; RUN: %{check}
; REDEFINE: %{pass} = legalize-vectors
; RUN: %{check}
; REDEFINE: %{pass} = legalize-scalars
; RUN: %{check}
; REDEFINE: %{pass} = legalize-flow
; RUN: %{check}
; REDEFINE: %{pass} = structurize
; RUN: %{check}
; REDEFINE: %{pass} = verify-legal
; RUN: %{check}

;--- start
target triple = "spirv1.6-unknown-vulkan1.3-compute"
%RW = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
@name = private constant [4 x i8] c"Buf\00"

;--- repair-clang
; CHECK: define
; CHECK-NOT: call void @llvm.lifetime
; CHECK: fmul <4 x float> %a, %a
define <4 x float> @f(<4 x float> %a) {
  %v = alloca i32
  call void @llvm.lifetime.start(ptr %v)
  %r = call <4 x float> @llvm.matrix.multiply(<4 x float> %a, <4 x float> %a, i32 2, i32 2, i32 2)
  ret <4 x float> %r
}
!llvm.ident = !{!0}
!0 = !{!"clang version 22.1.0"}

;--- library-calls
; CHECK: @g = addrspace(3) global i32 undef
; CHECK: %r = atomicrmw umax ptr addrspacecast (ptr addrspace(3) @g to ptr), i32 7 monotonic
@g = internal global i32 0, section "groupshared"
declare i32 @_ZN4hlsl4__op11atomic_umaxERjj(ptr, i32)
define i32 @f() {
  %r = call i32 @_ZN4hlsl4__op11atomic_umaxERjj(ptr @g, i32 7)
  ret i32 %r
}

;--- legalize-cbuffers
; CHECK-NOT: @b =
; CHECK: [[B:%.*]] = call {{.*}}getpointer{{.*}}, i32 1)
; CHECK: [[LANE:%.*]] = getelementptr i8, ptr addrspace(12) [[B]], i64 8
; CHECK: phi ptr addrspace(12) [ [[LANE]], %entry ]
; CHECK-NOT: hlsl.cbs
%CB = type target("spirv.VulkanBuffer", <{ <4 x i32>, <4 x i32> }>, 2, 0)
@cb = global %CB poison
@a = external addrspace(12) global <4 x i32>
@b = external addrspace(12) global <4 x i32>
define i32 @f() {
entry:
  %h = call %CB @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  store %CB %h, ptr @cb
  br label %next
next:
  %p = phi ptr addrspace(12) [ getelementptr (i8, ptr addrspace(12) @b, i64 8), %entry ]
  %r = load i32, ptr addrspace(12) %p
  ret i32 %r
}
!hlsl.cbs = !{!0}
!0 = !{ptr @cb, ptr addrspace(12) @a, ptr addrspace(12) @b}

;--- finalize-linkage
; CHECK-NOT: @unused
; CHECK: define internal void @used
; CHECK: define void @main
define void @unused() {
  ret void
}
define void @used() {
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @used()
  ret void
}

;--- inline
; CHECK-NOT: @g
; CHECK: define i32 @f
; CHECK-NEXT: ret i32 %x
define internal void @g(ptr %p, i32 %x) noinline optnone {
  store i32 %x, ptr %p
  ret void
}
define i32 @f(i32 %x) {
  %v = alloca i32
  call void @g(ptr %v, i32 %x)
  %r = load i32, ptr %v
  ret i32 %r
}

; The token of a loop that is gone would follow another in its block, which is invalid.
; CHECK: define void @no_loop
; CHECK-NEXT: [[TOKEN:%.*]] = call token @llvm.experimental.convergence.entry
; CHECK-NEXT: call void @together() [ "convergencectrl"(token [[TOKEN]]) ]
declare void @together() convergent
define internal void @once() convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  br label %body
body:
  %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  call void @together() [ "convergencectrl"(token %loop) ]
  ret void
}
define void @no_loop() convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  call void @once() [ "convergencectrl"(token %entry) ]
  ret void
}

;--- split-aggregates
; CHECK: [[AT:%.*]] = getelementptr {{.*}}i8, ptr %p, i32 4
; CHECK: [[SECOND:%.*]] = load float, ptr [[AT]]
; CHECK-NEXT: ret float [[SECOND]]
define float @f(ptr %p) {
  %both = load { i16, float }, ptr %p
  %r = extractvalue { i16, float } %both, 1
  ret float %r
}

;--- legalize-counters
; CHECK: handlefrombinding{{.*}}(i32 0, i32 9, i32 1, i32 0, ptr
; CHECK: [[OLD:%.*]] = atomicrmw add {{.*}}, i32 -1
; CHECK: add i32 [[OLD]], -1
%Counter = type target("spirv.VulkanBuffer", i32, 12, 1)
define i32 @f() {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %c = call %Counter @llvm.spv.resource.counterhandlefrombinding(%RW %h, i32 0, i32 9)
  %r = call i32 @llvm.spv.resource.updatecounter(%Counter %c, i8 -1)
  ret i32 %r
}

;--- trace-handles
; CHECK: select i1 %c, i32 0, i32 1
; CHECK: switch
; CHECK-DAG: [[A:%[0-9]+]] = call {{.*}}(i32 0, i32 0, i32 1, i32 0, ptr @name)
; CHECK-DAG: getdimensions{{.*}} [[A]])
; CHECK-DAG: [[B:%[0-9]+]] = call {{.*}}(i32 0, i32 1, i32 1, i32 0, ptr @name)
; CHECK-DAG: getdimensions{{.*}} [[B]])
define i32 @f(i1 %c) {
  %a = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %b = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @name)
  %h = select i1 %c, %RW %a, %RW %b
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %h)
  ret i32 %r
}

;--- move-members
; CHECK: getelementptr {{.*}}i8, {{.*}}, i32 12
%Rows = type target("spirv.VulkanBuffer", [0 x { i32, <4 x i32> }], 12, 1)
define i32 @f() {
  %h = call %Rows @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Rows %h, i32 0)
  %q = getelementptr { i32, <4 x i32> }, ptr addrspace(11) %p, i32 0, i32 1, i32 2
  %r = load i32, ptr addrspace(11) %q
  ret i32 %r
}

;--- hlsl-layout
; CHECK-NOT: @g
; CHECK: getelementptr {{.*}}i8, {{.*}}, i32 12
%Rows = type target("spirv.VulkanBuffer", [0 x { i32, <4 x i32> }], 12, 1)
define internal i32 @g() {
  %h = call %Rows @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Rows %h, i32 0)
  %q = getelementptr { i32, <4 x i32> }, ptr addrspace(11) %p, i32 0, i32 1, i32 2
  %r = load i32, ptr addrspace(11) %q
  ret i32 %r
}
define i32 @f() {
  %r = call i32 @g()
  ret i32 %r
}

;--- texel-accesses
; CHECK: getpointer
; CHECK-NOT: load
; CHECK: store <2 x i32> <i32 8, i32 7>, ptr addrspace(11) %p
; CHECK-NEXT: %r = load i32
%Pairs = type target("spirv.Image", i32, 5, 2, 0, 0, 2, 35)
define i32 @f() {
  %h = call %Pairs @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Pairs %h, i32 0)
  %y = getelementptr i32, ptr addrspace(11) %p, i32 1
  store i32 7, ptr addrspace(11) %y
  store i32 8, ptr addrspace(11) %p
  %r = load i32, ptr addrspace(11) %y
  ret i32 %r
}

;--- fold-strides
; CHECK: ret i32 4
declare i32 @"llvm.spv.resource.getstride$"(%RW)
define i32 @f() {
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %r = call i32 @"llvm.spv.resource.getstride$"(%RW %h)
  ret i32 %r
}

;--- assign-bindings
; CHECK: define
; CHECK-NEXT: handlefrombinding{{.*}}(i32 0, i32 1, i32 1, i32 0, ptr @name)
define i32 @f() {
  %unused = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %h = call %RW @llvm.spv.resource.handlefromimplicitbinding(i32 5, i32 0, i32 1, i32 0, ptr @name)
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %h)
  ret i32 %r
}

;--- legalize-early
; CHECK: define
; CHECK-NEXT: handlefrombinding{{.*}}(i32 0, i32 1, i32 1, i32 0, ptr @name)
define i32 @f() {
  %unused = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %h = call %RW @llvm.spv.resource.handlefromimplicitbinding(i32 5, i32 0, i32 1, i32 0, ptr @name)
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %h)
  ret i32 %r
}

;--- drop-hints
; CHECK: define
; CHECK-NEXT: ret i1 %c
define i1 @f(i1 %c) {
  call void @llvm.assume(i1 %c)
  %frozen = freeze i1 %c
  %r = call i1 @llvm.expect(i1 %frozen, i1 true)
  ret i1 %r
}

;--- trace-pointers
; CHECK: select i1 %c, i32 0, i32 1
; CHECK: switch
; CHECK-DAG: store i32 1, ptr %a
; CHECK-DAG: store i32 1, ptr %b
define void @f(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  %p = select i1 %c, ptr %a, ptr %b
  store i32 1, ptr %p
  ret void
}

;--- mem-intrinsics
; CHECK: store <2 x i32> splat (i32 16843009), ptr %p
; CHECK: [[DONE:%.*]] = phi i32
; CHECK: store i32 0
; CHECK: br i1
define void @f(ptr %p) {
  call void @llvm.memset(ptr %p, i8 1, i32 8, i1 false)
  call void @llvm.memset(ptr %p, i8 0, i32 4000, i1 false)
  ret void
}

;--- legalize-buffers
; CHECK: getpointer{{.*}}(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %{{.*}}, i32 6)
; CHECK-NEXT: load i32
%Rows = type target("spirv.VulkanBuffer", [0 x { i32, <4 x i32> }], 12, 1)
define i32 @f() {
  %h = call %Rows @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Rows %h, i32 0)
  %q = getelementptr { i32, <4 x i32> }, ptr addrspace(11) %p, i32 0, i32 1, i32 2
  %r = load i32, ptr addrspace(11) %q
  ret i32 %r
}

;--- legalize-resource-arrays
; CHECK: next:
; CHECK-NEXT: [[INDEX:%.*]] = call i32 @llvm.spv.resource.nonuniformindex(i32 %sum)
; CHECK-NEXT: handlefrombinding{{.*}}, i32 4, i32 [[INDEX]], ptr
define i32 @f(i32 %i) {
  %marked = call i32 @llvm.spv.resource.nonuniformindex(i32 %i)
  %sum = add i32 %marked, 1
  %h = call %RW @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %sum, ptr @name)
  br label %next
next:
  %r = call i32 @llvm.spv.resource.getdimensions.x(%RW %h)
  ret i32 %r
}

;--- flatten-arrays
; CHECK: @g = internal addrspace(10) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
; CHECK: [[SCALED:%.*]] = mul i32 %i, 2
; CHECK: [[INDEX:%.*]] = call i32 @llvm.umin.i32(i32 [[SCALED]], i32 3)
; CHECK: getelementptr {{.*}}[4 x i32], ptr addrspace(10) @g, i32 0, i32 [[INDEX]]
@g = internal constant [2 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4]]
define i32 @f(i32 %i) {
  %p = getelementptr [2 x i32], ptr @g, i32 %i
  %r = load i32, ptr %p
  ret i32 %r
}

;--- expand-intrinsics
; CHECK: [[BELOW:%.*]] = icmp ult i32 %x, 7
; CHECK: [[REST:%.*]] = sub i32 %x, 7
; CHECK: select i1 [[BELOW]], i32 0, i32 [[REST]]
define i32 @f(i32 %x) {
  %r = call i32 @llvm.usub.sat(i32 %x, i32 7)
  ret i32 %r
}

;--- legalize-vectors
; CHECK-NOT: <5 x i32>
; CHECK: mul i32 %x, %x
; CHECK-NOT: <5 x i32>
define i32 @f(i32 %x) {
  %v = insertelement <5 x i32> poison, i32 %x, i32 4
  %w = mul <5 x i32> %v, %v
  %r = extractelement <5 x i32> %w, i32 4
  ret i32 %r
}

;--- legalize-scalars
; CHECK: [[LOW:%.*]] = and i32 %x, 255
; CHECK-NEXT: [[QUOTIENT:%.*]] = sdiv i32 %x, [[LOW]]
; CHECK-NEXT: [[WHOLE:%.*]] = mul i32 [[QUOTIENT]], [[LOW]]
; CHECK-NEXT: sub i32 %x, [[WHOLE]]
define i32 @f(i32 %x) {
  %byte = trunc i32 %x to i8
  %low = zext i8 %byte to i32
  %r = srem i32 %x, %low
  ret i32 %r
}

;--- legalize-flow
; CHECK-NOT: unreachable
; CHECK: irr.guard:
define void @f(i1 %c, i1 %d) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br i1 %d, label %a, label %end
end:
  unreachable
}

;--- structurize
; CHECK-NOT: switch
; CHECK: phi i32
; CHECK: ret i32
; CHECK-NOT: ret
define i32 @f(i32 %x) {
  switch i32 %x, label %a [ i32 1, label %b ]
a:
  ret i32 5
b:
  ret i32 6
}

;--- verify-legal
; CHECK: %r = add i32 %x, 1
define i32 @f(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}
