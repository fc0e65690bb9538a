; The operands of loads, stores, queries and atomics, at the shader models where they change.
; DEFINE: %{lower} = %opt -passes=dxil-resource-access,dxil-scalarize,dxil-op-lower -S %s -mtriple=dxil-pc-shadermodel6
; DEFINE: %{check} = FileCheck %s --implicit-check-not=@llvm. --check-prefixes=CHECK
; RUN: %{lower}.0-library | %{check},OLD,SPLIT
; RUN: %{lower}.1-library | %{check},OLD,SPLIT
; RUN: %{lower}.2-library | %{check},RAW,SPLIT
; RUN: %{lower}.3-library | %{check},RAW,WIDE
; RUN: %{lower}.8-library | %{check},RAW,WIDE

%Typed = type target("dx.TypedBuffer", <2 x float>, 1, 0, 0)
%Doubles = type target("dx.TypedBuffer", double, 1, 0, 0)
%Line = type target("dx.Texture", i32, 1, 0, 0, 1)
%Mips = type target("dx.Texture", i32, 0, 0, 0, 1)
%Bytes = type target("dx.RawBuffer", i8, 1, 0)
%Element = type { i32, <3 x float>, [2 x i32] }
%Structs = type target("dx.RawBuffer", %Element, 1, 0)
%Constants = type target("dx.CBuffer", <{ [8 x <4 x float>], double, double }>)

; CHECK-LABEL: @typed(
define i1 @typed(i32 %i) {
  %h = call %Typed @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %r = call { <2 x float>, i1 } @llvm.dx.resource.load.typedbuffer(%Typed %h, i32 %i)
  %v = extractvalue { <2 x float>, i1 } %r, 0
  %ok = extractvalue { <2 x float>, i1 } %r, 1
  call void @llvm.dx.resource.store.typedbuffer(%Typed %h, i32 7, <2 x float> %v)
  ; CHECK: [[R:%.*]] = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %h{{(_annot)?}}, i32 %i, i32 undef)
  ; CHECK: [[X:%.*]] = extractvalue %dx.types.ResRet.f32 [[R]], 0
  ; CHECK: [[Y:%.*]] = extractvalue %dx.types.ResRet.f32 [[R]], 1
  ; CHECK: [[S:%.*]] = extractvalue %dx.types.ResRet.f32 [[R]], 4
  ; CHECK: %ok = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 [[S]])
  ; CHECK: call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %h{{(_annot)?}}, i32 7, i32 undef, float [[X]], float [[Y]], float [[X]], float [[X]], i8 15)
  ret i1 %ok
}

; CHECK-LABEL: @typed_double(
define void @typed_double() {
  %h = call %Doubles @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.typedbuffer(%Doubles %h, i32 0, double 0x0000000200000001)
  ; CHECK: @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h{{(_annot)?}}, i32 0, i32 undef, i32 1, i32 2, i32 1, i32 1, i8 15)
  ret void
}

; CHECK-LABEL: @textures(
define i32 @textures(i32 %i) {
  %from = call %Mips @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %to = call %Line @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Mips %from, i32 %i)
  %v = load i32, ptr %p
  ; CHECK: @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %from{{(_annot)?}}, i32 0, i32 %i, i32 undef, i32 undef, i32 undef, i32 undef, i32 undef)
  %width = call i32 @llvm.dx.resource.getdimensions.x(%Mips %from)
  ; CHECK: [[D:%.*]] = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %from{{(_annot)?}}, i32 0)
  ; CHECK: [[WIDTH:%.*]] = extractvalue %dx.types.Dimensions [[D]], 0
  %q = call ptr @llvm.dx.resource.getpointer(%Line %to, i32 %width)
  store i32 %v, ptr %q
  ; CHECK: @dx.op.textureStore.i32(i32 67, %dx.types.Handle %to{{(_annot)?}}, i32 [[WIDTH]], i32 undef, i32 undef, i32 %v, i32 %v, i32 %v, i32 %v, i8 15)
  %size = call i32 @llvm.dx.resource.getdimensions.x(%Line %to)
  ; CHECK: @dx.op.getDimensions(i32 72, %dx.types.Handle %to{{(_annot)?}}, i32 undef)
  ret i32 %size
}

; CHECK-LABEL: @structured(
define <3 x float> @structured(i32 %i, i32 %k) {
  %h = call %Structs @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Structs %h, i32 %i)
  %vector = getelementptr i8, ptr %p, i32 4
  %v = load <3 x float>, ptr %vector, align 4
  ; OLD: @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %h{{(_annot)?}}, i32 %i, i32 4)
  ; RAW: @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %h{{(_annot)?}}, i32 %i, i32 4, i8 7, i32 4)
  store <3 x float> <float 1.0, float poison, float 3.0>, ptr %vector, align 4
  ; OLD: @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %h{{(_annot)?}}, i32 %i, i32 4, float 1.000000e+00, float undef, float undef, float undef, i8 1)
  ; OLD: @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %h{{(_annot)?}}, i32 %i, i32 12, float 3.000000e+00, float undef, float undef, float undef, i8 1)
  ; RAW: @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %h{{(_annot)?}}, i32 %i, i32 4, float 1.000000e+00, float undef, float undef, float undef, i8 1, i32 4)
  ; RAW: @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %h{{(_annot)?}}, i32 %i, i32 12, float 3.000000e+00, float undef, float undef, float undef, i8 1, i32 4)
  ret <3 x float> %v
}

; A ByteAddressBuffer has no second coordinate, and promises an alignment of 4 only.
; CHECK-LABEL: @wide(
define void @wide() {
  %h = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(%Bytes %h, i32 8, i32 poison, <3 x i64> <i64 1, i64 4294967298, i64 -1>)
  ; SPLIT: Store.i32({{.*}} %h{{(_annot)?}}, i32 8, i32 undef, i32 1, i32 0, i32 2, i32 1, i8 15
  ; SPLIT: Store.i32({{.*}} %h{{(_annot)?}}, i32 24, i32 undef, i32 -1, i32 -1, i32 undef, i32 undef, i8 3
  ; WIDE: @dx.op.rawBufferStore.i64(i32 140, %dx.types.Handle %h{{(_annot)?}}, i32 8, i32 undef, i64 1, i64 4294967298, i64 -1, i64 undef, i8 7, i32 8)
  ret void
}

; A bool is a word in memory, and the status of a split load is that of all its parts.
; CHECK-LABEL: @aggregates(
define i1 @aggregates() {
  %h = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr null)
  call void @llvm.dx.resource.store.rawbuffer(%Bytes %h, i32 8, i32 poison, { i1, [2 x float] } { i1 true, [2 x float] [float 2.0, float 3.0] })
  ; CHECK: Store.i32({{.*}} %h{{(_annot)?}}, i32 8, i32 undef, i32 1, i32 undef,
  ; CHECK: Store.f32({{.*}} %h{{(_annot)?}}, i32 12, i32 undef, float 2.0
  ; CHECK: Store.f32({{.*}} %h{{(_annot)?}}, i32 16, i32 undef, float 3.0
  %r = call { <6 x i32>, i1 } @llvm.dx.resource.load.rawbuffer(%Bytes %h, i32 32, i32 poison)
  %ok = extractvalue { <6 x i32>, i1 } %r, 1
  ; CHECK: Load.i32({{.*}} %h{{(_annot)?}}, i32 32, i32 undef
  ; CHECK: [[A:%.*]] = call i1 @dx.op.checkAccessFullyMapped
  ; CHECK: Load.i32({{.*}} %h{{(_annot)?}}, i32 48, i32 undef
  ; CHECK: [[B:%.*]] = call i1 @dx.op.checkAccessFullyMapped
  ; CHECK: and i1 [[A]], [[B]]
  ret i1 %ok
}

; CHECK-LABEL: @rows(
define double @rows(i32 %i, ptr %out) {
  %h = call %Constants @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(2) @llvm.dx.resource.getpointer(%Constants %h, i32 0)
  %z = getelementptr <4 x float>, ptr addrspace(2) %p, i32 %i, i32 2
  %f = load float, ptr addrspace(2) %z
  store float %f, ptr %out
  ; CHECK: [[R:%.*]] = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %h{{(_annot)?}}, i32 %i)
  ; CHECK: %f = extractvalue %dx.types.CBufRet.f32 [[R]], 2
  %last = call ptr addrspace(2) @llvm.dx.resource.getpointer(%Constants %h, i32 136)
  %d = load double, ptr addrspace(2) %last
  ; CHECK: [[R:%.*]] = call %dx.types.CBufRet.f64 @dx.op.cbufferLoadLegacy.f64(i32 59, %dx.types.Handle %h{{(_annot)?}}, i32 8)
  ; CHECK: %d = extractvalue %dx.types.CBufRet.f64 [[R]], 1
  ret double %d
}

; CHECK-LABEL: @atomics(
define i1 @atomics(i32 %i, i32 %v) {
  %h = call %Structs @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %bytes = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr null)
  %element = call ptr @llvm.dx.resource.getpointer(%Structs %h, i32 %i)
  %p = getelementptr i8, ptr %element, i32 20
  atomicrmw add ptr %p, i32 %v monotonic
  ; CHECK: call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %h{{(_annot)?}}, i32 0, i32 %i, i32 20, i32 undef, i32 %v)
  atomicrmw sub ptr %p, i32 5 monotonic
  ; CHECK: %h{{(_annot)?}}, i32 0, i32 %i, i32 20, i32 undef, i32 -5)
  atomicrmw and ptr %p, i32 %v monotonic
  atomicrmw or ptr %p, i32 %v monotonic
  atomicrmw xor ptr %p, i32 %v monotonic
  atomicrmw min ptr %p, i32 %v monotonic
  atomicrmw max ptr %p, i32 %v monotonic
  atomicrmw umin ptr %p, i32 %v monotonic
  atomicrmw umax ptr %p, i32 %v monotonic
  atomicrmw xchg ptr %p, float 1.0 monotonic
  ; CHECK: %h{{(_annot)?}}, i32 1, i32 %i
  ; CHECK: %h{{(_annot)?}}, i32 2, i32 %i
  ; CHECK: %h{{(_annot)?}}, i32 3, i32 %i
  ; CHECK: %h{{(_annot)?}}, i32 4, i32 %i
  ; CHECK: %h{{(_annot)?}}, i32 5, i32 %i
  ; CHECK: %h{{(_annot)?}}, i32 6, i32 %i
  ; CHECK: %h{{(_annot)?}}, i32 7, i32 %i
  ; CHECK: %h{{(_annot)?}}, i32 8, i32 %i, i32 20, i32 undef, i32 [[#0x3F800000]])
  %q = call ptr @llvm.dx.resource.getpointer(%Bytes %bytes, i32 %i)
  %pair = cmpxchg ptr %q, i32 3, i32 %v monotonic monotonic
  %won = extractvalue { i32, i1 } %pair, 1
  ; CHECK: [[OLD:%.*]] = call i32 @dx.op.atomicCompareExchange.i32(i32 79, %dx.types.Handle %bytes{{(_annot)?}}, i32 %i, i32 undef, i32 undef, i32 3, i32 %v)
  ; CHECK: %won = icmp eq i32 [[OLD]], 3
  ret i1 %won
}
