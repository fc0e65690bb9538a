// In a ByteAddressBuffer, DXIL follows a matrix's orientation, and Vulkan follows one flag.
// RUN: hlsl-values %s %routes
// RUN: hlsl-values %s spirv --tag rows -- -fspv-use-legacy-buffer-matrix-order
// RUN: hlsl-values %s spirv --tag wide -- -Zpr
// RUN: hlsl-values %s dxil --tag rows -- -Zpr
struct Two { float list[2]; float2x3 plain; row_major float2x2 rows; };
RWByteAddressBuffer Bytes : register(u0); // floats
void test(uint thread) {
  Two two = Bytes.Load<Two>(0);
  SHOW(two.plain); // = 8 16 24 12 20 28 rows= 8 12 16 20 24 28 wide= 16 24 32 20 28 36
  SHOW(two.rows); // = 32 40 36 44 rows= 32 36 40 44 dxil= 32 36 40 44 wide= 48 56 52 60
  Bytes.Store(100, float2x2(1, 2, 3, 4));
  SHOW(Bytes.Load<float4>(100)); // = 1 3 2 4 rows= 1 2 3 4
  // DXC's DXIL loads a bare matrix by rows however it stored it.
  SHOW(Bytes.Load<float2x2>(100)); // = 1 2 3 4 dxil= 1 3 2 4 rows= 1 2 3 4
}
