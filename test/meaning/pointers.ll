; Pointers may be null, lie in memory and in tables, and pass through integers. Here they have the
; target's own size, which is 32 bits in DXIL; test/kernels has those of a CPU.
; REQUIRES: vulkan
; RUN: %ir-values

@low = internal constant [3 x i32] [i32 10, i32 11, i32 12]
@high = internal constant [2 x i32] [i32 20, i32 21]
@table = internal constant [4 x { i8, ptr }] [
  { i8, ptr } { i8 1, ptr @low },
  { i8, ptr } { i8 2, ptr getelementptr (i32, ptr @high, i32 1) },
  { i8, ptr } { i8 3, ptr null },
  { i8, ptr } { i8 4, ptr getelementptr (i32, ptr @low, i32 2) }]

define internal POINTER @word(i32 %index) {
  %words = call WORDS(i32) @llvm.SHADER.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = call POINTER @llvm.SHADER.resource.getpointer(WORDS(i32) %words, i32 %index)
  ret POINTER %at
}

define i32 @from_table(i32 %row) {
  %slot = getelementptr { i8, ptr }, ptr @table, i32 %row, i32 1
  %pointer = load ptr, ptr %slot
  %is_null = icmp eq ptr %pointer, null
  br i1 %is_null, label %none, label %some
none:
  ret i32 -1
some:
  %value = load i32, ptr %pointer
  ret i32 %value
}
; 0 = 10
; 1 = 21
; 2 = -1
; 3 = 12

define i32 @null_or_word(i32 %index) {
  %is_odd = trunc i32 %index to i1
  %at = call POINTER @word(i32 %index)
  %pointer = select i1 %is_odd, POINTER %at, POINTER null
  %is_set = icmp ne POINTER %pointer, null
  br i1 %is_set, label %some, label %none
none:
  ret i32 -1
some:
  %value = load i32, POINTER %pointer
  ret i32 %value
}
; 7 = 7
; 8 = -1

define i32 @difference(i32 %a, i32 %b) {
  %first = call POINTER @word(i32 %a)
  %start = call POINTER @word(i32 1)
  %second = getelementptr i32, POINTER %start, i32 %b
  %x = ptrtoint POINTER %first to i32
  %y = ptrtoint POINTER %second to i32
  %bytes = sub i32 %x, %y
  ret i32 %bytes
}
; 9 2 = 24
; 2 9 = -32

; One pointer starts in its element, and the other steps there from the first.
define i32 @order(i32 %a, i32 %b) {
  %first = call POINTER @word(i32 %a)
  %start = call POINTER @word(i32 0)
  %second = getelementptr i32, POINTER %start, i32 %b
  %is_below = icmp ult POINTER %first, %second
  %is_same = icmp eq POINTER %first, %second
  %below = zext i1 %is_below to i32
  %result = select i1 %is_same, i32 2, i32 %below
  ret i32 %result
}
; 3 5 = 1
; 5 5 = 2
; 5 3 = 0

; It ends at a pointer before the array.
define i32 @backwards(i32 %last) {
entry:
  %end = getelementptr i32, ptr @low, i32 %last
  br label %loop
loop:
  %at = phi ptr [ %end, %entry ], [ %before, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %value = load i32, ptr %at
  %more = add i32 %sum, %value
  %before = getelementptr i32, ptr %at, i32 -1
  %goes_on = icmp uge ptr %before, @low
  br i1 %goes_on, label %loop, label %done
done:
  ret i32 %more
}
; 2 = 33
; 0 = 10

; A store through one of two pointers in a local array reaches a variable, or the buffer.
define i32 @through_local(i32 %which) {
  %variable = alloca i32
  %slots = alloca [2 x ptr]
  store i32 5, ptr %variable
  %in_buffer = call POINTER @word(i32 200)
  store i32 6, POINTER %in_buffer
  %number = ptrtoint POINTER %in_buffer to i64
  %same = inttoptr i64 %number to ptr
  store ptr %variable, ptr %slots
  %second = getelementptr ptr, ptr %slots, i32 1
  store ptr %same, ptr %second
  %slot = getelementptr ptr, ptr %slots, i32 %which
  %pointer = load ptr, ptr %slot
  store i32 9, ptr %pointer
  %a = load i32, ptr %variable
  %b = load i32, POINTER %in_buffer
  %tens = mul i32 %a, 10
  %result = add i32 %tens, %b
  ret i32 %result
}
; 0 = 96
; 1 = 59

define internal i32 @double(i32 %x) {
  %y = shl i32 %x, 1
  ret i32 %y
}
define internal i32 @negate(i32 %x) {
  %y = sub i32 0, %x
  ret i32 %y
}
define i32 @indirect(i32 %which, i32 %x) {
  %is_first = icmp eq i32 %which, 0
  %callee = select i1 %is_first, ptr @double, ptr @negate
  %y = call i32 %callee(i32 %x)
  ret i32 %y
}
; 0 4 = 8
; 1 4 = -4

declare i32 @memcmp(ptr, ptr, i32)
@left = internal constant [4 x i8] c"ab\80d"
@right = internal constant [4 x i8] c"abcz"
define i32 @compared(i32 %count) {
  %order = call i32 @memcmp(ptr @left, ptr @right, i32 %count)
  %sign = call i32 @llvm.scmp(i32 %order, i32 0)
  ret i32 %sign
}
; 0 = 0
; 2 = 0
; 4 = 1
