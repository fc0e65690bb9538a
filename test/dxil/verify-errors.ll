; Each rule of `dxil-verify`. A part is lowered code with several faults, which are reported together.
; RUN: split-file %s %t
; DEFINE: %{verify} = not %opt -disable-output -passes=dxil-verify -mtriple=dxil-pc-shadermodel6
; DEFINE: %{describe} = not %opt -disable-output -passes=dxil-translate-metadata,dxil-verify -mtriple=dxil-pc-shadermodel6
; DEFINE: %{check} = FileCheck --implicit-check-not=error:
; RUN: %{describe}.8-library %t/entries.ll 2>&1 | %{check} %t/entries.ll
; RUN: %{describe}.0-compute %t/variables.ll 2>&1 | %{check} %t/variables.ll
; RUN: %{describe}.0-vertex %t/vertex.ll 2>&1 | %{check} %t/vertex.ll
; RUN: %{describe}.0-compute %t/instructions.ll 2>&1 | %{check} %t/instructions.ll
; RUN: %{describe}.6-compute %t/atomics.ll 2>&1 | %{check} %t/atomics.ll
; RUN: %{describe}.3-library %t/flow.ll 2>&1 | %{check} %t/flow.ll
; RUN: %{describe}.0-compute %t/operations.ll 2>&1 | %{check} %t/operations.ll
; RUN: %{verify}.0-compute %t/flags.ll 2>&1 | %{check} %t/flags.ll
; RUN: %{verify}.0-compute %t/records.ll 2>&1 | %{check} %t/records.ll
; RUN: %{verify}.0-compute %t/uses.ll 2>&1 | %{check} %t/uses.ll

;--- entries.ll
; CHECK: error: shader model 6.8 needs validator version 1.8, but the module is for 1.7
!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
; CHECK: error: in function 'takes': an entry point takes no parameters and returns nothing
define void @takes(i32 %i) "hlsl.shader"="compute" "hlsl.numthreads"="16,1,64" { ret void }
; CHECK: error: in function 'many': a group of 65536 by 65536 by 1 threads is not allowed; it can have 1 to 1024, at most 64 deep
define void @many() "hlsl.shader"="compute" "hlsl.numthreads"="65536,65536,1" { ret void }
; CHECK: error: in function 'deep': a group of 1 by 1 by 65 threads
define void @deep() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,65" { ret void }
; CHECK: error: in function 'none': a group of 1 by 0 by 1 threads
; CHECK: error: in function 'none': it lacks the attributes of a mesh shader
define void @none() "hlsl.shader"="mesh" "hlsl.numthreads"="1,0,1" { ret void }
; CHECK: error: in function 'odd': a wave size must be a power of two from 4 to 128
define void @odd() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="12,0,0" { ret void }
; CHECK: error: in function 'backwards': a range of wave sizes must rise, and hold the preferred size
define void @backwards() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="32,16,0" { ret void }
; CHECK: error: in function 'outside': a range of wave sizes must rise
define void @outside() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "hlsl.wavesize"="8,16,32" { ret void }

;--- variables.ll
; CHECK: error: the module has no entry point; give a function the attribute "hlsl.shader"
; CHECK: error: in variable 'outside': DXIL has no external variables; use a resource or a static variable
@outside = external global [1 x i32]
@fits = addrspace(3) global [8192 x i32] undef
; CHECK: error: in variable 'more': with it, groupshared memory takes 32772 bytes, but DXIL allows 32768
@more = addrspace(3) global [1 x i32] undef
; CHECK: error: in function 'idle': it is declared but not used; run 'dxil-prepare'
declare void @idle()

define void @f(i32 %i) {
  getelementptr [1 x i32], ptr @outside, i32 0, i32 %i
  ret void
}

;--- vertex.ll
; CHECK: error: in variable 'shared': a vertex shader has no groupshared memory
@shared = addrspace(3) global [1 x i32] undef
declare void @dx.op.barrier(i32, i32)

define void @main() "hlsl.shader"="vertex" {
  call void @dx.op.barrier(i32 80, i32 2)
  ; CHECK: error: {{.*}} this barrier needs a compute, mesh or amplification shader
  call void @dx.op.barrier(i32 80, i32 9)
  ; CHECK: error: {{.*}} a barrier's mode must be constant
  call void @dx.op.barrier(i32 80, i32 undef)
  ret void
}

;--- instructions.ll
@shared = addrspace(3) global [2 x i64] undef
declare void @elsewhere()

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ; CHECK: error: {{.*}} DXIL has no vectors; run 'dxil-lower'
  add <2 x i32> zeroinitializer, zeroinitializer
  ; CHECK: error: {{.*}} 16-bit types need shader model 6.2; raise it, or use 32 bits
  add i16 1, 1
  ; CHECK: error: {{.*}} DXIL has only integers of 1, 16, 32 and 64 bits, and half, float and double
  add i8 1, 1
  ; CHECK: error: {{.*}} DXIL has no poison and no constant expressions; run 'dxil-lower'
  add i32 1, poison
  ; CHECK: error: {{.*}} this divides by zero
  udiv i32 1, 0
  ; CHECK: error: {{.*}} DXIL has no remainder of doubles
  frem double 1.0, 2.0
  ; CHECK: error: {{.*}} DXIL has no such instruction
  fneg float 1.0
  ; CHECK: error: {{.*}} a handle or a struct cannot pass through this instruction; run 'dxil-lower'
  select i1 true, { i32 } zeroinitializer, { i32 } zeroinitializer
  ; CHECK: error: {{.*}} a pointer can only be to an element of a variable, and only be loaded or stored through
  icmp eq ptr null, null
  ; CHECK: error: {{.*}} cannot tell which variable this accesses; it must be defined in this module
  load i32, ptr null
  ; CHECK: error: {{.*}} this index is beyond the end of the array
  %local = alloca [2 x i32]
  %past = getelementptr [2 x i32], ptr %local, i32 0, i32 2
  load i32, ptr %past
  ; CHECK: error: {{.*}} only groupshared variables and writable resources take atomic operations
  %last = getelementptr [2 x i32], ptr %local, i32 0, i32 1
  atomicrmw add ptr %last, i32 1 monotonic
  ; CHECK: error: {{.*}} 64-bit atomics need shader model 6.6; raise it
  %wide = getelementptr [2 x i64], ptr addrspace(3) @shared, i32 0, i32 1
  atomicrmw add ptr addrspace(3) %wide, i64 1 monotonic
  ; CHECK: error: {{.*}} DXIL has no such atomic operation; use a compare-exchange loop
  atomicrmw uinc_wrap ptr addrspace(3) %wide, i64 1 monotonic
  ; CHECK: error: {{.*}} this call has not been inlined or lowered; run 'dxil-lower'
  call i32 @llvm.dx.thread.id(i32 0)
  ; CHECK: error: {{.*}} this calls a function that the module does not define
  call void @elsewhere()
  ret void
}

;--- atomics.ll
@halves = addrspace(3) global [2 x i16] undef
@words = addrspace(3) global [2 x i32] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ; CHECK: error: {{.*}} groupshared memory takes atomic operations on 32 and 64 bits only
  %half = getelementptr [2 x i16], ptr addrspace(3) @halves, i32 0, i32 1
  atomicrmw add ptr addrspace(3) %half, i16 1 monotonic
  ; CHECK: error: {{.*}} DXIL has no such atomic operation
  %word = getelementptr [2 x i32], ptr addrspace(3) @words, i32 0, i32 1
  atomicrmw nand ptr addrspace(3) %word, i32 1 monotonic
  ret void
}

;--- flow.ll
; CHECK: error: in function 'endless': this loop never ends; give it a way out
define void @endless() {
  br label %loop
loop:
  br label %loop
}
; CHECK: error: in function 'tangled': its control flow is irreducible; run 'dxil-legalize-flow'
; CHECK: error: in function 'tangled': DXIL has no 'unreachable'; run 'dxil-legalize-flow'
define void @tangled(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br i1 %c, label %a, label %end
end:
  unreachable
}

;--- operations.ll
declare float @dx.op.unary.f32(i32, float)
declare double @dx.op.unary.f64(i32, double)
declare i32 @dx.op.threadId.i32(i32, i32)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ; CHECK: error: {{.*}} 'dx.op.unary.f32' is not a known operation with these operands
  call float @dx.op.unary.f32(i32 9999, float 1.0)
  ; CHECK: error: {{.*}} 'dx.op.unary.f64' has no form for double
  call double @dx.op.unary.f64(i32 13, double 1.0)
  ; CHECK: error: {{.*}} does not have the name and type that its opcode demands
  call float @dx.op.unary.f32(i32 8, float 1.0)
  ; CHECK: error: {{.*}} is given a constant outside -1 to 1
  call float @dx.op.unary.f32(i32 16, float 2.0)
  ; CHECK: error: {{.*}} is given a constant that is negative or infinite
  call float @dx.op.unary.f32(i32 23, float -1.0)
  ; CHECK: error: {{.*}} takes a constant dimension from 0 to 2
  call i32 @dx.op.threadId.i32(i32 93, i32 3)
  ; CHECK: error: {{.*}} 'dx.op.loadInput.f32' names no element of the signature
  call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  ret void
}

;--- flags.ll
; CHECK: error: the shader flags do not match the code; run 'dxil-shader-flags'
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  add i64 1, 1
  ret void
}
!dx.entryPoints = !{!0}
!0 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}

;--- records.ll
@texel = external constant { <3 x double> }
define void @main() { ret void }
!dx.entryPoints = !{!0}
!dx.resources = !{!1}
!0 = !{ptr @main, !"main", null, !1, !{i32 4, !{i32 1, i32 1, i32 1}}}
!1 = !{!{!2, !3, !4, !5, !6, !11}, !{!7, !8, !10}, !{!9, !12}, null}
; CHECK: error: resource 'long' has a stride of 2052 bytes, but DXIL allows 1 to 2048
!2 = !{i32 0, ptr undef, !"long", i32 0, i32 0, i32 1, i32 12, i32 0, !{i32 1, i32 2052}}
; CHECK: error: resource 'odd' has a stride of 6 bytes; pad it to a multiple of 4
!3 = !{i32 1, ptr undef, !"odd", i32 0, i32 1, i32 1, i32 12, i32 0, !{i32 1, i32 6}}
; CHECK: error: resource 'wide' has an element of more than 16 bytes; use a structured buffer
!4 = !{i32 2, ptr @texel, !"wide", i32 0, i32 2, i32 2, i32 10, i32 0, !{i32 0, i32 5}}
; CHECK: error: resource 'inside' overlaps or precedes 'wide'
!5 = !{i32 3, ptr undef, !"inside", i32 0, i32 3, i32 1, i32 11, i32 0, null}
; CHECK: error: resource 'skips' has an ID that is not its position in its class
!6 = !{i32 5, ptr undef, !"skips", i32 0, i32 4, i32 1, i32 11, i32 0, null}
; CHECK: error: resource 'ordered' is rasterizer-ordered, which needs a pixel shader
!7 = !{i32 0, ptr undef, !"ordered", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 true, null}
; CHECK: error: resource 'counted' has a counter, which needs a structured buffer
!8 = !{i32 1, ptr undef, !"counted", i32 0, i32 1, i32 1, i32 11, i1 false, i1 true, i1 false, null}
; CHECK: error: resource 'coherent' has a counter, so it cannot be globallycoherent
!10 = !{i32 2, ptr undef, !"coherent", i32 0, i32 2, i32 1, i32 12, i1 true, i1 true, i1 false, !{i32 1, i32 4}}
; CHECK: error: resource 'big' has 65540 bytes, but a cbuffer can have 65536
!9 = !{i32 0, ptr undef, !"big", i32 0, i32 0, i32 1, i32 65540, null}
; These two are just within the limits.
!11 = !{i32 5, ptr undef, !"longest", i32 0, i32 5, i32 1, i32 12, i32 0, !{i32 1, i32 2048}}
!12 = !{i32 1, ptr undef, !"biggest", i32 0, i32 1, i32 1, i32 65536, null}

;--- uses.ll
%dx.types.Handle = type { ptr }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)

define void @main() {
  %items = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %i = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %items, i8 1)
  ; CHECK: error: {{.*}} resource 'items' has a counter that is both incremented and decremented
  call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %items, i8 -1)
  ; CHECK: error: {{.*}} resource 'bytes' is indexed beyond its range
  %bytes = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 3, i1 false)
  ; CHECK: error: {{.*}} resource 'bytes' has no counter
  call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %bytes, i8 1)
  ; CHECK: error: {{.*}} resource 'row' is no array, so its register must be constant
  %row = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 %i, i1 false)
  ; CHECK: error: {{.*}} resource 'row' is read beyond its end
  call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %row, i32 1)
  ; CHECK: error: {{.*}} resource 'row' is read-only
  call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %row, i8 1)
  ; CHECK: error: {{.*}} resource 'items' is accessed at an undefined index
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %items, i32 undef, i32 0, i32 1, i32 undef, i32 undef, i32 undef, i8 1)
  ; CHECK: error: {{.*}} resource 'bytes' takes a second coordinate if, and only if, it is structured
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %bytes, i32 0, i32 0, i32 1, i32 undef, i32 undef, i32 undef, i8 1)
  ; CHECK: error: {{.*}} resource 'items' is written with a mask that is not exactly the leading values that are defined
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %items, i32 0, i32 0, i32 1, i32 undef, i32 1, i32 undef, i8 5)
  ; CHECK: error: {{.*}} the handle must come straight from the operations that bind a resource of !dx.resources
  call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  ret void
}
!dx.entryPoints = !{!0}
!dx.resources = !{!1}
!0 = !{ptr @main, !"main", null, !1, !{i32 4, !{i32 1, i32 1, i32 1}}}
!1 = !{null, !{!2, !3}, !{!4}, null}
!2 = !{i32 0, ptr undef, !"items", i32 0, i32 0, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 4}}
!3 = !{i32 1, ptr undef, !"bytes", i32 0, i32 1, i32 2, i32 11, i1 false, i1 false, i1 false, null}
!4 = !{i32 0, ptr undef, !"row", i32 0, i32 0, i32 1, i32 16, null}
