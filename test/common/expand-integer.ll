; The integer intrinsics that the optimizer invents, and those of the shader dialects.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: i8, i16, i32, i48, i64, <3 x i32>
define T @smax_(T %a, T %b) {
  %r = call T @llvm.smax(T %a, T %b)
  ret T %r
}
define T @smin_(T %a, T %b) {
  %r = call T @llvm.smin(T %a, T %b)
  ret T %r
}
define T @umax_(T %a, T %b) {
  %r = call T @llvm.umax(T %a, T %b)
  ret T %r
}
define T @umin_(T %a, T %b) {
  %r = call T @llvm.umin(T %a, T %b)
  ret T %r
}
define T @uadd.sat(T %a, T %b) {
  %r = call T @llvm.uadd.sat(T %a, T %b)
  ret T %r
}
define T @usub.sat(T %a, T %b) {
  %r = call T @llvm.usub.sat(T %a, T %b)
  ret T %r
}
define T @sadd.sat(T %a, T %b) {
  %r = call T @llvm.sadd.sat(T %a, T %b)
  ret T %r
}
define T @ssub.sat(T %a, T %b) {
  %r = call T @llvm.ssub.sat(T %a, T %b)
  ret T %r
}
define { T, B } @usub.with.overflow(T %a, T %b) {
  %r = call { T, B } @llvm.usub.with.overflow(T %a, T %b)
  ret { T, B } %r
}
define { T, B } @umul.with.overflow(T %a, T %b) {
  %r = call { T, B } @llvm.umul.with.overflow(T %a, T %b)
  ret { T, B } %r
}
define { T, B } @sadd.with.overflow(T %a, T %b) {
  %r = call { T, B } @llvm.sadd.with.overflow(T %a, T %b)
  ret { T, B } %r
}
define { T, B } @ssub.with.overflow(T %a, T %b) {
  %r = call { T, B } @llvm.ssub.with.overflow(T %a, T %b)
  ret { T, B } %r
}
define { T, B } @smul.with.overflow(T %a, T %b) {
  %r = call { T, B } @llvm.smul.with.overflow(T %a, T %b)
  ret { T, B } %r
}
define I @scmp_(T %a, T %b) {
  %r = call I @llvm.scmp(T %a, T %b)
  ret I %r
}
define I @ucmp_(T %a, T %b) {
  %r = call I @llvm.ucmp(T %a, T %b)
  ret I %r
}
define T @fshl_(T %a, T %b, T %c) {
  %r = call T @llvm.fshl(T %a, T %b, T %c)
  ret T %r
}
define T @fshr_(T %a, T %b, T %c) {
  %r = call T @llvm.fshr(T %a, T %b, T %c)
  ret T %r
}
define T @abs_(T %a) {
  %r = call T @llvm.abs(T %a, i1 false)
  ret T %r
}
define T @ctlz_(T %a) {
  %r = call T @llvm.ctlz(T %a, i1 false)
  ret T %r
}
define T @cttz_(T %a) {
  %r = call T @llvm.cttz(T %a, i1 false)
  ret T %r
}
define T @ctpop_(T %a) {
  %r = call T @llvm.ctpop(T %a)
  ret T %r
}
define T @bitreverse_(T %a) {
  %r = call T @llvm.bitreverse(T %a)
  ret T %r
}
define T @ushl.sat(T %a, T %b) {
  %n = and T %b, K(7)
  %r = call T @llvm.ushl.sat(T %a, T %n)
  ret T %r
}
define T @sshl.sat(T %a, T %b) {
  %n = and T %b, K(7)
  %r = call T @llvm.sshl.sat(T %a, T %n)
  ret T %r
}
define T @rotate(T %a) {
  %r = call T @llvm.fshr(T %a, T %a, T K(5))
  ret T %r
}

; FOR: i16, i32, i48, i64, <2 x i32>
define T @bswap_(T %a) {
  %r = call T @llvm.bswap(T %a)
  ret T %r
}

; FOR: <1 x i32>, <4 x i1>, <6 x i32>
define E @vector.reduce.add(T %a) {
  %r = call E @llvm.vector.reduce.add(T %a)
  ret E %r
}
define E @vector.reduce.mul(T %a) {
  %r = call E @llvm.vector.reduce.mul(T %a)
  ret E %r
}
define E @vector.reduce.and(T %a) {
  %r = call E @llvm.vector.reduce.and(T %a)
  ret E %r
}
define E @vector.reduce.or(T %a) {
  %r = call E @llvm.vector.reduce.or(T %a)
  ret E %r
}
define E @vector.reduce.xor(T %a) {
  %r = call E @llvm.vector.reduce.xor(T %a)
  ret E %r
}
define E @vector.reduce.smax(T %a) {
  %r = call E @llvm.vector.reduce.smax(T %a)
  ret E %r
}
define E @vector.reduce.smin(T %a) {
  %r = call E @llvm.vector.reduce.smin(T %a)
  ret E %r
}
define E @vector.reduce.umax(T %a) {
  %r = call E @llvm.vector.reduce.umax(T %a)
  ret E %r
}
define E @vector.reduce.umin(T %a) {
  %r = call E @llvm.vector.reduce.umin(T %a)
  ret E %r
}

; FOR: <4 x i32>
define T @sclamp(T %a, T %b, T %c) {
  %top = call T @llvm.smax(T %b, T %c)
  %r = call T @llvm.SHADER.sclamp(T %a, T %b, T %top)
  ret T %r
}
define T @sclamp.cpu(T %a, T %b, T %c) {
  %low = call T @llvm.smin(T %a, T %c)
  %r = call T @llvm.smax(T %low, T %b)
  ret T %r
}
define T @uclamp(T %a, T %b, T %c) {
  %top = call T @llvm.umax(T %b, T %c)
  %r = call T @llvm.SHADER.uclamp(T %a, T %b, T %top)
  ret T %r
}
define T @uclamp.cpu(T %a, T %b, T %c) {
  %low = call T @llvm.umin(T %a, T %c)
  %r = call T @llvm.umax(T %low, T %b)
  ret T %r
}
define E @dot(T %a, T %b) {
  %r = call E @llvm.SHADER.sdot(T %a, T %b)
  ret E %r
}
define E @dot.cpu(T %a, T %b) {
  %p = mul T %a, %b
  %r = call E @llvm.vector.reduce.add(T %p)
  ret E %r
}
define I @sign(T %a) {
  %r = call I @llvm.SHADER.sign(T %a)
  ret I %r
}
define I @sign.cpu(T %a) {
  %r = call I @llvm.scmp(T %a, T K(0))
  ret I %r
}
define i1 @all(T %a) {
  %r = call i1 @llvm.SHADER.all(T %a)
  ret i1 %r
}
define i1 @all.cpu(T %a) {
  %set = icmp ne T %a, K(0)
  %r = call i1 @llvm.vector.reduce.and(B %set)
  ret i1 %r
}
define i1 @any(T %a) {
  %r = call i1 @llvm.SHADER.any(T %a)
  ret i1 %r
}
define i1 @any.cpu(T %a) {
  %set = icmp ne T %a, K(0)
  %r = call i1 @llvm.vector.reduce.or(B %set)
  ret i1 %r
}

; For 32 bits DXIL has an operation of its own, which dxil-spirv turns into invalid SPIR-V.
; FOR: i8, i48, <2 x i16>
define { T, B } @uadd.with.overflow(T %a, T %b) {
  %r = call { T, B } @llvm.uadd.with.overflow(T %a, T %b)
  ret { T, B } %r
}
