// A library says that a shader needs a group even if it only names its groupshared payload.
// RUN: %if dxv %{ hlslc -T lib_6_6 %s -Fo %t.lib && dxv %t.lib %}
struct Payload { uint unused; };
groupshared Payload payload;
[shader("amplification")] [numthreads(1, 1, 1)] void launch() { DispatchMesh(1, 1, 1, payload); }

// Constant counts must fit the arrays, but only for SPV_EXT_mesh_shader.
// RUN: hlslc -T ms_6_5 -spirv -DCOUNTS=3,2 %s -Fo %t.spv
// RUN: hlslc -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=2,1 %s -Fo %t.spv
// RUN: not hlslc -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=3,1 %s 2>&1 | FileCheck %s --check-prefix VERTICES
// RUN: not hlslc -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=2,2 %s 2>&1 | FileCheck %s --check-prefix PRIMITIVES
#ifdef COUNTS
struct Vertex { float4 position : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("line")]
void main(out vertices Vertex v[2], out indices uint2 ends[1]) {
  // VERTICES: hlsl:[[@LINE+2]]:{{.*}} asks for 3 vertices, but the mesh has at most 2
  // PRIMITIVES: hlsl:[[@LINE+1]]:{{.*}} asks for 2 primitives, but the mesh has at most 1
  SetMeshOutputCounts(COUNTS);
}
#endif
