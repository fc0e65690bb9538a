; Bindings that no table can describe. All of a module's faults are reported, with source lines.
; RUN: split-file %s %t
; DEFINE: %{print} = not %opt -passes='print<dxil-resource>' -disable-output
; DEFINE: %{check} = FileCheck --implicit-check-not=error: --implicit-check-not=Binding
; RUN: %{print} %t/ranges.ll 2>&1 | %{check} %t/ranges.ll
; RUN: %{print} %t/overlaps.ll 2>&1 | %{check} %t/overlaps.ll
; RUN: %{print} %t/variable.ll 2>&1 | %{check} %t/variable.ll
; RUN: %{print} %t/counters.ll 2>&1 | %{check} %t/counters.ll
; RUN: %if llvm-22 %{ %{print} %t/old.ll 2>&1 | %{check} %t/old.ll %}
; RUN: %{print} %t/lowered.ll 2>&1 | %{check} %t/lowered.ll

;--- ranges.ll
%T = type target("dx.RawBuffer", i8, 0, 0)
@a = constant [2 x i8] c"a\00"
@external = external constant [2 x i8]

define void @f() !dbg !3 {
  ; CHECK: error: a.hlsl:7:3: in function 'f', at '%long': resource 'a' has a range that runs past the last register
  %long = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 -2, i32 3, i32 0, ptr @a), !dbg !DILocation(line: 7, column: 3, scope: !3)
  ; CHECK: error: a.hlsl:8: in function 'f': resource t4294967295, space1 has a range that runs past the last register
  call %T @llvm.dx.resource.handlefrombinding(i32 1, i32 -1, i32 2, i32 0, ptr null), !dbg !DILocation(line: 8, scope: !3)
  ; CHECK: error: in function 'f': resource t0, space2 has 4 elements, so index 4 is out of range
  call %T @llvm.dx.resource.handlefrombinding(i32 2, i32 0, i32 4, i32 4, ptr null)
  ; CHECK: error: in function 'f': resource number 9 has 1 element, so index -1 is out of range
  call %T @llvm.dx.resource.handlefromimplicitbinding(i32 9, i32 2, i32 1, i32 -1, ptr null)
  ; CHECK: error: in function 'f': the resource's name must be null or a constant string
  call %T @llvm.dx.resource.handlefrombinding(i32 3, i32 0, i32 1, i32 0, ptr @external)
  ; CHECK: error: in function 'f': space 4 has no room for resource 'a'; give it a register in another space
  call %T @llvm.dx.resource.handlefrombinding(i32 4, i32 1, i32 -1, i32 0, ptr null)
  call %T @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 4, i32 2, i32 0, ptr @a)
  ; CHECK: error: in function 'f': space 5 has no room for resource number 1
  call %T @llvm.dx.resource.handlefrombinding(i32 5, i32 9, i32 -1, i32 0, ptr null)
  call %T @llvm.dx.resource.handlefromimplicitbinding(i32 1, i32 5, i32 -1, i32 0, ptr null)
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "a.hlsl", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)

;--- overlaps.ll
%T = type target("dx.RawBuffer", i8, 0, 0)
@a = constant [2 x i8] c"a\00"
@b = constant [2 x i8] c"b\00"
@c = constant [2 x i8] c"c\00"

define void @f() {
  ; CHECK: error: in function 'f': 'b' (t0) overlaps 'a' (t0) in space 0; give one of them another register
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @a)
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @b)
  call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @a)
  ; CHECK: error: in function 'f': 'b' (t3) overlaps 'a' (t2 to t9) in space 1
  ; CHECK: error: in function 'f': 'c' (t9 onwards) overlaps 'a' (t2 to t9) in space 1
  call %T @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 8, i32 0, ptr @a)
  call %T @llvm.dx.resource.handlefrombinding(i32 1, i32 3, i32 1, i32 0, ptr @b)
  call %T @llvm.dx.resource.handlefrombinding(i32 1, i32 9, i32 -1, i32 0, ptr @c)
  ; A neighbour and another class do not overlap; another type does.
  call %T @llvm.dx.resource.handlefrombinding(i32 2, i32 0, i32 2, i32 0, ptr @a)
  call %T @llvm.dx.resource.handlefrombinding(i32 2, i32 2, i32 1, i32 0, ptr null)
  call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 2, i32 1, i32 0, ptr null)
  ; CHECK: error: in function 'f': an unnamed resource (t2) overlaps an unnamed resource (t2) in space 2
  call target("dx.RawBuffer", i32, 0, 0) @llvm.dx.resource.handlefrombinding(i32 2, i32 2, i32 1, i32 0, ptr null)
  ret void
}

;--- variable.ll
%T = type target("dx.RawBuffer", i8, 0, 0)

define void @f(i32 %n) "hlsl.shader"="compute" {
  ; CHECK: error: in function 'f', at '%space': the binding is not constant; only the index into its range may vary at run time
  ; CHECK: error: in function 'f', at '%bound': the binding is not constant
  ; CHECK: error: in function 'f', at '%size': the binding is not constant
  %space = call %T @llvm.dx.resource.handlefrombinding(i32 %n, i32 0, i32 1, i32 0, ptr null)
  %bound = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 %n, i32 1, i32 0, ptr null)
  %size = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 %n, i32 0, ptr null)
  ret void
}

;--- counters.ll
%T = type target("dx.RawBuffer", i32, 1, 0)

define void @f(i1 %c, i8 %step) {
  ; CHECK: error: in function 'f', at '%u1': the counter of resource u1, space0 is both incremented and decremented; a shader may move it one way only
  %u0 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u1 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %either = select i1 %c, %T %u0, %T %u1
  call i32 @llvm.dx.resource.updatecounter(%T %either, i8 1)
  call i32 @llvm.dx.resource.updatecounter(%T %u1, i8 -1)
  ret void
}

;--- old.ll
%T = type target("dx.RawBuffer", i8, 0, 0)
declare %T @llvm.dx.handle.fromBinding(i32, i32, i32, i32, i1)

define void @f() {
  ; CHECK: error: in function 'f': 'llvm.dx.handle.fromBinding' {{.*}} run 'll-upgrade'
  call %T @llvm.dx.handle.fromBinding(i32 0, i32 0, i32 1, i32 0, i1 false)
  ret void
}

;--- lowered.ll
; CHECK: error: the module is already lowered; print its resources before 'dxil-lower'
!dx.entryPoints = !{!0}
!0 = !{}
