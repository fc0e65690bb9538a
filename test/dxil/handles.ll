; Handles before and from shader model 6.6. DXIL counts an index from register 0 of the space.
; RUN: %opt -mtriple=dxil-pc-shadermodel6.5-library -passes=dxil-op-lower -S %s | FileCheck %s --check-prefix=OLD
; RUN: %opt -mtriple=dxil-pc-shadermodel6.6-library -passes=dxil-op-lower -S %s | FileCheck %s --check-prefix=NEW

define void @ranges(i32 %i) {
  call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 3, i32 5, i32 4, i32 2, ptr null)
  ; OLD: call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 7, i1 false)
  ; NEW: [[H:%.*]] = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 5, i32 8, i32 3, i8 1 }, i32 7, i1 false)
  ; NEW: call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle [[H]], %dx.types.ResourceProperties { i32 4106, i32 1033 })

  %marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %i)
  %next = add i32 %marked, 1
  call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 9, i32 10, i32 -1, i32 %next, ptr null)
  ; OLD: [[R:%.*]] = add i32 %next, 10
  ; OLD: @dx.op.createHandle(i32 57, i8 0, i32 1, i32 [[R]], i1 true)
  ; NEW: [[R:%.*]] = add i32 %next, 10
  ; NEW: ResBind { i32 10, i32 -1, i32 9, i8 0 }, i32 [[R]], i1 true)
  ; NEW: ResourceProperties { i32 11, i32 0 }

  ; A single resource has one register, whatever the index.
  %counted = call target("dx.RawBuffer", { i32, double }, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 %marked, ptr null)
  call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", { i32, double }, 1, 0) %counted, i8 -1)
  ; OLD: @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)
  ; OLD: call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %counted, i8 -1)
  ; NEW: ResourceProperties { i32 [[#12 + 0x300 + 0x1000 + 0x8000]], i32 16 }

  call target("dx.MSTexture", <2 x i32>, 0, 4, 1, 3) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  ; NEW: ResourceProperties { i32 3, i32 [[#0x040204]] }
  call target("dx.TypedBuffer", <2 x double>, 1, 1, 1) @llvm.dx.resource.handlefrombinding(i32 4, i32 0, i32 1, i32 0, ptr null)
  ; NEW: ResourceProperties { i32 [[#10 + 0x1000 + 0x2000]], i32 [[#0x0205]] }
  call target("dx.FeedbackTexture", 1, 17) @llvm.dx.resource.handlefrombinding(i32 4, i32 1, i32 1, i32 0, ptr null)
  ; NEW: ResourceProperties { i32 [[#17 + 0x1000]], i32 1 }
  call target("dx.CBuffer", <{ <3 x float> }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 6, i32 1, i32 0, ptr null)
  ; OLD: @dx.op.createHandle(i32 57, i8 2, i32 0, i32 6, i1 false)
  ; NEW: ResourceProperties { i32 13, i32 12 }
  call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  ; OLD: @dx.op.createHandle(i32 57, i8 3, i32 0, i32 1, i1 false)
  ; NEW: ResourceProperties { i32 [[#14 + 0x8000]], i32 0 }
  ret void
}
