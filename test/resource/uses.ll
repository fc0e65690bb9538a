; How each entry point uses each resource: through helpers, pointers, `select` and `phi`. The verifier
; refuses a `phi` of handles, which a front end may still hand to a pass.
; RUN: opt -load-pass-plugin %dxil-plugin -disable-verify -passes='print<dxil-resource-json>' -disable-output %s 2>&1 \
; RUN:   | dxil-json | FileCheck %s

target triple = "dxil-pc-shadermodel6.6-library"
%T = type target("dx.RawBuffer", i32, 1, 0)

define void @counts(i1 %c) "hlsl.shader"="compute" "hlsl.numthreads"="4,5,6" {
start:
  %u0 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u1 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %u2 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %either = select i1 %c, %T %u0, %T %u1
  br label %loop
loop:
  %any = phi %T [ %either, %start ], [ %next, %loop ]
  %next = select i1 %c, %T %any, %T %u2
  call i32 @llvm.dx.resource.updatecounter(%T %any, i8 -1)
  br i1 %c, label %loop, label %end
end:
  call void @helper()
  ret void
}

define internal void @helper() {
  %u3 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %p = call ptr @llvm.dx.resource.getpointer(%T %u3, i32 0)
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

define void @copies() "hlsl.shader"="pixel" {
  %u0 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u1 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %u3 = call %T @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %from = call ptr @llvm.dx.resource.getpointer(%T %u0, i32 0)
  %to = call ptr @llvm.dx.resource.getpointer(%T %u1, i32 0)
  call void @llvm.memcpy(ptr %to, ptr %from, i32 4, i1 false)
  %size = call i32 @llvm.dx.resource.getdimensions.x(%T %u3)
  call void @llvm.dx.resource.store.rawbuffer(%T %u3, i32 0, i32 0, i32 %size)
  ret void
}

; CHECK:      entryPoints {"name": "counts", "stage": "compute", "threads": [4, 5, 6]}
; CHECK-NEXT: entryPoints {"name": "copies", "stage": "pixel"}
; CHECK-NEXT: "counter": true, {{.*}} "uses": {"counts": ["counter"], "copies": ["read"]}
; CHECK-NEXT: "counter": true, {{.*}} "uses": {"counts": ["counter"], "copies": ["write"]}
; CHECK-NEXT: "counter": true, {{.*}} "uses": {"counts": ["counter"], "copies": ["unused"]}
; CHECK-NEXT: "counter": false, {{.*}} "uses": {"counts": ["atomic"], "copies": ["write", "query"]}
