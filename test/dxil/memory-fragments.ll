; The passes on memory, each alone on a module without an entry point, write LLVM's own text.
; RUN: split-file %s %t
; DEFINE: %{opt} = %opt -S -mtriple=dxil-pc-shadermodel6.3-library
; RUN: %{opt} -passes=dxil-data-scalarization %t/arrays.ll | FileCheck %t/arrays.ll
; RUN: %{opt} -passes=dxil-data-scalarization,dxil-flatten-arrays %t/arrays.ll | FileCheck %t/arrays.ll --check-prefix=FLAT
; RUN: %{opt} -passes=dxil-data-scalarization %t/lanes.ll | FileCheck %t/lanes.ll
; RUN: %{opt} -passes=dxil-mem-intrinsics %t/copies.ll | FileCheck %t/copies.ll
; RUN: %{opt} -passes=dxil-cbuffer-access %t/unbound.ll | FileCheck %t/unbound.ll --implicit-check-not=hlsl.cbs
; RUN: %opt -S -mtriple=dxil -passes=dxil-resource-access %t/access.ll | FileCheck %t/access.ll --implicit-check-not='call {{.*}}getpointer'
; RUN: not %{opt} -passes=dxil-resource-access %t/either.ll 2>&1 | FileCheck %t/either.ll
; RUN: %{opt} -passes=dxil-forward-handle-accesses %t/forward.ll | FileCheck %t/forward.ll
; RUN: not %{opt} -passes=dxil-forward-handle-accesses %t/early.ll 2>&1 | FileCheck %t/early.ll
; RUN: %opt -S -mtriple=dxil-pc-shadermodel6.3-compute -passes=dxil-finalize-linkage %t/linkage.ll | FileCheck %t/linkage.ll --implicit-check-not=define

;--- arrays.ll
; CHECK: @tile.scalarized = hidden addrspace(3) global [2 x [4 x i32]] zeroinitializer, align 16
; CHECK: @one.scalarized = external addrspace(3) global [2 x float]
; CHECK: @table.scalarized = internal constant [2 x [2 x i16]] {{.}}[2 x i16] [i16 1, i16 2], [2 x i16] [i16 3, i16 4]]
; FLAT: @tile.scalarized.1dim = hidden addrspace(3) global [8 x i32] zeroinitializer, align 16
; FLAT: @one.scalarized = external addrspace(3) global [2 x float]
; FLAT: @table.scalarized.1dim = internal constant [4 x i16] [i16 1, i16 2, i16 3, i16 4]
@tile = hidden addrspace(3) global [2 x <4 x i32>] zeroinitializer, align 16
@one = external addrspace(3) global <2 x float>
@table = internal constant [2 x <2 x i16>] [<2 x i16> <i16 1, i16 2>, <2 x i16> <i16 3, i16 4>]

; CHECK: %local.scalarize = alloca [3 x [2 x float]], align 8
; CHECK-NEXT: %row = getelementptr inbounds [2 x [4 x i32]], ptr addrspace(3) @tile.scalarized, i32 0, i32 %i
; CHECK: %odd = getelementptr i8, ptr %local.scalarize, i32 %i
; CHECK: load i16, ptr getelementptr ([2 x [2 x i16]], ptr @table.scalarized, i32 0, i32 1, i32 1)
; FLAT: %local.scalarize.1dim = alloca [6 x float], align 8
; FLAT-NEXT: [[LANE:%.*]] = mul i32 %k, 1
; FLAT-NEXT: [[FIRST:%.*]] = add i32 0, [[LANE]]
; FLAT-NEXT: [[ROW:%.*]] = mul i32 %i, 4
; FLAT-NEXT: [[SUM:%.*]] = add i32 [[FIRST]], [[ROW]]
; FLAT-NEXT: %lane = getelementptr [8 x i32], ptr addrspace(3) @tile.scalarized.1dim, i32 0, i32 [[SUM]]
; FLAT-NEXT: store i32 1, ptr addrspace(3) %lane
; FLAT-NEXT: %odd = getelementptr i8, ptr %local.scalarize.1dim, i32 %i
; FLAT: [[BYTES:%.*]] = mul i32 %k, 1
; FLAT-NEXT: lshr i32 [[BYTES]], 2
; FLAT: load i16, ptr getelementptr ([4 x i16], ptr @table.scalarized.1dim, i32 0, i32 3)
define i16 @f(i32 %i, i32 %k) {
  %local = alloca [3 x <2 x float>], align 8
  %row = getelementptr inbounds <4 x i32>, ptr addrspace(3) @tile, i32 %i
  %lane = getelementptr i32, ptr addrspace(3) %row, i32 %k
  store i32 1, ptr addrspace(3) %lane
  %odd = getelementptr i8, ptr %local, i32 %i
  store i8 1, ptr %odd
  %even = getelementptr i8, ptr %local, i32 %k
  store float 1.0, ptr %even
  %r = load i16, ptr getelementptr ([2 x <2 x i16>], ptr @table, i32 0, i32 1, i32 1)
  ret i16 %r
}

;--- lanes.ll
; An insertion must not change the copy that later extractions read.
; CHECK: [[CHANGED:%.*]] = alloca [2 x float]
; CHECK: [[COPY:%.*]] = alloca [2 x float]
; CHECK: [[FIRST:%.*]] = getelementptr inbounds [2 x float], ptr [[COPY]], i32 0, i32 %i
; CHECK-NEXT: %a = load float, ptr [[FIRST]]
; CHECK: [[PLACE:%.*]] = getelementptr inbounds [2 x float], ptr [[CHANGED]], i32 0, i32 %k
; CHECK-NEXT: store float %a, ptr [[PLACE]]
; CHECK: %w = insertelement <2 x float> {{.*}}, i32 1
; CHECK-NEXT: [[SECOND:%.*]] = getelementptr inbounds [2 x float], ptr [[COPY]], i32 0, i32 %k
; CHECK-NEXT: %b = load float, ptr [[SECOND]]
; CHECK-NEXT: %r = insertelement <2 x float> %w, float %b, i32 0
define <2 x float> @f(<2 x float> %v, i32 %i, i32 %k) {
  %a = extractelement <2 x float> %v, i32 %i
  %w = insertelement <2 x float> %v, float %a, i32 %k
  %b = extractelement <2 x float> %v, i32 %k
  %r = insertelement <2 x float> %w, float %b, i32 0
  ret <2 x float> %r
}

;--- copies.ll
; CHECK: [[FROM:%.*]] = getelementptr inbounds i8, ptr %from, i32 0
; CHECK-NEXT: [[HALF:%.*]] = load half, ptr [[FROM]], align 2
; CHECK-NEXT: [[TO:%.*]] = getelementptr inbounds i8, ptr %second, i32 0
; CHECK-NEXT: store half [[HALF]], ptr [[TO]], align 2
; CHECK-NEXT: getelementptr inbounds i8, ptr %from, i32 2
; CHECK-NEXT: load float
; The padding is copied too, since the source has none.
; CHECK: load <2 x i32>, ptr %from
define void @f() {
  %to = alloca { [2 x half], float }
  %padded = alloca { i8, i32 }
  %from = alloca [2 x i32]
  %second = getelementptr i8, ptr %to, i32 2
  call void @llvm.memcpy(ptr %second, ptr %from, i32 6, i1 false)
  call void @llvm.memcpy(ptr %padded, ptr %from, i32 8, i1 false)
  ret void
}

;--- unbound.ll
%Offsets = type target("dx.CBuffer", target("dx.Layout", <{ i32, [2 x <3 x float>] }>, 44, 0, 16))
@plain = global target("dx.CBuffer", <{ float, float }>) poison
@x = external addrspace(2) global float
@y = external addrspace(2) global float
@listed = global %Offsets poison
@rows = external addrspace(2) global [2 x <3 x float>]

; CHECK: [[PLAIN:%.*]] = load target({{.*}}), ptr @plain
; CHECK-NEXT: [[Y:%.*]] = call ptr addrspace(2) @llvm.dx.resource.getpointer{{.*}} [[PLAIN]], i32 4)
; CHECK-NEXT: %a = load float, ptr addrspace(2) [[Y]]
; CHECK-NEXT: [[LISTED:%.*]] = load target({{.*}}), ptr @listed
; CHECK-NEXT: [[ROW:%.*]] = call {{.*}} @llvm.dx.resource.load.cbufferrow.4{{.*}} [[LISTED]], i32 2)
; CHECK-NEXT: %b = extractvalue {{.*}} [[ROW]], 1
; CHECK: cbufferrow.4{{.*}}, i32 1)
; CHECK: store <3 x float>
; CHECK: cbufferrow.4{{.*}}, i32 2)
; CHECK: store <3 x float>
; Offset 16 fits no vector unless three lanes count as four.
; CHECK: cbufferrow.4{{.*}}, i32 2)
; CHECK: %c = insertelement
define void @f() {
  %copy = alloca [2 x <3 x float>]
  %a = load float, ptr addrspace(2) @y
  %b = load float, ptr addrspace(2) getelementptr ([2 x <3 x float>], ptr addrspace(2) @rows, i32 0, i32 1, i32 1)
  call void @llvm.memcpy(ptr %copy, ptr addrspace(2) @rows, i32 24, i1 false)
  %c = load <3 x float>, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @rows, i32 16)
  store <3 x float> %c, ptr %copy
  ret void
}
!hlsl.cbs = !{!0, !1, !2}
!0 = !{ptr @plain, ptr addrspace(2) @x, ptr addrspace(2) @y}
!1 = !{ptr @listed, null, ptr addrspace(2) @rows}
!2 = !{ptr @plain, null, null}

;--- access.ll
%Seven = type target("dx.RawBuffer", <7 x float>, 1, 0)
%Texels = type target("dx.TypedBuffer", <2 x double>, 1, 0, 0)

; CHECK-LABEL: @wide(
; CHECK: [[LOW:%.*]] = extractvalue { <4 x float>, i1 }
; CHECK: [[HIGH:%.*]] = extractvalue { <3 x float>, i1 }
; CHECK-NEXT: [[WIDER:%.*]] = shufflevector <3 x float> [[HIGH]], <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
; CHECK-NEXT: %r = shufflevector <4 x float> [[LOW]], <4 x float> [[WIDER]], <7 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>
; CHECK: [[REST:%.*]] = shufflevector <7 x float> %v, <7 x float> poison, <3 x i32> <i32 4, i32 5, i32 6>
; CHECK-NEXT: store.rawbuffer{{.*}} %h, i32 %i, i32 16, <3 x float> [[REST]])
define <7 x float> @wide(i32 %i, <7 x float> %v) {
  %h = call %Seven @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Seven %h, i32 %i)
  %r = load <7 x float>, ptr %p
  store <7 x float> %v, ptr %p
  ret <7 x float> %r
}

; CHECK-LABEL: @texel(
; CHECK: store.typedbuffer{{.*}} %h, i32 0, <2 x double> %v)
; CHECK: [[OLD:%.*]] = extractvalue { <2 x double>, i1 }
; CHECK-NEXT: [[NEW:%.*]] = insertelement <2 x double> [[OLD]], double 1.0{{.*}}, i32 %i
; CHECK-NEXT: store.typedbuffer{{.*}} %h, i32 0, <2 x double> [[NEW]])
define void @texel(i32 %i, <2 x double> %v) {
  %h = call %Texels @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Texels %h, i32 0)
  store <2 x double> %v, ptr %p
  %lane = getelementptr double, ptr %p, i32 %i
  store double 1.0, ptr %lane
  ret void
}

; CHECK-LABEL: @chosen(
; CHECK: [[INDEX:%.*]] = select i1 %c, i32 3, i32 5
; CHECK: [[BOUND:%.*]] = call {{.*}}handlefrombinding{{.*}}, i32 [[INDEX]], ptr null)
; CHECK-NEXT: load.rawbuffer{{.*}} [[BOUND]], i32 0, i32 0)
define float @chosen(i1 %c) {
  %a = call %Seven @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 3, ptr null)
  %b = call %Seven @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 5, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Seven %a, i32 0)
  %q = call ptr @llvm.dx.resource.getpointer(%Seven %b, i32 0)
  %either = select i1 %c, ptr %p, ptr %q
  %r = load float, ptr %either
  ret float %r
}

;--- either.ll
%Words = type target("dx.RawBuffer", i32, 1, 0)
; CHECK: error: {{.*}}not guaranteed to map to a unique global resource: it may be u0, space0 or u1, space0
define void @f(i1 %c) {
  %a = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %h = select i1 %c, %Words %a, %Words %b
  call i32 @llvm.dx.resource.updatecounter(%Words %h, i8 1)
  ret void
}

;--- forward.ll
%Words = type target("dx.RawBuffer", i32, 1, 0)
@buffer = internal global %Words poison
; CHECK: %bound = call
; CHECK-NEXT: store {{.*}} %bound, ptr @buffer
; CHECK-NEXT: updatecounter{{.*}} %bound, i8 1)
define void @f() noinline optnone {
  %this = alloca ptr
  %bound = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store %Words %bound, ptr @buffer
  store ptr @buffer, ptr %this
  %object = load ptr, ptr %this
  %h = load %Words, ptr %object
  call i32 @llvm.dx.resource.updatecounter(%Words %h, i8 1)
  ret void
}

;--- early.ll
%Words = type target("dx.RawBuffer", i32, 1, 0)
@buffer = internal global %Words poison
; CHECK: error: Load at "h" is not dominated by handle creation at "bound" in function
define void @f() {
  %h = load %Words, ptr @buffer
  %bound = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store %Words %bound, ptr @buffer
  ret void
}

;--- linkage.ll
; CHECK: @table = internal constant
; CHECK: @spare = internal addrspace(3) global
@table = private constant i32 1
@spare = hidden addrspace(3) global i32 0
define hidden void @leaf() {
  ret void
}
define hidden void @unused() {
  call void @leaf()
  ret void
}
; CHECK: define internal void @helper
define hidden void @helper() {
  ret void
}
; CHECK: define void @visible
define void @visible() {
  ret void
}
; CHECK: define void @main
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @helper()
  ret void
}
