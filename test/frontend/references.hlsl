// What is passed by reference, and small rules of layout. Words of buffers hold their offsets.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s spirv dxil --dxc %}
struct Cell { int a; void add(inout int x) { a += 1; x += 10; } };
static Cell cell;
groupshared int shared_cells[2];
RWStructuredBuffer<int> Cells : register(u3);
int set_member(inout int x) { x = 5; return cell.a; }
int set_shared(inout int x) { x = 5; return shared_cells[0]; }
int set_element(inout int x) { x = 5; return Cells[1]; }
#ifdef __SHADER_PASSES__
int select_cell(bool first, Cell a, Cell b) { return select(first, a, b).a; }
#else
int select_cell(bool first, Cell a, Cell b) { return first ? a.a : b.a; }
#endif

enum Signed { MinusTwo = -2, One = 1 };
enum Plain { Three = 3 };
struct Fields { Signed s : 3; };
struct PlainFields { Plain p : 2; };
struct Empty {};
struct Gap { uint first; Empty empty; uint second; };
cbuffer Constants : register(b0) { Gap gap; };

void test(uint thread) {
  shared_cells[0] = 0;
  SHOW(set_member(cell.a)); // = 0 spirv= 5
  SHOW(set_shared(shared_cells[0])); // = 0 spirv= 5
  SHOW(set_element(Cells[1])); // = 4 spirv= 5
  Cell own = {IN(1)};
  own.add(own.a);
  SHOW(own.a); // = 12
  Fields fields;
  PlainFields plain;
  fields.s = MinusTwo;
  plain.p = Three;
  SHOW(int2((int)fields.s, (int)plain.p)); // = -2 3
  SHOW(gap.second); // = 16
  Cell other = {7};
  SHOW(int2(select_cell(IN(1), own, other), select_cell(IN(0), own, other))); // = 12 7
  SHOW((float)(min16float)0.8); // = 0.7998046875
  float none = 0;
  SHOW(asuint(asfloat(IN(0x7F800000u)) * none)); // = 0
}
