; What was never written, or lies past the end, has some value, and the code around it stays.
; REQUIRES: vulkan
; RUN: %ir-values

define i32 @either_way(i32 %x) {
  %never_set = alloca i32
  %y = load i32, ptr %never_set, !noundef !{}
  %same = icmp eq i32 %x, %y
  br i1 %same, label %yes, label %no
yes:
  br label %no
no:
  %first = phi i32 [ 1, %yes ], [ 0, %0 ]
  %differs = icmp ne i32 %x, %y
  %second = zext i1 %differs to i32
  %r = add i32 %first, %second
  ret i32 %r
}
; 0 = 1
; 9 = 1

define i32 @poison_operands(i32 %x) {
  %product = mul i32 poison, 0
  %lanes = shufflevector <2 x i32> <i32 1, i32 1>, <2 x i32> poison, <2 x i32> <i32 poison, i32 3>
  %lane = call i32 @llvm.vector.reduce.or(<2 x i32> %lanes)
  %nothing = and i32 %lane, 0
  %sum = add i32 %product, %nothing
  %r = add i32 %x, %sum
  ret i32 %r
}
; 9 = 9

define internal i32 @ignores_its_first(i32 %ignored, i32 %x) {
  %nothing = and i32 %ignored, 0
  %r = or i32 %nothing, %x
  ret i32 %r
}
; 1 2 = 2

define i32 @poison_argument(i32 %x) {
  %r = call i32 @ignores_its_first(i32 poison, i32 %x)
  ret i32 %r
}
; 9 = 9

@table = internal constant [3 x i32] [i32 1, i32 2, i32 3]

define i32 @past_a_table(i32 %last) {
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %sum = phi i32 [ 0, %0 ], [ %more, %loop ]
  %p = getelementptr inbounds [3 x i32], ptr @table, i32 0, i32 %i
  %x = load i32, ptr %p
  %counts = icmp ult i32 %i, 3
  %weight = zext i1 %counts to i32
  %part = mul i32 %x, %weight
  %more = add i32 %sum, %part
  %next = add i32 %i, 1
  %again = icmp ule i32 %next, %last
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}
; 4 = 6

; The store reaches neither another element nor another variable.
define i32 @store_past_the_end(i32 %i, i32 %j) {
  %a = alloca [2 x i32]
  %b = alloca [2 x i32]
  store [2 x i32] [i32 1, i32 2], ptr %a
  store [2 x i32] [i32 10, i32 20], ptr %b
  %wild = getelementptr inbounds [2 x i32], ptr %a, i32 0, i32 %i
  store i32 500, ptr %wild
  %in_a = getelementptr inbounds [2 x i32], ptr %a, i32 0, i32 %j
  %in_b = getelementptr inbounds [2 x i32], ptr %b, i32 0, i32 %j
  %x = load i32, ptr %in_a
  %y = load i32, ptr %in_b
  %r = add i32 %x, %y
  ret i32 %r
}
; 2 0 = 11
; 3 1 = 22
; -1 1 = 22
; 100000000 1 = 22
; 1 1 = 520

define i32 @missing_lane(i32 %i) {
  %v = insertelement <3 x i32> <i32 1, i32 2, i32 3>, i32 50, i32 %i
  %sum = call i32 @llvm.vector.reduce.add(<3 x i32> %v)
  %lane = extractelement <3 x i32> %v, i32 %i
  %is_there = icmp ult i32 %i, 3
  %mask = sext i1 %is_there to i32
  %part = and i32 %lane, %mask
  %r = add i32 %sum, %part
  ret i32 %r
}
; 7 = 6
; 1 = 104

define internal i32 @falls_off(i32 %x) {
  %known = icmp eq i32 %x, 1
  br i1 %known, label %gives, label %end
gives:
  ret i32 30
end:
  unreachable
}
; 1 = 30

define i32 @after_a_missing_return(i32 %x) {
  %y = call i32 @falls_off(i32 %x)
  %known = icmp eq i32 %x, 1
  %r = select i1 %known, i32 %y, i32 7
  ret i32 %r
}
; 2 = 7

define internal void @lacks_a_default(i32 %x, ptr %place) {
  switch i32 %x, label %end [ i32 0, label %first
                              i32 1, label %last ]
first:
  ret void
last:
  store i32 7, ptr %place
  ret void
end:
  unreachable
}

define i32 @takes_no_other_case(i32 %x) {
  %place = alloca i32
  store i32 3, ptr %place
  call void @lacks_a_default(i32 %x, ptr %place)
  %r = load i32, ptr %place
  ret i32 %r
}
; 5 = 3
; 1 = 7

; dxil-spirv loses the phis of a loop that has two ways in and two ways back.
define i32 @collatz(i32 %start) personality ptr @unwinder {
  %big = icmp ugt i32 %start, 1000
  br i1 %big, label %clamp, label %head
clamp:
  br label %head
head:
  %x = phi i32 [ %start, %0 ], [ 1000, %clamp ], [ %half, %even ], [ %up, %odd ]
  %n = phi i32 [ 0, %0 ], [ 0, %clamp ], [ %next, %even ], [ %next, %odd ]
  %stop = icmp ult i32 %x, 2
  br i1 %stop, label %done, label %body
body:
  %next = add i32 %n, 1
  %bit = trunc i32 %x to i1
  br i1 %bit, label %odd, label %even
even:
  %half = lshr i32 %x, 1
  br label %head, !llvm.loop !0
odd:
  %three = mul i32 %x, 3
  %up = add i32 %three, 1
  br label %head, !llvm.loop !0
done:
  ret i32 %n
}
; 6 = 8

declare i32 @unwinder(...)
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}

define i32 @unwritten_member(i32 %a) {
  %c = icmp eq i32 %a, 0
  %pair = select i1 %c, { i32, i32 } { i32 5, i32 poison }, { i32, i32 } poison
  %member = extractvalue { i32, i32 } %pair, 1
  %nothing = and i32 %member, 0
  %r = add i32 %nothing, 7
  ret i32 %r
}
; 0 = 7

@half_written = internal constant { i32, i32 } { i32 1, i32 poison }
define i32 @unwritten_constant_member(i32 %a) {
  %pair = load { i32, i32 }, ptr @half_written
  %member = extractvalue { i32, i32 } %pair, 1
  %nothing = and i32 %member, %a
  %r = add i32 %nothing, 7
  ret i32 %r
}
; 0 = 7
