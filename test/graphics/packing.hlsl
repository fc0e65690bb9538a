// Which elements of a signature share a register. DXC, if it is there, vouches for each answer.
// DEFINE: %{entry} =
// DEFINE: %{check} = -T ps_6_2 -enable-16bit-types -E %{entry} %s -Fo %t \
// DEFINE:   && dxil-container signatures %t | FileCheck %s --check-prefix=%{entry}

// REDEFINE: %{entry} = GAPS
// RUN: hlslc %{check} %if dxc %{ && dxc %{check} %}
// GAPS-DAG: A0 r0.xyz{{ }}
// GAPS-DAG: B0 r1.xy{{ }}
// GAPS-DAG: C0 r0.w{{ }}
// GAPS-DAG: D0 r1.zw{{ }}
float GAPS(float3 a : A, float2 b : B, float c : C, float2 d : D) : SV_Target { return c; }

// REDEFINE: %{entry} = INTERPOLATION
// RUN: hlslc %{check} %if dxc %{ && dxc %{check} %}
// INTERPOLATION-DAG: A0 r0.x{{ }}
// INTERPOLATION-DAG: B0 r1.x{{ }}
// INTERPOLATION-DAG: C0 r2.x{{ }}
// INTERPOLATION-DAG: D0 r2.y{{ }}
// INTERPOLATION-DAG: E0 r0.y{{ }}
float INTERPOLATION(float a : A, centroid float b : B, nointerpolation float c : C, uint d : D,
                    linear float e : E) : SV_Target { return a; }

// REDEFINE: %{entry} = WIDTH
// RUN: hlslc %{check} %if dxc %{ && dxc %{check} %}
// WIDTH-DAG: A0 r0.x{{ }}
// WIDTH-DAG: B0 r1.x{{ }}
// WIDTH-DAG: C0 r0.y{{ }}
// WIDTH-DAG: D0 r1.y{{ }}
float WIDTH(float a : A, half b : B, float c : C, half d : D) : SV_Target { return a; }

// A generated value comes last in its register.
// REDEFINE: %{entry} = ORDER
// RUN: hlslc %{check} %if dxc %{ && dxc %{check} %}
// ORDER-DAG: A0 r0.x{{ }}
// ORDER-DAG: SV_PrimitiveID0 r0.y{{ }}
// ORDER-DAG: B0 r1.x{{ }}
float ORDER(uint a : A, uint id : SV_PrimitiveID, uint b : B) : SV_Target { return id; }

// An array keeps to one column, and to registers that have no system value.
// REDEFINE: %{entry} = ARRAY
// RUN: hlslc %{check} %if dxc %{ && dxc %{check} %}
// ARRAY-DAG: A0 r0.x{{ }}
// ARRAY-DAG: B0 r0.y{{ }}
// ARRAY-DAG: B1 r1.y{{ }}
// ARRAY-DAG: SV_PrimitiveID0 r2.x{{ }}
float ARRAY(uint a : A, uint b[2] : B, uint id : SV_PrimitiveID) : SV_Target { return b[1]; }

// REDEFINE: %{entry} = DISTANCES
// RUN: hlslc %{check} %if dxc %{ && dxc %{check} %}
// DISTANCES-DAG: A0 r0.x{{ }}
// DISTANCES-DAG: SV_ClipDistance0 r1.x{{ }}
// DISTANCES-DAG: B0 r0.y{{ }}
// DISTANCES-DAG: SV_CullDistance0 r1.y{{ }}
float DISTANCES(float a : A, float near : SV_ClipDistance, float b : B, float far : SV_CullDistance)
    : SV_Target { return a; }
