; The example checks DXIL's own loads and stores too.
; RUN: %opt -load-pass-plugin %build/test/BufferBounds.so -passes=buffer-bounds -S %s | FileCheck %s
; RUN: %opt -load-pass-plugin %build/test/BufferBounds.so -passes=buffer-bounds,dxil-lower,dxil-verify -S %s \
; RUN:   | grep -c 'call.*checkAccessFullyMapped' | grep -x 2
target triple = "dxil-pc-shadermodel6.6-compute"

%bytes = type target("dx.RawBuffer", i8, 1, 0)
%quads = type target("dx.RawBuffer", [4 x i32], 1, 0)
%texels = type target("dx.TypedBuffer", <4 x i32>, 0, 0, 0)
%rows = type target("dx.CBuffer", <{ [3 x <4 x i32>] }>)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %bytes = call %bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %quads = call %quads @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %texels = call %texels @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %rows = call %rows @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %i = call i32 @llvm.dx.thread.id(i32 0)

; CHECK:      icmp ult i32 %i, 3
; CHECK-NEXT: br i1
; CHECK:      cbufferrow.4
  %row = call { i32, i32, i32, i32 } @llvm.dx.resource.load.cbufferrow.4(%rows %rows, i32 %i)
  %j = extractvalue { i32, i32, i32, i32 } %row, 1

; CHECK:      [[LENGTH:%.*]] = call i32 @llvm.dx.resource.getdimensions.x{{.*}} %quads)
; CHECK-NEXT: icmp ult i32 %j, [[LENGTH]]
; CHECK-NEXT: br i1
; CHECK:      load.rawbuffer
  %both = call { <2 x i32>, i1 } @llvm.dx.resource.load.rawbuffer(%quads %quads, i32 %j, i32 8)
  %pair = extractvalue { <2 x i32>, i1 } %both, 0
  %is.there = extractvalue { <2 x i32>, i1 } %both, 1

; CHECK:      icmp ult i32 %i,
; CHECK-NEXT: br i1
; CHECK:      load.typedbuffer
; CHECK:      phi { <4 x i32>, i1 } [ %loaded, {{.*}} ], [ zeroinitializer,
  %loaded = call { <4 x i32>, i1 } @llvm.dx.resource.load.typedbuffer(%texels %texels, i32 %i)
  %texel = extractvalue { <4 x i32>, i1 } %loaded, 0
  %is.mapped = extractvalue { <4 x i32>, i1 } %loaded, 1
  %lane = extractelement <4 x i32> %texel, i32 0
  %are.there = and i1 %is.there, %is.mapped
  %offset = select i1 %are.there, i32 %lane, i32 0

; CHECK:      [[LAST:%.*]] = add i32 %offset, 7
; CHECK:      icmp ult i32 [[LAST]],
; CHECK-NEXT: icmp ult i32 %offset,
; CHECK:      store.rawbuffer
  call void @llvm.dx.resource.store.rawbuffer(%bytes %bytes, i32 %offset, i32 poison, <2 x i32> %pair)
  ret void
}
