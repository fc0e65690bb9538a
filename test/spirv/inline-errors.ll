; Inline SPIR-V that cannot be written is an error.
; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: for f in count type words mixed; do cat head.ll $f.ll > a.ll; \
; RUN:   not %llc -filetype=obj a.ll -o a.spv || exit; done 2>&1 | FileCheck %s
; CHECK: error: {{.*}}the metadata of this inline SPIR-V does not fit it
; CHECK: error: {{.*}}inline SPIR-V takes and gives numbers
; CHECK: error: {{.*}}the inline SPIR-V is not valid: {{.*}}FAdd
; CHECK: error: {{.*}}this reference has no pointer of its type

;--- head.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
!shader.requires = !{!0}
!0 = !{i32 1}
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }
declare i32 @"llvm.spv.inline$one"(metadata, i32)
;--- count.ll
define void @main() #0 {
  call i32 @"llvm.spv.inline$one"(metadata !{i32 83, !"", !""}, i32 1)
  ret void
}
;--- type.ll
declare target("spirv.Type", ptr, 30, 0, 0) @"llvm.spv.inline$bad"(metadata)
define void @main() #0 {
  call target("spirv.Type", ptr, 30, 0, 0) @"llvm.spv.inline$bad"(metadata !{i32 1, !"", !""})
  ret void
}
;--- words.ll
declare i32 @"llvm.spv.inline$two"(metadata, i32, i32)
define void @main() #0 {
  call i32 @"llvm.spv.inline$two"(metadata !{i32 129, !"", !"", !{!"value"}, !{!"value"}}, i32 1, i32 2)
  ret void
}
;--- mixed.ll
@shared = addrspace(3) global [2 x i32] undef
declare float @"llvm.spv.inline$load"(metadata, ptr addrspace(3))
define void @main() #0 {
  call float @"llvm.spv.inline$load"(metadata !{i32 61, !"", !"", !{!"reference", float poison}}, ptr addrspace(3) @shared)
  ret void
}
