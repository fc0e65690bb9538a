// A matrix's orientation in a buffer comes from its keyword, else the pragma, else -Zpr or -Zpc.
// RUN: hlsl-values %s %routes
// RUN: hlsl-values %s %routes --tag rows -- -Zpr
// RUN: hlsl-values %s spirv -- /Zpc
typedef row_major float2x2 Rows;
struct Both { row_major float2x2 r; column_major float2x2 c; float2x2 plain; };
cbuffer Constants : register(b4) { // floats
  float2x2 plain;
  row_major float2x2 rows;
  column_major float2x2 columns;
  Rows aliased[2];
};
RWStructuredBuffer<Both> Structs : register(u1); // floats
StructuredBuffer<float2x2> Bare : register(t2); // floats
StructuredBuffer<row_major float2x2> ByRows : register(t5); // floats
StructuredBuffer<column_major float2x2> ByColumns : register(t6); // floats
StructuredBuffer<Rows> ByAlias : register(t7); // floats
StructuredBuffer<Both> Unplaced; // gets : register(t0), floats
#pragma pack_matrix(row_major)
struct Later { float2x2 m; column_major float2x2 c; };
#pragma pack_matrix(column_major)
struct Last { Later later; float2x2 m; };
ConstantBuffer<Last> Block : register(b3); // floats
void test(uint thread) {
  SHOW(plain); // = 0 16 4 20 rows= 0 4 16 20
  SHOW(rows); // = 32 36 48 52
  SHOW(columns[IN(1)]); // = 68 84
  SHOW(aliased[IN(1)]); // = 128 132 144 148
  SHOW(Structs[0].r); // = 0 4 8 12
  SHOW(Structs[0].c); // = 16 24 20 28
  SHOW(Structs[0].plain[0][IN(1)]); // = 40 rows= 36
  SHOW(Bare[1]); // = 16 24 20 28 rows= 16 20 24 28
  SHOW(ByRows[1]); // = 16 20 24 28
  SHOW(ByColumns[1]); // = 16 24 20 28
  SHOW(ByAlias[1]); // = 16 20 24 28
  SHOW(Unplaced[0].r); // = 0 4 8 12
  Structs[1].c = Structs[0].r;
  Structs[1].r[IN(1)] = float2(-1, -2);
  SHOW(Structs[1].c); // = 0 4 8 12
  SHOW(Structs[1].r); // = 48 52 -1 -2
  Structs[2].r[1].y = rows[1].x + plain[0].y;
  SHOW(Structs[2].r); // = 96 100 104 64 rows= 96 100 104 52
  SHOW(Block.later.m); // = 0 4 16 20
  SHOW(Block.later.c); // = 32 48 36 52
  SHOW(Block.m); // = 64 80 68 84
}
