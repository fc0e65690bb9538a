; Arithmetic on booleans, on odd and wide integers, and on vectors of every length.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: i1, i8, i24, i33, i64, i96, <1 x i32>, <3 x i1>, <2 x i16>, <7 x i32>
define T @add(T %a, T %b) {
  %r = add T %a, %b
  ret T %r
}
define T @sub(T %a, T %b) {
  %r = sub T %a, %b
  ret T %r
}
define T @mul(T %a, T %b) {
  %r = mul T %a, %b
  ret T %r
}
define T @xor(T %a, T %b) {
  %r = xor T %a, %b
  ret T %r
}
define B @eq(T %a, T %b) {
  %r = icmp eq T %a, %b
  ret B %r
}
define B @ult(T %a, T %b) {
  %r = icmp ult T %a, %b
  ret B %r
}
define B @uge(T %a, T %b) {
  %r = icmp uge T %a, %b
  ret B %r
}
define B @slt(T %a, T %b) {
  %r = icmp slt T %a, %b
  ret B %r
}
define B @sge(T %a, T %b) {
  %r = icmp sge T %a, %b
  ret B %r
}
define T @choose(B %c, T %a, T %b) {
  %r = select B %c, T %a, T %b
  ret T %r
}
define T @loop(T %a, T %b, i3 %n) {
entry:
  br label %loop
loop:
  %x = phi T [ %a, %entry ], [ %y, %loop ]
  %y = phi T [ %b, %entry ], [ %sum, %loop ]
  %i = phi i3 [ 0, %entry ], [ %next, %loop ]
  %sum = add T %x, %y
  %next = add i3 %i, 1
  %done = icmp eq i3 %i, %n
  br i1 %done, label %end, label %loop
end:
  ret T %x
}

; FOR: i7, i24, i33, i64, i96, i128, <5 x i8>
define T @shl(T %a, T %b) {
  %bits = and T %b, K(63)
  %twice = shl T %bits, K(1)
  %odd = or T %twice, %bits
  %low = and T %odd, K(127)
  %n = call T @llvm.umin(T %low, T K(BITS))
  %last = call T @llvm.usub.sat(T %n, T K(1))
  %r = shl T %a, %last
  ret T %r
}
define T @lshr(T %a, T %b) {
  %bits = and T %b, K(63)
  %twice = shl T %bits, K(1)
  %odd = or T %twice, %bits
  %low = and T %odd, K(127)
  %n = call T @llvm.umin(T %low, T K(BITS))
  %last = call T @llvm.usub.sat(T %n, T K(1))
  %r = lshr T %a, %last
  ret T %r
}
define T @ashr(T %a, T %b) {
  %bits = and T %b, K(63)
  %twice = shl T %bits, K(1)
  %odd = or T %twice, %bits
  %low = and T %odd, K(127)
  %n = call T @llvm.umin(T %low, T K(BITS))
  %last = call T @llvm.usub.sat(T %n, T K(1))
  %r = ashr T %a, %last
  ret T %r
}

; FOR: i8, i24, i32, i40, i64, <3 x i32>
define T @udiv(T %a, T %b) {
  %even = ashr T %b, K(2)
  %shifted = shl T %even, K(2)
  %d = or T %shifted, K(2)
  %r = udiv T %a, %d
  ret T %r
}
define T @urem(T %a, T %b) {
  %even = ashr T %b, K(2)
  %shifted = shl T %even, K(2)
  %d = or T %shifted, K(2)
  %r = urem T %a, %d
  ret T %r
}
define T @sdiv(T %a, T %b) {
  %even = ashr T %b, K(2)
  %shifted = shl T %even, K(2)
  %d = or T %shifted, K(2)
  %r = sdiv T %a, %d
  ret T %r
}
define T @srem(T %a, T %b) {
  %even = ashr T %b, K(2)
  %shifted = shl T %even, K(2)
  %d = or T %shifted, K(2)
  %r = srem T %a, %d
  ret T %r
}

; FOR: i1, i8, i24, i40
define float @signed_to_float(T %a) {
  %r = sitofp T %a to float
  ret float %r
}
define float @unsigned_to_float(T %a) {
  %r = uitofp T %a to float
  ret float %r
}
define i70 @extend(T %a) {
  %r = sext T %a to i70
  ret i70 %r
}
define i32 @switch(T %a) {
  switch T %a, label %other [ T 0, label %zero  T -1, label %ones ]
zero:
  ret i32 5
ones:
  ret i32 6
other:
  ret i32 7
}

; FOR: <4 x i8>, <32 x i1>, <2 x i16>, <1 x i32>
define i32 @join(T %a) {
  %r = bitcast T %a to i32
  ret i32 %r
}
define T @split(i32 %a) {
  %r = bitcast i32 %a to T
  ret T %r
}
define <8 x i4> @regroup(T %a) {
  %r = bitcast T %a to <8 x i4>
  ret <8 x i4> %r
}

; FOR: <4 x i1>, <4 x i32>, <9 x float>, <4 x i64>
define E @extract(T %a, i2 %i) {
  %r = extractelement T %a, i2 %i
  ret E %r
}
define T @insert(T %a, E %x, i2 %i) {
  %r = insertelement T %a, E %x, i2 %i
  ret T %r
}
define <3 x E> @shuffle(T %a, T %b) {
  %r = shufflevector T %a, T %b, <3 x i32> <i32 6, i32 0, i32 3>
  ret <3 x E> %r
}
