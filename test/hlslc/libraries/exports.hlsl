// Which functions a library offers, and under which names. DXC gives the same names.
// DEFINE: %{names} = grep ^define | grep -o '@[^(]*' | cut -c2- | tr -d '"' | LC_ALL=C sort
// DEFINE: %{short} = %{names} | sed 's/.01?\([^@]*\).*/\1/' | xargs
// RUN: hlslc -T lib_6_3 %s | %{names} > %t.names && FileCheck %s --match-full-lines < %t.names
// RUN: count 7 < %t.names
// RUN: %if dxc %{ dxc -T lib_6_3 %s -no-warnings | %{names} | diff - %t.names %}
// RUN: hlslc -T lib_6_3 %s -Fo %t.dxo && %if dxv %{ dxv %t.dxo %} %else %{ test -s %t.dxo %}
// CHECK: \01?Miss@@YAXUPayload@@@Z
// CHECK: \01?arrays@@YA$$BY01HY112$$CAHY0BE@M1Y01$$CBM@Z
// CHECK: \01?boxes@@YAXU?$Box@V?$vector@M$01@@$0BB@@@VKeeper@@W4Mode@@@Z
// CHECK: \01?nested@outer@@YA?AUThing@inner@1@U231@U231@0@Z
// CHECK: \01?numbers@@YA_N_N0I_K$halff@$min16f@AIANV?$matrix@H$01$02@@@Z
// CHECK: \01?plain@@YAXXZ
// CHECK: main
//
// RUN: hlslc -T lib_6_x %s | %{short} | FileCheck %s --check-prefix=ALL
// RUN: hlslc -T lib_6_3 %s -default-linkage external | %{short} | FileCheck %s --check-prefix=ALL
// ALL: {{^}}Miss arrays boxes get hidden nested numbers plain main{{$}}
// RUN: hlslc -T lib_6_3 %s -export-shaders-only | %{short} | grep -x 'Miss main'
// RUN: hlslc -T lib_6_3 %s -exports 'hidden;A,B=Miss' -exports 'plain=main;main=plain' | %{short} \
// RUN:   | grep -x 'A B hidden main plain'
// RUN: hlslc -T lib_6_3 %s -exports '\01?plain@@YAXXZ' | %{short} | grep -x plain
//
// RUN: for flags in '-exports own' '-exports =plain' '-exports x=Miss;x=main' '-default-linkage weak' \
// RUN:   '-T cs_6_3 -exports main' '-enable-payload-qualifiers'; do \
// RUN:     not hlslc -T lib_6_3 %s $flags 2>&1 || exit; \
// RUN:   done | FileCheck %s --check-prefix=BAD --implicit-check-not=error:
// BAD: error: there is no function 'own' to export
// BAD: error: each export must be NAME or NEW,...=NAME
// BAD: error: two functions would be exported as 'x'
// BAD: error: the default linkage must be internal or external
// BAD: error: only a library has exports
// BAD: error: payload qualifiers need shader model 6.6

struct Payload { float value; };
class Keeper {
    int kept;
    int get();
    int within() { return kept; }
};
enum Mode { FAST };
template <typename T, int N> struct Box { T items[N]; };

namespace outer {
namespace inner { struct Thing { int i; }; }
export inner::Thing nested(inner::Thing a, inout inner::Thing b, inner::Thing c) { return a; }
}
export int arrays(out int a[2][3], float b[20], float c[20], const float d[2])[2]
{
    a = (int[2][3])1;
    return (int[2])b[1];
}
export void boxes(Box<float2, 17> box, Keeper keeper, Mode mode) {}
export bool numbers(bool a, bool b, uint c, uint64_t d, half e, min16float f, out double g, int2x3 h)
{
    g = f + h._12;
    return a;
}
export void plain() {}
int Keeper::get() { return kept; }
void hidden() {}
static void own() {}
inline void inlined() {}

[shader("compute")] [numthreads(1, 1, 1)] void main() {}
#if __SHADER_TARGET_MINOR < 7
[shader("miss")] void Miss(inout Payload p) { p.value = 1; }
#else
struct [raypayload] Qualified { float value : write(miss) : read(caller); };
[shader("miss")] void Miss(inout Qualified p) { p.value = 1; }
#endif
