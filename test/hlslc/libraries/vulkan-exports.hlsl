// The flags that choose a library's functions hold on Vulkan too.
// DEFINE: %{names} = hlslc -T lib_6_6 -spirv -fspv-target-env=universal1.5 %s
// RUN: %{names} | FileCheck %s --check-prefixes=A,B,MARKED --implicit-check-not=LinkageAttributes
// RUN: %{names} -default-linkage external \
// RUN:   | FileCheck %s --check-prefixes=A,B,MARKED,PLAIN --implicit-check-not=LinkageAttributes
// RUN: %{names} -export-shaders-only | FileCheck %s --check-prefixes=A,B --implicit-check-not=Linkage
// RUN: %{names} -exports 'A;plain' \
// RUN:   | FileCheck %s --check-prefixes=A,PLAIN --implicit-check-not=OpEntryPoint --implicit-check-not=LinkageAttributes
// RUN: %{names} -exports C=B | FileCheck %s --check-prefix=RENAMED --implicit-check-not=OpEntryPoint
// RUN: not %{names} -exports 'A;nosuch' 2>&1 | grep "there is no function 'nosuch' to export"
// RUN: not %{names} -enable-payload-qualifiers -disable-payload-qualifiers 2>&1 | grep 'both enabled and disabled'

// A: OpEntryPoint GLCompute %{{.*}} "A"
// B: OpEntryPoint GLCompute %{{.*}} "B"
// MARKED-DAG: LinkageAttributes "marked" Export
// PLAIN-DAG: LinkageAttributes "plain" Export
// RENAMED: OpEntryPoint GLCompute %[[C:.*]] "C"
// RENAMED: OpExecutionMode %[[C]] DerivativeGroupLinear
RWBuffer<float> Out;
export float marked(float x) { return x * 2; }
float plain(float x) { return x * 3; }
static float hidden(float x) { return x * 4; }

struct S { float x; float method(); };
float S::method() { return x; }

[shader("compute")] [numthreads(1, 1, 1)] void A() { Out[0] = hidden(1); }

[[vk::ext_extension("SPV_NV_compute_shader_derivatives")]] [[vk::ext_capability(5350)]]
[[vk::spvexecutionmode(5290)]]
[shader("compute")] [numthreads(4, 1, 1)] void B() { Out[0] = 2; }
