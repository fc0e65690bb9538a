; `dxil-embed` and `dxil-globals` put into the module the bytes that the container has.
; RUN: %opt -S -passes=dxil-embed,dxil-globals %s -o %t.ll && FileCheck %s < %t.ll
; RUN: %opt -S -passes=dxil-globals,dxil-embed %t.ll | grep ^@dx | sort > %t.again && grep ^@dx %t.ll | sort | diff - %t.again
; RUN: %llc -filetype=obj %s -o %t.dxo && %llc -filetype=obj %t.ll -o - | cmp - %t.dxo
; RUN: llvm-extract --glob=dx.dxil %t.ll -S -o - | sed 's/^target.*//; s/hidden //' \
; RUN:   | llc -mtriple=x86_64-linux -filetype=obj -o %t.o
; RUN: llvm-objcopy --dump-section DXIL=%t.bc %t.o && tail -c $(wc -c < %t.bc) %t.dxo | cmp - %t.bc
; RUN: sed 's/ "hlsl.numthreads"="1,1,1"//' %s | not %opt -S -passes=dxil-embed 2>&1 | grep 'it needs a thread count'

; CHECK:      @dx.dxil = private constant [{{[0-9]+}} x i8] c"BC\C0\DE{{.*}}", section "DXIL", align 4
; CHECK-NEXT: @dx.sfi0 = private constant i64 16384, section "SFI0", align 4
; CHECK-NEXT: @dx.hash = private constant [20 x i8] c"\00\00\00\00{{.*}}", section "HASH", align 4
; CHECK-NEXT: @dx.isg1 = private constant [8 x i8] c"\00\00\00\00\08\00\00\00", section "ISG1", align 4
; CHECK-NEXT: @dx.osg1 = private constant [8 x i8]
; CHECK-NEXT: @dx.psv0 = private constant [104 x i8] c"4\00\00\00{{.*}}main{{.*}}", section "PSV0", align 4
; CHECK-NEXT: @llvm.compiler.used = appending global [6 x ptr] [ptr @dx.dxil, ptr @dx.sfi0,
target triple = "dxil-pc-shadermodel6.0-compute"
%Words = type target("dx.RawBuffer", i32, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %h = call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%Words %h, i32 0)
  %lane = call i32 @llvm.dx.wave.getlaneindex()
  store i32 %lane, ptr %p
  ret void
}
