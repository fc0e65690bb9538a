; A seed with each kind of subobject, payload qualifiers, and a resource that is left to the linker.
; It must compile, or its mutants would not get as far as the container.
; RUN: %llc %s -filetype=obj -o %t.dxo && %llc %s -o - | FileCheck %s
; RUN: ll-upgrade %s | ll-upgrade - | %llc -o - | FileCheck %s
; RUN: %if dxv %{ dxv %t.dxo %}
; CHECK: ; Out {{.*}}u4294967295,space3
; CHECK: !{!"Group", i32 11, i32 1, !"Cross", !"", !"Hit"}
target triple = "dxil-pc-shadermodel6.7-library"

%Out = type target("dx.TypedBuffer", float, 1, 0, 0)
%struct.Symbol = type { float }
%struct.Payload = type { float }

@name = private constant [4 x i8] c"Out\00", !shader.symbol !0

define void @put(ptr %from) !shader.pointees !1 {
  %value = load float, ptr %from
  %buffer = call %Out @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 3, i32 2, i32 1, ptr @name)
  %texel = call ptr @llvm.dx.resource.getpointer(%Out %buffer, i32 0)
  store float %value, ptr %texel
  ret void
}

!dx.subobjects = !{!2, !3, !4, !5, !6, !7, !8, !9}
!dx.dxrPayloadAnnotations = !{!10}
!0 = !{!"Out", %struct.Symbol poison, i32 3}
!1 = !{%struct.Payload poison, null}
!2 = !{!"State", i32 0, i32 1}
!3 = !{!"Global", i32 1, !{null, !{!{!"RootCBV", i32 0, i32 1, i32 2, i32 2}}, i32 2}}
!4 = !{!"Local", i32 2, !{null, !{!{!"RootConstants", i32 0, i32 7, i32 8, i32 9}}, i32 2}}
!5 = !{!"Bind", i32 8, !"Local", !{!"Hit", !"Cross"}}
!6 = !{!"Sizes", i32 9, i32 4, i32 8}
!7 = !{!"Depth", i32 10, i32 2}
!8 = !{!"Group", i32 11, i32 1, !"Cross", !"", !"Hit"}
!9 = !{!"Flags", i32 12, i32 2, i32 256}
!10 = !{i32 0, %struct.Payload undef, !{!{i32 0, i32 u0x0201}}}
