// Arguments are copied in and out, with conversions.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s spirv --dxc %}
struct Pair { int a, b; };
static int Global;
groupshared uint Cells[2];
void split(float x, out int whole, out float rest) { whole = (int)x; rest = x - whole; }
void rotate(inout int2 v) { v = int2(v.y, v.x + 10); }
void halve(inout float x) { x /= 2; }
void bump(inout int x) { x++; }
void change_copy(int items[2], Pair pair) { items[0] = 99; pair.a = 99; }
void change(inout int items[2], inout Pair pair) { items[0] += pair.b; pair.a = items[1]; }
int peek(inout int x) { x = 5; return Global; }
int digits(int a, int b) { return 10 * a + b; }
void test(uint thread) {
  float whole, rest;
  split(IN(3.25f), whole, rest);
  SHOW(float2(whole, rest)); // = 3 0.25
  int4 v = IN(int4(1, 2, 3, 4));
  rotate(v.wy);
  SHOW(v); // = 1 14 3 2
  int odd = IN(7);
  halve(odd);
  SHOW(odd); // = int 3
  int items[2] = {IN(1), 2};
  Pair pair = {30, 40};
  change_copy(items, pair);
  SHOW(int2(items[0], pair.a)); // = 1 30
  change(items, pair);
  SHOW(int2(items[0], pair.a)); // = 41 2
  int at = IN(0);
  bump(items[at++]);
  SHOW(int3(at, items[0], items[1])); // = 1 42 2
  Global = IN(1);
  SHOW(peek(Global)); // dxil= 1 spirv= 5
  SHOW(Global); // = 5
  int i = IN(1);
  SHOW(digits(i++, i++)); // dxil= 21 spirv= 12
  // An atomic's target takes its turn among the values.
  Cells[0] = Cells[1] = 0;
  uint k = IN(0u);
  InterlockedAdd(Cells[k++], 10 + k++);
  SHOW(uint2(Cells[0], Cells[1])); // dxil= 0 10 spirv= 11 0
}
