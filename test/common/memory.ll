; Accesses of another type than the memory's, and copies and fills, in each kind of memory.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: local, static, groupshared, buffer, cbuffer
define i8 @load_byte(T %m, i6 %i) {
  %p.n = zext i6 %i to i32
  %p = getelementptr [1 x i8], T %m, i32 %p.n
  %r = load i8, T %p, align 1
  ret i8 %r
}
define i16 @load_short(T %m, i5 %i) {
  %p.n = zext i5 %i to i32
  %p = getelementptr [2 x i8], T %m, i32 %p.n
  %r = load i16, T %p, align 2
  ret i16 %r
}
define i32 @load_unaligned_word(T %m, i5 %i) {
  %p.n = zext i5 %i to i32
  %p = getelementptr [1 x i8], T %m, i32 %p.n
  %r = load i32, T %p, align 1
  ret i32 %r
}
define i64 @load_long(T %m, i3 %i) {
  %p.n = zext i3 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  %r = load i64, T %p, align 4
  ret i64 %r
}
define <3 x i32> @load_across_rows(T %m, i2 %i) {
  %p.n = zext i2 %i to i32
  %p = getelementptr [12 x i8], T %m, i32 %p.n
  %r = load <3 x i32>, T %p, align 4
  ret <3 x i32> %r
}
define <8 x i32> @load_long_vector(T %m, i3 %i) {
  %p.n = zext i3 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  %r = load <8 x i32>, T %p, align 4
  ret <8 x i32> %r
}
define { i32, i16, i16 } @load_struct(T %m, i3 %i) {
  %p.n = zext i3 %i to i32
  %p = getelementptr [8 x i8], T %m, i32 %p.n
  %r = load { i32, i16, i16 }, T %p, align 4
  ret { i32, i16, i16 } %r
}
define <5 x i32> @copy_out(T %m, i3 %i) {
  %local = alloca <5 x i32>
  %p.n = zext i3 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  call void @llvm.memcpy(ptr %local, T %p, i32 20, i1 false)
  %r = load <5 x i32>, ptr %local
  ret <5 x i32> %r
}
define i32 @choose(T %m, i1 %c, i2 %i) {
  %p.n = zext i2 %i to i32
  %p = getelementptr [8 x i8], T %m, i32 %p.n
  %q = getelementptr i8, T %m, i32 44
  %either = select i1 %c, T %p, T %q
  %r = load i32, T %either
  ret i32 %r
}

; FOR: local, static, groupshared, buffer
define void @store_long(T %m, i3 %i, i64 %x) {
  %p.n = zext i3 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  store i64 %x, T %p, align 4
  ret void
}
define void @store_bytes(T %m, i4 %i, <4 x i8> %x) {
  %p.n = zext i4 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  store <4 x i8> %x, T %p, align 4
  ret void
}
define void @store_vector(T %m, i2 %i, <3 x i32> %x) {
  %p.n = zext i2 %i to i32
  %p = getelementptr [12 x i8], T %m, i32 %p.n
  store <3 x i32> %x, T %p, align 4
  ret void
}
define void @store_wide(T %m, i2 %i, i128 %x) {
  %p.n = zext i2 %i to i32
  %p = getelementptr [16 x i8], T %m, i32 %p.n
  store i128 %x, T %p, align 4
  ret void
}
define void @set(T %m, i8 %x, i3 %i) {
  %p.n = zext i3 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  call void @llvm.memset(T %p, i8 %x, i32 24, i1 false)
  ret void
}
define void @copy(T %m) {
  %q = getelementptr i8, T %m, i32 36
  call void @llvm.memcpy(T %m, T %q, i64 28, i1 false)
  ret void
}
define void @move(T %m, i3 %i, i3 %j, i3 %n) {
  %p.n = zext i3 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  %q.n = zext i3 %j to i32
  %q = getelementptr [4 x i8], T %m, i32 %q.n
  %words = zext i3 %n to i32
  %size = shl i32 %words, 2
  call void @llvm.memmove(T %p, T %q, i32 %size, i1 false)
  ret void
}
define void @walk(T %m, i3 %i) {
entry:
  %p.n = zext i3 %i to i32
  %p = getelementptr [4 x i8], T %m, i32 %p.n
  %end = getelementptr i8, T %m, i32 40
  br label %loop
loop:
  %at = phi T [ %p, %entry ], [ %next, %loop ]
  store i32 9, T %at
  %next = getelementptr i8, T %at, i32 4
  %done = icmp eq T %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; FOR: static, groupshared
define void @store_byte(T %m, i6 %i, i8 %x) {
  %p.n = zext i6 %i to i32
  %p = getelementptr [1 x i8], T %m, i32 %p.n
  store i8 %x, T %p, align 1
  ret void
}
define void @store_short(T %m, i5 %i, i16 %x) {
  %p.n = zext i5 %i to i32
  %p = getelementptr [2 x i8], T %m, i32 %p.n
  store i16 %x, T %p, align 2
  ret void
}
define void @store_unaligned_word(T %m, i5 %i, i32 %x) {
  %p.n = zext i5 %i to i32
  %p = getelementptr [1 x i8], T %m, i32 %p.n
  store i32 %x, T %p, align 1
  ret void
}
define void @set_bytes(T %m, i8 %x, i5 %n) {
  %p = getelementptr i8, T %m, i32 3
  %size = zext i5 %n to i32
  call void @llvm.memset(T %p, i8 %x, i32 %size, i1 false)
  ret void
}

; FOR: i32, <3 x i16>
define T @aggregate_phi(T %a, T %b, i3 %n) {
entry:
  %first = insertvalue { T, [2 x T] } zeroinitializer, T %a, 1, 0
  br label %loop
loop:
  %i = phi i3 [ 0, %entry ], [ %next, %loop ]
  %s = phi { T, [2 x T] } [ %first, %entry ], [ %turned, %loop ]
  %x = extractvalue { T, [2 x T] } %s, 0
  %y = extractvalue { T, [2 x T] } %s, 1, 0
  %sum = add T %x, %b
  %s1 = insertvalue { T, [2 x T] } %s, T %y, 0
  %turned = insertvalue { T, [2 x T] } %s1, T %sum, 1, 0
  %next = add i3 %i, 1
  %done = icmp eq i3 %i, %n
  br i1 %done, label %end, label %loop
end:
  %r = sub T %x, %y
  ret T %r
}
