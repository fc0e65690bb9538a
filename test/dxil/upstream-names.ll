; Upstream's analyses, other versions' names and flags, and what its passes keep of a fragment.
; RUN: split-file %s %t
; DEFINE: %{opt} = %opt -S -mtriple=dxil-pc-shadermodel6.0-compute
; RUN: %{opt} -dxil-embed -dxil-globals %t/shader.ll -o %t/parts
; RUN: %{opt} -dxil-embedder -dxil-container-globals %t/shader.ll | diff - %t/parts
; RUN: %{opt} -dxil-metadata-emit %t/shader.ll | grep '= !{!"cs", i32 6, i32 0}'
;
; RUN: %{opt} %t/shader.ll -o %t/plain
; RUN: %{opt} -dx-shader-flag-analysis -dxil-root-signature-analysis %t/shader.ll 2>&1 | diff - %t/plain
; RUN: %{opt} -passes='require<dx-shader-flags>,require<dxil-root-signature-analysis>' %t/shader.ll 2>&1 | diff - %t/plain
; RUN: sed 's/"RootFlags", i32 1/"RootFlags", i32 -1/' %t/shader.ll | not %{opt} -dxil-root-signature-analysis 2>&1 | grep 'error: .*RootFlags'
; RUN: not %opt -mtriple=dxil-pc-shadermodel6.3-library -dx-shader-flag-analysis -disable-output %t/mixed.ll 2>&1 | grep 'error: .*optnone'
; RUN: not %llc -mtriple=dxil-pc-shadermodel6.0-compute -dx-Zss %t/shader.ll -o %t/out 2>&1 | grep "error: leave out '-dx-Zss'"
;
; A model before 6.0 is described, and goes no further.
; RUN: %opt -S -mtriple=dxil-pc-shadermodel5.1-compute -dxil-translate-metadata %t/shader.ll -o %t/old
; RUN: grep '= !{!"cs", i32 5, i32 1}' %t/old
; RUN: not %opt -passes=dxil-verify -disable-output %t/old 2>&1 | grep 'error: the target triple'
; RUN: not %llc -filetype=obj %t/old -o %t/out 2>&1 | grep 'error: the target triple'
;
; A root signature goes only if no entry point can have it.
; RUN: %{opt} -dxil-translate-metadata -dxil-prepare -dxil-prepare %t/shader.ll | grep '^!dx.rootsignatures'
; RUN: %{opt} -dxil-prepare %t/piece.ll | FileCheck %t/piece.ll --implicit-check-not=rootsig
; RUN: sed 's/{i32 0, i32 0}/{i32 1, i32 8}/' %t/piece.ll | %{opt} -dxil-prepare | grep -x 'attributes #0 = { noinline }'
;
; RUN: not %{opt} -passes=dxil-post-optimization-validation %t/overlaps.ll 2>&1 | FileCheck %t/overlaps.ll --implicit-check-not=error
; RUN: not %llc -mtriple=dxil-pc-shadermodel6.3-library %t/overlaps.ll -o %t/out 2>&1 | FileCheck %t/overlaps.ll --implicit-check-not=error
; With an entry point, unused resources overlap nothing.
; RUN: sed 's/@f()/@f() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1"/' %t/overlaps.ll | %llc -mtriple=dxil-pc-shadermodel6.3-library -o %t/out
;
; The size 0 is LLVM 23's for an unbounded range.
; RUN: sed 's/i32 8, i32 0, ptr @wide/i32 0, i32 0, ptr @wide/' %t/overlaps.ll | not %{opt} -passes=dxil-post-optimization-validation 2>&1 \
; RUN:   | grep 'resource wide at register 0 overlaps with resource .* at register 8'

;--- shader.ll
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!{!"RootFlags", i32 1}}, i32 2}

;--- mixed.ll
define void @one() noinline optnone "hlsl.shader"="compute" {
  ret void
}
define void @other() "hlsl.shader"="compute" {
  ret void
}

;--- piece.ll
; CHECK: %inside = getelementptr inbounds i32
; CHECK: %anywhere = getelementptr i32
; CHECK: attributes #0 = { noinline "exp-trial"="on" }
; CHECK: = !{i32 2, !"frame-pointer", i32 2}
define void @f(ptr %p) noinline "exp-trial"="on" "other"="off" {
  %inside = getelementptr inbounds nuw i32, ptr %p, i32 1
  %anywhere = getelementptr i32, ptr %inside, i32 1
  store i32 0, ptr %anywhere
  ret void
}
!dx.valver = !{!0}
!llvm.module.flags = !{!1}
!dx.rootsignatures = !{!2}
!0 = !{i32 0, i32 0}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{ptr @f, !{}, i32 2}

;--- overlaps.ll
; CHECK: error: resource wide at register 0 overlaps with resource left at register 2 in space 0
; CHECK: error: resource wide at register 0 overlaps with resource last at register 4 in space 0
; CHECK: error: resource left at register 2 overlaps with resource last at register 4 in space 0
%Words = type target("dx.RawBuffer", i32, 0, 0)
@wide = constant [5 x i8] c"wide\00"
@left = constant [5 x i8] c"left\00"
@last = constant [5 x i8] c"last\00"
define void @f() {
  call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 0, ptr @wide)
  call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 3, i32 0, ptr @left)
  call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr @last)
  call %Words @llvm.dx.resource.handlefrombinding(i32 0, i32 8, i32 1, i32 0, ptr null)
  call %Words @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 1, i32 0, ptr null)
  ret void
}
