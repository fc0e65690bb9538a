; Inline SPIR-V as any front end may write it.
; REQUIRES: vulkan
; RUN: address-values %s %spirv-plugin
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%Words = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%Pair = type target("spirv.Type", i32, i32, 30, 0, 0)
%Input = type target("spirv.Type", target("spirv.Literal", 1), i32, 32, 0, 0)

declare %Pair @"llvm.spv.inline.pure$pair"(metadata, i32, i32)
declare i32 @"llvm.spv.inline.pure$part"(metadata, %Pair)
declare i32 @"llvm.spv.inline$two"(metadata, i32, i32)
declare i32 @"llvm.spv.inline$read"(metadata, %Input)
declare i32 @"llvm.spv.inline$buffer"(metadata, ptr addrspace(11), i32, i32, i32)
declare i32 @"llvm.spv.inline$device"(metadata, ptr addrspace(1), i32, i32, i32)
declare void @"llvm.spv.inline$store"(metadata, ptr, i32)
declare %Input @"llvm.spv.inline.variable$input"(metadata)

@push = external addrspace(13) global { ptr addrspace(1) }

define internal ptr addrspace(11) @word(i32 %index) {
  %h = call %Words @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Words %h, i32 %index)
  ret ptr addrspace(11) %p
}

attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }

!0 = !{!"value"}
!1 = !{!"value", !"signed"}
!2 = !{!"reference", i32 poison}
!10 = !{i32 151, !"", !"", !0, !0}                    ; OpUMulExtended
!11 = !{i32 81, !"", !"", !0, i32 1}                  ; OpCompositeExtract
!12 = !{i32 39, !"GLSL.std.450", !"signed", !1, !1}   ; SMin
!13 = !{i32 234, !"", !"", !2, !0, !0, !0}            ; OpAtomicIAdd
!14 = !{i32 62, !"", !"", !2, !0}                     ; OpStore
!15 = !{i32 61, !"", !"", !0}                         ; OpLoad

; A struct as a value, which is chosen; and signs.
; BEFORE: 0x80000000 6 0 0
; AFTER:  0x80000000 6 3 0x80000000
define void @main() #0 {
  %p0 = call ptr addrspace(11) @word(i32 0)
  %p1 = call ptr addrspace(11) @word(i32 1)
  %p2 = call ptr addrspace(11) @word(i32 2)
  %p3 = call ptr addrspace(11) @word(i32 3)
  %a = load i32, ptr addrspace(11) %p0
  %b = load i32, ptr addrspace(11) %p1
  %product = call %Pair @"llvm.spv.inline.pure$pair"(metadata !10, i32 %a, i32 %b)
  %square = call %Pair @"llvm.spv.inline.pure$pair"(metadata !10, i32 %a, i32 %a)
  %is_six = icmp eq i32 %b, 6
  %chosen = select i1 %is_six, %Pair %product, %Pair %square
  %high = call i32 @"llvm.spv.inline.pure$part"(metadata !11, %Pair %chosen)
  store i32 %high, ptr addrspace(11) %p2
  %least = call i32 @"llvm.spv.inline$two"(metadata !12, i32 %a, i32 %b)
  store i32 %least, ptr addrspace(11) %p3
  ret void
}

; No optimizer takes a load for what was there before a reference was given away.
; BEFORE: 5 7 0 0
; AFTER:  16 107 42 5
define void @main() #0 {
  %local = alloca [2 x i32]
  %p0 = call ptr addrspace(11) @word(i32 0)
  %before = load i32, ptr addrspace(11) %p0
  %old = call i32 @"llvm.spv.inline$buffer"(metadata !13, ptr addrspace(11) %p0, i32 1, i32 0, i32 3)
  %after = load i32, ptr addrspace(11) %p0
  %twice = shl i32 %after, 1
  store i32 %twice, ptr addrspace(11) %p0
  %base = load ptr addrspace(1), ptr addrspace(13) @push
  %second = getelementptr i32, ptr addrspace(1) %base, i32 1
  call i32 @"llvm.spv.inline$device"(metadata !13, ptr addrspace(1) %second, i32 1, i32 0, i32 100)
  %own = getelementptr i32, ptr %local, i32 1
  store i32 1, ptr %own
  call void @"llvm.spv.inline$store"(metadata !14, ptr %own, i32 42)
  %stored = load i32, ptr %own
  %p2 = call ptr addrspace(11) @word(i32 2)
  store i32 %stored, ptr addrspace(11) %p2
  %p3 = call ptr addrspace(11) @word(i32 3)
  store i32 %before, ptr addrspace(11) %p3
  ret void
}

; The built-in NumSubgroups.
; BEFORE: 0
; AFTER:  1
define void @main() #0 {
  %variable = call %Input @"llvm.spv.inline.variable$input"(metadata !{!"", !{i32 11, i32 38}})
  %count = call i32 @"llvm.spv.inline$read"(metadata !15, %Input %variable)
  %p0 = call ptr addrspace(11) @word(i32 0)
  store i32 %count, ptr addrspace(11) %p0
  ret void
}
