; The checks are written by update-shader-checks.
; RUN: %opt -passes=buffer-bounds -S %s | FileCheck %s --match-full-lines --check-prefix=ALL
; RUN: %opt -passes='buffer-bounds<writes-only>' -S %s | FileCheck %s --match-full-lines --check-prefix=WRITES
; RUN: %opt -passes=buffer-bounds,dxil-lower,dxil-verify -disable-output %s
target triple = "dxil-pc-shadermodel6.6-compute"

%bytes = type target("dx.RawBuffer", i8, 0, 0)
%pairs = type target("dx.RawBuffer", <2 x i32>, 1, 0)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
; ALL-LABEL: define void @main() #{{[0-9]+}} {
; ALL-NEXT:    %[[IN:[^ ,]+]] = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i8_0_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
; ALL-NEXT:    %[[OUT:[^ ,]+]] = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2i32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
; ALL-NEXT:    %[[I:[^ ,]+]] = call i32 @llvm.dx.thread.id(i32 0)
; ALL-NEXT:    %[[OFFSET:[^ ,]+]] = shl i32 %[[I]], 2
; ALL-NEXT:    %[[FROM:[^ ,]+]] = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i8_0_0t(target("dx.RawBuffer", i8, 0, 0) %[[IN]], i32 %[[OFFSET]])
; ALL-NEXT:    %[[TO:[^ ,]+]] = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2i32_1_0t(target("dx.RawBuffer", <2 x i32>, 1, 0) %[[OUT]], i32 %[[I]])
; ALL-NEXT:    %[[TMP:[^ ,]+]] = add i32 %[[OFFSET]], 7
; ALL-NEXT:    %[[TMP1:[^ ,]+]] = call i32 @llvm.dx.resource.getdimensions.x.tdx.RawBuffer_i8_0_0t(target("dx.RawBuffer", i8, 0, 0) %[[IN]])
; ALL-NEXT:    %[[INSIDE:[^ ,]+]] = icmp ult i32 %[[TMP]], %[[TMP1]]
; ALL-NEXT:    %[[INSIDE1:[^ ,]+]] = icmp ult i32 %[[OFFSET]], %[[TMP1]]
; ALL-NEXT:    %[[INSIDE2:[^ ,]+]] = and i1 %[[INSIDE1]], %[[INSIDE]]
; ALL-NEXT:    br i1 %[[INSIDE2]], label %[[BB:[^ ,]+]], label %[[BB1:[^ ,]+]]
; ALL:       [[BB]]:{{.*}}
; ALL-NEXT:    %[[PAIR:[^ ,]+]] = load <2 x i32>, ptr %[[FROM]], align 4
; ALL-NEXT:    br label %[[BB1]]
; ALL:       [[BB1]]:{{.*}}
; ALL-NEXT:    %[[TMP2:[^ ,]+]] = phi <2 x i32> [ %[[PAIR]], %[[BB]] ], [ zeroinitializer, %0 ]
; ALL-NEXT:    %[[TMP3:[^ ,]+]] = call i32 @llvm.dx.resource.getdimensions.x.tdx.RawBuffer_v2i32_1_0t(target("dx.RawBuffer", <2 x i32>, 1, 0) %[[OUT]])
; ALL-NEXT:    %[[INSIDE3:[^ ,]+]] = icmp ult i32 %[[I]], %[[TMP3]]
; ALL-NEXT:    br i1 %[[INSIDE3]], label %[[BB2:[^ ,]+]], label %[[BB3:[^ ,]+]]
; ALL:       [[BB2]]:{{.*}}
; ALL-NEXT:    store <2 x i32> %[[TMP2]], ptr %[[TO]], align 8
; ALL-NEXT:    br label %[[BB3]]
; ALL:       [[BB3]]:{{.*}}
; ALL-NEXT:    ret void
; ALL-NEXT:  }
;
; WRITES-LABEL: define void @main() #{{[0-9]+}} {
; WRITES-NEXT:    %[[IN:[^ ,]+]] = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i8_0_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
; WRITES-NEXT:    %[[OUT:[^ ,]+]] = call target("dx.RawBuffer", <2 x i32>, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_v2i32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr null)
; WRITES-NEXT:    %[[I:[^ ,]+]] = call i32 @llvm.dx.thread.id(i32 0)
; WRITES-NEXT:    %[[OFFSET:[^ ,]+]] = shl i32 %[[I]], 2
; WRITES-NEXT:    %[[FROM:[^ ,]+]] = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i8_0_0t(target("dx.RawBuffer", i8, 0, 0) %[[IN]], i32 %[[OFFSET]])
; WRITES-NEXT:    %[[TO:[^ ,]+]] = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_v2i32_1_0t(target("dx.RawBuffer", <2 x i32>, 1, 0) %[[OUT]], i32 %[[I]])
; WRITES-NEXT:    %[[PAIR:[^ ,]+]] = load <2 x i32>, ptr %[[FROM]], align 4
; WRITES-NEXT:    %[[TMP:[^ ,]+]] = call i32 @llvm.dx.resource.getdimensions.x.tdx.RawBuffer_v2i32_1_0t(target("dx.RawBuffer", <2 x i32>, 1, 0) %[[OUT]])
; WRITES-NEXT:    %[[INSIDE:[^ ,]+]] = icmp ult i32 %[[I]], %[[TMP]]
; WRITES-NEXT:    br i1 %[[INSIDE]], label %[[BB:[^ ,]+]], label %[[BB1:[^ ,]+]]
; WRITES:       [[BB]]:{{.*}}
; WRITES-NEXT:    store <2 x i32> %[[PAIR]], ptr %[[TO]], align 8
; WRITES-NEXT:    br label %[[BB1]]
; WRITES:       [[BB1]]:{{.*}}
; WRITES-NEXT:    ret void
; WRITES-NEXT:  }
  %in = call %bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call %pairs @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %i = call i32 @llvm.dx.thread.id(i32 0)
  %offset = shl i32 %i, 2
  %from = call ptr @llvm.dx.resource.getpointer(%bytes %in, i32 %offset)
  %to = call ptr @llvm.dx.resource.getpointer(%pairs %out, i32 %i)
  %pair = load <2 x i32>, ptr %from, align 4
  store <2 x i32> %pair, ptr %to
  ret void
}
