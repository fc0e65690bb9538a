; Odd but valid IR that once crashed the SPIR-V pipeline or the back end. Each part is a module of
; its own, since one that looks legal skips the pipeline.
; REQUIRES: vulkan
; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: for part in *.ll; do \
; RUN:   %llc -mtriple=spirv1.6-unknown-vulkan1.3-library -filetype=obj $part -o code && \
; RUN:   spirv-val code || exit 1; done

;--- phi-in-entry.ll
define i32 @f() {
  %none = phi i32
  %sum = add i32 %none, 1
  ret i32 %sum
}
