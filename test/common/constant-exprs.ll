; Constant expressions become instructions: nested, inside aggregates, and in a phi on their edge.
; RUN: %opt %s -S -passes=spirv-lower-constant-exprs | FileCheck %s
target triple = "spirv64-unknown-unknown"
@g = addrspace(1) global [8 x i32] zeroinitializer
; CHECK: @kept = addrspace(1) global i64 ptrtoint (ptr addrspace(1) @g to i64)
@kept = addrspace(1) global i64 ptrtoint (ptr addrspace(1) @g to i64)

; CHECK-LABEL: @nested
; CHECK-NEXT: [[A:%.*]] = getelementptr i8, ptr addrspace(1) @g, i64 4
; CHECK-NEXT: [[B:%.*]] = ptrtoint ptr addrspace(1) [[A]] to i64
; CHECK-NEXT: [[C:%.*]] = add i64 [[B]], 3
; CHECK-NEXT: [[D:%.*]] = insertelement <2 x i64> {{.*}}, i64 [[C]], i{{32|64}} 0
; CHECK-NEXT: [[E:%.*]] = insertelement <2 x i64> [[D]], i64 7, i{{32|64}} 1
; CHECK-NEXT: [[F:%.*]] = insertvalue { <2 x i64> } poison, <2 x i64> [[E]], 0
; CHECK-NEXT: ret { <2 x i64> } [[F]]
define { <2 x i64> } @nested() {
  ret { <2 x i64> } { <2 x i64> <i64 add (i64 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 4) to i64), i64 3), i64 7> }
}

; Two edges from one block must bring one value.
; CHECK-LABEL: @edges
; CHECK: [[TWICE:%.*]] = getelementptr i8, ptr addrspace(1) @g, i64 8
; CHECK-NEXT: switch
; CHECK: other:
; CHECK-NEXT: [[ONCE:%.*]] = getelementptr i8, ptr addrspace(1) @g, i64 12
; CHECK: phi ptr addrspace(1) [ [[TWICE]], %entry ], [ [[TWICE]], %entry ], [ [[ONCE]], %other ]
define ptr addrspace(1) @edges(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %end  i32 2, label %end ]
other:
  br label %end
end:
  %p = phi ptr addrspace(1) [ getelementptr (i8, ptr addrspace(1) @g, i64 8), %entry ],
                            [ getelementptr (i8, ptr addrspace(1) @g, i64 8), %entry ],
                            [ getelementptr (i8, ptr addrspace(1) @g, i64 12), %other ]
  ret ptr addrspace(1) %p
}
