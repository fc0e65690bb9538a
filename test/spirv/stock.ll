; Loading the plugin takes nothing away from `llc`, and a whole shader keeps its errors.
; REQUIRES: vulkan, llvm-22
; RUN: split-file %s %t
; DEFINE: %{stage} = -mtriple=spirv1.6-unknown-vulkan1.3-compute
; DEFINE: %{in} =
; DEFINE: %{same} = for type in asm obj; do llc -O0 -filetype=$type %{in} -o %t/stock && \
; DEFINE:   %llc -O0 -filetype=$type %{in} -o %t/out 2> %t/said && cmp %t/stock %t/out || exit; done
; DEFINE: %{ours} = %llc -O0 -filetype=obj %{in} -o %t/out 2> %t/said && spirv-val %t/out && \
; DEFINE:   spirv-dis %t/out | grep 'Generator: Khronos; 0'
; DEFINE: %{refused} = not %llc -O0 %{in} -o %t/none 2> %t/said && not test -s %t/none && count 1 < %t/said

; What is no shader or library, or spells out SPIR-V, is left as it is, and a warning says so.
; REDEFINE: %{in} = %{stage} %t/exports.ll
; RUN: %{same} && grep -q "^warning: LLVM's back end wrote.*the module has no entry point" %t/said
; RUN: %llc %{in} -stop-after=irtranslator -o - | grep 'OpFunctionCall'
; REDEFINE: %{in} = -mtriple=spirv64-unknown-vulkan %t/exports.ll
; RUN: %{same}
; REDEFINE: %{in} = -mtriple=spirv1.6-unknown-vulkan1.3-pixel %t/decorated.ll
; RUN: %{same} && grep -q "^warning: LLVM's back end wrote.*decorations" %t/said
; REDEFINE: %{in} = %{stage} %t/inline-type.ll
; RUN: %{same}

; Our emitter takes a shader or a library, whatever the flags, and what the back end gets wrong.
; REDEFINE: %{in} = %{stage} -spirv-ext=+SPV_KHR_maximal_reconvergence %t/newer.ll
; RUN: %llc %{in} -o - | grep 'Generator: Khronos; 0'
; REDEFINE: %{in} = -mtriple=spirv-unknown-vulkan -verify-machineinstrs %t/plain.ll
; RUN: %{ours}
; REDEFINE: %{in} = %{stage} %t/crashes.ll
; RUN: %{ours} && grep -q '^warning: the module has no entry point' %t/said
; REDEFINE: %{in} = %{stage} %t/plain.ll
; RUN: %{ours}
; REDEFINE: %{in} = -mtriple=spirv-vulkan-library %t/crashes.ll
; RUN: (llc -O0 --disable-symbolication %{in} -o %t/stock || true) 2>&1 | grep "^LLVM ERROR"
; RUN: %{ours} && count 0 < %t/said
; REDEFINE: %{in} = -mtriple=spirv-vulkan-library %t/invalid.ll
; RUN: llc -O0 -filetype=obj %{in} -o %t/stock && not spirv-val %t/stock 2>&1 | grep error
; RUN: %{ours}
; RUN: %llc %{in} -print-after=spirv-inline -o %t/out 2>&1 | grep 'Dump After spirv-inline'

; The back end takes what our emitter lacks. In a whole shader, that must be valid for Vulkan.
; REDEFINE: %{in} = %{stage} %t/external.ll
; RUN: %{same} && grep -q "^warning: LLVM's back end wrote this code;.*given" %t/said
; REDEFINE: %{in} = -mtriple=spirv-vulkan-library %t/exports.ll
; RUN: %{same} && grep -q "^warning: LLVM's back end wrote this code;" %t/said
; REDEFINE: %{in} = -mtriple=spirv-vulkan-library %t/imports.ll
; RUN: %{same} && spirv-val %t/out
; REDEFINE: %{in} = %{stage} %t/imports.ll
; RUN: %{refused} && grep -q "^error: .*calls 'elsewhere', which the module does not define" %t/said
; REDEFINE: %{in} = %{stage} %t/opencl.ll
; RUN: llc -O0 %{in} -o - | grep OpenCL.std
; RUN: %{refused} && grep -q "^error: .*calls 'cosh(float)'" %t/said
; REDEFINE: %{in} = %{stage} %t/read-only.ll
; RUN: llc -O0 %{in} -o %t/stock
; RUN: %{refused} && grep -q "^error: .*'In' is read-only" %t/said
; RUN: sed 's/^  store i32 1/  %%c = call i32 @_Z20__spirv_SpecConstantii(i32 1, i32 2)\n  store i32 %%c/' %t/read-only.ll \
; RUN:   | cat - %t/constant.ll | not %llc %{stage} -o %t/none 2>&1 | grep "^error: .*'In' is read-only"
; REDEFINE: %{in} = %{stage} %t/constrained.ll
; RUN: %{same}

; The same holds after `opt` with the plugin.
; RUN: opt -S -O2 -mtriple=spirv1.6-unknown-vulkan1.3-pixel %t/decorated.ll -o %t/stock
; RUN: %opt -S -O2 -mtriple=spirv1.6-unknown-vulkan1.3-pixel %t/decorated.ll | diff - %t/stock
; RUN: %opt -O2 -mtriple=spirv-vulkan-library %t/divides.ll -S -o %t/guarded.ll && grep -q guard %t/guarded.ll
; RUN: %llc %t/guarded.ll -filetype=obj -o %t/out && spirv-val %t/out

; An old binding has no name, on which the back end alone crashes.
; RUN: sed 's/ptr @name/ptr null/; s/"hlsl.shader"="compute"//; s/12, 0/12, 1/' %t/read-only.ll \
; RUN:   | %llc -mtriple=spirv-unknown-vulkan -filetype=obj | spirv-dis - | grep 'Generator: LLVM'

; REDEFINE: %{in} = %{stage} -spirv-emitter=direct %t/external.ll
; RUN: %{refused} && grep -q '^error: .*given' %t/said
; REDEFINE: %{in} = %{stage} -spirv-emitter=direct %t/invalid.ll
; RUN: %{refused} && grep -q '^error: the module has no entry point' %t/said
; REDEFINE: %{in} = -mtriple=spirv64-unknown-vulkan -spirv-emitter=direct %t/plain.ll
; RUN: %{refused} && grep -q '^error: the target triple .* is not for Vulkan' %t/said

; What neither can do is an error, except under an option of the back end.
; REDEFINE: %{in} = -mtriple=spirv-vulkan-library %t/neither.ll
; RUN: %{refused} && grep -q '^error: .*dimension from 0 to 2' %t/said
; REDEFINE: %{in} = -mtriple=spirv-vulkan-library -verify-machineinstrs %t/neither.ll
; RUN: %{same} && grep -q '^warning: .*the validator refuses' %t/said

;--- constant.ll
declare i32 @_Z20__spirv_SpecConstantii(i32, i32)

;--- constrained.ll
@x = internal addrspace(10) global float 1.0
define void @main() strictfp "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = load float, ptr addrspace(10) @x
  %y = call float @llvm.experimental.constrained.fadd(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store float %y, ptr addrspace(10) @x
  ret void
}

;--- neither.ll
define i32 @fourth() {
  %id = call i32 @llvm.spv.thread.id(i32 3)
  ret i32 %id
}

;--- divides.ll
declare i32 @divisor()
define i32 @share(i32 %x) {
  %y = call i32 @divisor()
  %z = udiv i32 %x, %y
  ret i32 %z
}

;--- exports.ll
declare float @imported(float)
define { float, i8 } @pair(float %x, i8 %y) {
  %z = call float @imported(float %x)
  %a = insertvalue { float, i8 } poison, float %z, 0
  %b = insertvalue { float, i8 } %a, i8 %y, 1
  ret { float, i8 } %b
}

;--- decorated.ll
@in = external hidden addrspace(7) global float, !spirv.Decorations !{!{i32 30, i32 3}}
@out = external hidden addrspace(8) global float, !spirv.Decorations !{!{i32 30, i32 0}}
define void @main() "hlsl.shader"="pixel" {
  %x = load float, ptr addrspace(7) @in
  store float %x, ptr addrspace(8) @out
  ret void
}

;--- inline-type.ll
%Signed = type target("spirv.Type", target("spirv.Literal", 32), target("spirv.Literal", 1), 21, 4, 32)
@kept = internal addrspace(10) global %Signed poison
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = load %Signed, ptr addrspace(10) @kept
  store %Signed %x, ptr addrspace(10) @kept
  ret void
}

;--- plain.ll
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}

;--- crashes.ll
define i32 @saturated(i32 %x, i32 %y) {
  %shifted = call i32 @llvm.sshl.sat(i32 %x, i32 %y)
  ret i32 %shifted
}

;--- invalid.ll
@a = internal addrspace(10) global i32 1
@b = internal addrspace(10) global i32 2
define i32 @either(i1 %which) {
  %p = select i1 %which, ptr addrspace(10) @a, ptr addrspace(10) @b
  %x = load i32, ptr addrspace(10) %p
  ret i32 %x
}

;--- external.ll
%Out = type target("spirv.VulkanBuffer", [0 x float], 12, 1)
@name = private constant [4 x i8] c"Out\00"
@given = external hidden addrspace(10) global float
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %Out @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Out %h, i32 0)
  %x = load float, ptr addrspace(10) @given
  store float %x, ptr addrspace(11) %p
  ret void
}

;--- opencl.ll
declare float @_Z4coshf(float)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call float @_Z4coshf(float 1.0)
  ret void
}

;--- newer.ll
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" "enable-maximal-reconvergence"="true" {
  ret void
}

;--- imports.ll
declare void @elsewhere()
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  call void @elsewhere()
  ret void
}

;--- read-only.ll
%In = type target("spirv.VulkanBuffer", [0 x i32], 12, 0)
@name = private constant [3 x i8] c"In\00"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %In @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%In %h, i32 0)
  store i32 1, ptr addrspace(11) %p
  ret void
}
