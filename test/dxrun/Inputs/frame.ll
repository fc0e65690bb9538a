; What `try` puts round each piece. A piece has %thread, %zero (which LLVM cannot see through), a
; handle for each buffer below, and these variables.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
%H = type { ptr }
%R = type { i32, i32, i32, i32, i32 }
%Four = type { i32, i32, i32, i32 }
@shared = addrspace(3) global [8 x i32] undef
@static = internal global [2 x i32] [i32 5, i32 6]
@table = internal constant [2 x i32] [i32 7, i32 8]

define void @main() {
entry:
  %local = alloca [4 x i32]
  %thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %zero = call i32 @dx.op.groupId.i32(i32 94, i32 2)
  %out = call %H @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %raw = call %H @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %pairs = call %H @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  PIECE
  ret void
}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 2}
!1 = !{ptr @main, !"main", null, !{!{!2, !3, !4}, !{!5}, null, null}, !{i32 4, !6}}
; t0 is raw, t1 has a stride of 8, and t2 to t3 are an array of raw buffers. u0 is raw.
!2 = !{i32 0, ptr undef, !"raw", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!3 = !{i32 1, ptr undef, !"pairs", i32 0, i32 1, i32 1, i32 12, i32 0, !{i32 1, i32 8}}
!4 = !{i32 2, ptr undef, !"array", i32 0, i32 2, i32 2, i32 11, i32 0, null}
!5 = !{i32 0, ptr undef, !"out", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{i32 8, i32 1, i32 1}
