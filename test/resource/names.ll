; Any bytes may be in a name. The JSON still parses, and the other reports keep a name on one line.
; RUN: %opt -passes='print<dxil-resource-json>' -disable-output %s 2>&1 | dxil-json | FileCheck %s
; RUN: %opt -passes='print<dxil-resource>,print<dxil-resource-table>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=TEXT

%T = type target("dx.RawBuffer", i8, 0, 0)
@quotes = constant [8 x i8] c"a\22b\5Cc\0A\01\00"
@bytes = constant [5 x i8] c"\C3\A9\FFx\00"
@percent = constant [5 x i8] c"%s%n\00"

define void @"entry\22\0A\80"() "hlsl.shader"="com\22pute" {
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @quotes)
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @bytes)
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @percent)
  ret void
}

; CHECK:      entryPoints {"name": "entry\"\n\ufffd", "stage": "com\"pute"}
; CHECK-NEXT: {"name": "a\"b\\c\n\u0001", {{.*}} "uses": {"entry\"\n\ufffd": ["unused"]}
; CHECK-NEXT: {"name": "\u00e9\ufffdx",
; CHECK-NEXT: {"name": "%s%n",

; TEXT: Name: "a\22b\c\0A\01"
; TEXT: Name: "é\FFx"
; TEXT: Name: "%s%n"
; TEXT: ; a\22b\c\0A\01 texture
