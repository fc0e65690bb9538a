; `dxil-verify` holds a library to the rules that its container is held to.
; RUN: not %opt -passes=dxil-lower,dxil-verify -disable-output %s 2>&1 | FileCheck %s
; CHECK-DAG: error: {{.*}}'wide'{{.*}} it passes a value of type ptr
; CHECK-DAG: error: {{.*}}'place'{{.*}} cannot be used in a function that a library exports
; CHECK-DAG: error: {{.*}} its type must begin with a texel, of at most 16 bytes
target triple = "dxil-pc-shadermodel6.6-library"

%long = type { [5 x float] }
@name = private constant [2 x i8] c"B\00", !shader.symbol !0

define void @wide(ptr %unstated) {
  ret void
}

define i32 @place() {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  ret i32 %id
}

define float @texel() {
  %buffer = call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %pointer = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", float, 0, 0, 0) %buffer, i32 0)
  %value = load float, ptr %pointer
  ret float %value
}

!0 = !{!"", %long poison}
