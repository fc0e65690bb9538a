; The printer spells each call exactly as LLVM does, though it prints most of them from a pattern.
; RUN: %opt -S %s | grep ' = .*handlefrombinding' | sort > %t.expected
; RUN: %opt -passes='print<dxil-resource>' -disable-output %s 2>&1 \
; RUN:   | sed -n 's/^Call bound to [0-9]*://p' | sort > %t.printed
; RUN: count 9 < %t.printed
; RUN: diff %t.expected %t.printed

target triple = "dxil-pc-shadermodel6.6-library"
%Bytes = type target("dx.RawBuffer", i8, 0, 0)
@"a (b)" = private constant [2 x i8] c"A\00"

define void @f(i32 %0, i32 %"i j") {
  %plain = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 0, ptr null)
  %2 = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %0, ptr null)
  %"x)" = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %"i j", ptr null)
  %tail = tail call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 1, ptr null)
  %group = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 2, ptr null) #0
  %named = call %Bytes @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 2, i32 0, ptr @"a (b)")
  %marked = call %Bytes @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 2, i32 1, ptr nonnull @"a (b)")
  %noted = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 3, ptr null), !note !{}
  ret void
}

define void @g(i32 %0, i32 %1) {
  %3 = call %Bytes @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 4, i32 %1, ptr null)
  ret void
}

attributes #0 = { "any" }
