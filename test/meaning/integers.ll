; Division by zero, overflow and long shifts give some value, and the code around them stays.
; REQUIRES: vulkan
; RUN: %ir-values

define i32 @mean(i32 %sum, i32 %count) {
  %q = udiv i32 %sum, %count
  %none = icmp eq i32 %count, 0
  br i1 %none, label %empty, label %done
empty:
  br label %done
done:
  %r = phi i32 [ 77, %empty ], [ %q, %0 ]
  ret i32 %r
}
; 7 0 = 77
; 7 2 = 3

define i32 @signed_remainder(i32 %a, i32 %b) {
  %m = srem i32 %a, %b
  %none = icmp eq i32 %b, 0
  %r = select i1 %none, i32 77, i32 %m
  ret i32 %r
}
; -7 0 = 77
; -7 2 = -1
; 5 -1 = 0

define i32 @least_by_minus_one(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  %overflows = icmp eq i32 %a, -2147483648
  %r = select i1 %overflows, i32 77, i32 %q
  ret i32 %r
}
; -2147483648 -1 = 77
; 5 -1 = -5

; A quotient can be larger than its dividend.
define i32 @masked_quotient(i32 %a, i32 %b) {
  %byte = and i32 %a, 255
  %q = udiv i32 %byte, %b
  %low = and i32 %q, 255
  %r = lshr i32 %low, 8
  %nothing = and i32 %q, 0
  %sum = add i32 %r, %nothing
  %s = add i32 %sum, 5
  ret i32 %s
}
; 9 0 = 5

define i32 @divided_by_a_quotient(i32 %a, i32 %b) {
  %n = udiv i32 %a, %b
  %q = udiv i32 1000, %n
  %none = icmp eq i32 %n, 0
  %r = select i1 %none, i32 77, i32 %q
  ret i32 %r
}
; 1 2 = 77
; 8 2 = 250

; Only splitting the wide integer shows that the divisor is 0.
define i32 @late_zero(i32 %a, i32 %b) {
  %wide = zext i32 %b to i64
  %high = lshr i64 %wide, 32
  %n = trunc i64 %high to i32
  %q = udiv i32 %a, %n
  %nothing = and i32 %q, %n
  %r = or i32 %nothing, %b
  ret i32 %r
}
; 3 9 = 9

define i32 @one_lane_by_zero(i32 %a, i32 %b) {
  %n = insertelement <3 x i32> <i32 8, i32 8, i32 8>, i32 %a, i32 1
  %d = insertelement <3 x i32> <i32 0, i32 1, i32 4>, i32 %b, i32 1
  %q = udiv <3 x i32> %n, %d
  %bits = or <3 x i32> %q, <i32 -1, i32 0, i32 0>
  %r = call i32 @llvm.vector.reduce.add(<3 x i32> %bits)
  ret i32 %r
}
; 9 3 = 4

define i32 @unrolled_through_zero(i32 %a) {
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %sum = phi i32 [ 0, %0 ], [ %more, %loop ]
  %q = udiv i32 %a, %i
  %counts = icmp ne i32 %i, 0
  %mask = sext i1 %counts to i32
  %part = and i32 %q, %mask
  %more = add i32 %sum, %part
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}
; 12 = 22

define i32 @grows(i32 %x) {
  %next = add nsw i32 %x, 1
  %is = icmp sgt i32 %next, %x
  %r = zext i1 %is to i32
  ret i32 %r
}
; 2147483647 = 0
; 3 = 1

define i32 @square_masked(i32 %x) {
  %square = mul nsw i32 %x, %x
  %r = and i32 %square, 2147483647
  ret i32 %r
}
; 50000 = 352516352

define i32 @flags(i32 %x) {
  %twice = shl nuw i32 %x, 1
  %half = lshr exact i32 %twice, 1
  %odd = lshr exact i32 %half, 1
  %even = shl i32 %odd, 1
  %both = or disjoint i32 %even, 2
  %r = sub i32 %both, %even
  %sum = add i32 %r, %even
  ret i32 %sum
}
; 0x80000007 = 6

define i32 @negative_magnitude(i32 %x) {
  %m = call i32 @llvm.abs(i32 %x, i1 true)
  %r = lshr i32 %m, 31
  ret i32 %r
}
; -2147483648 = 1

define i32 @zeros_of_nothing(i32 %x) {
  %a = call i32 @llvm.ctlz(i32 %x, i1 true)
  %b = call i32 @llvm.cttz(i32 %x, i1 true)
  %sum = add i32 %a, %b
  %r = lshr i32 %sum, 6
  ret i32 %r
}
; 0 = 1

define i32 @long_shift(i32 %x, i32 %n) {
  %left = shl i32 %x, %n
  %right = ashr i32 %left, %n
  %r = add i32 %left, %right
  ret i32 %r
}
; 3 33 = 9

define i32 @not_invariant(i32 %x) {
  %place = alloca [2 x i32]
  %index = and i32 %x, 1
  %either = getelementptr i32, ptr %place, i32 %index
  store i32 3, ptr %place
  call ptr @llvm.invariant.start(i64 4, ptr %either)
  %before = load i32, ptr %either
  store i32 %x, ptr %place
  %after = load i32, ptr %either
  %r = add i32 %before, %after
  ret i32 %r
}
; 10 = 13

define i32 @broken_promises(i32 noundef %x) {
  %small = icmp ult i32 %x, 8
  call void @llvm.assume(i1 %small)
  %place = alloca i32
  store i32 %x, ptr %place
  %y = load i32, ptr %place, !range !{i32 0, i32 4}, !noundef !{}
  %r = lshr i32 %y, 3
  ret i32 %r
}
; 100 = 12

define i32 @converted(float %x) {
  %n = fptoui float %x to i32
  %fits = fcmp oge float %x, 0.0
  %mask = sext i1 %fits to i32
  %part = and i32 %n, %mask
  %r = add i32 %part, 5
  ret i32 %r
}
; -3 = 5
; nan = 5
; 3.5 = 8

define i32 @not_a_number(float %x) {
  %y = fmul nnan ninf float %x, 2.0
  %is = fcmp nnan uno float %y, %y
  %r = zext i1 %is to i32
  ret i32 %r
}
; nan = 1
