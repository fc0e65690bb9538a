// HLSL 2021 as engines write it: templates, operators, bit-fields, enums, namespaces and casts.
// RUN: hlsl-values %s %routes
namespace math {
static const float Weights[3] = {0.25, 0.5, 0.25};
template <typename T> T square(T x) { return x * x; }
template <typename T> float2 tilt(T x, float2 v) { return x * float2(1, 2) + float3(v, 1).zx; }
namespace inner { uint hash(uint x) { return (x ^ 61) * 9; } }
}
enum class Kind : uint { Point, Spot = 4, Area };
struct Packed { uint low : 4; uint middle : 12; int high : 16; };
struct Complex {
  float re, im;
  Complex operator*(Complex o) { Complex r = {re * o.re - im * o.im, re * o.im + im * o.re}; return r; }
  float operator[](int i) { return i ? im : re; }
  void conjugate() { im = -im; }
  static Complex unit() { Complex r = {0, 1}; return r; }
};
template <typename T, int N> struct Stack {
  T items[N];
  int size;
  void push(T item) { items[size++] = item; }
  T pop() { return items[--size]; }
};
struct Base { int a; int twice() { return 2 * a; } };
struct Derived : Base { int b; };
struct Transform { float3x3 rotation; float3 position; };
struct Sparse { uint a : 16; float f; uint b : 3; uint c : 30; uint d; };
StructuredBuffer<Packed> Packs : register(t0);
RWStructuredBuffer<Sparse> Sparses : register(u1);
static const float2x2 Turn = {0, -1, 1, 0};
static const struct { int a; float b; } Settings = {3, 4.5};
void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
float sum(float values[3], float scale = 2) { values[0] *= scale; return values[0] + values[1] + values[2]; }
void test(uint thread) {
  SHOW(math::square(IN(int2(3, -4)))); // = 9 16
  SHOW(math::tilt(IN(3), 10)); // = 4 16
  SHOW(math::inner::hash(IN(1u))); // = 540
  SHOW(sum(math::Weights) + math::Weights[IN(0)]); // = 1.5
  switch ((Kind)IN(5u)) {
  case Kind::Spot: SHOW(1u); break;
  case Kind::Area: SHOW(2u); break; // = 2
  default: break;
  }
  Packed p = (Packed)0;
  p.low = IN(0x1Fu);
  p.middle = 0xABC;
  p.high = IN(-2);
  SHOW(int3(p.low, p.middle, p.high)); // = 15 0xABC -2
  SHOW((uint)Packs[IN(69)].middle); // = 17 spirv= 34
  Sparses[1].b = 7;
  SHOW(uint4(Sparses[1].a, Sparses[1].b, Sparses[1].c, Sparses[1].d)); // = 20 7 32 36
  Complex c = {IN(2.0f), 3};
  c = c * Complex::unit();
  c.conjugate();
  SHOW(float2(c[0], c[1])); // = -3 -2
  Stack<float2, 4> stack = (Stack<float2, 4>)0;
  for (int i = 0; i < IN(3); ++i)
    stack.push(float2(i, -i));
  stack.pop();
  SHOW(stack.pop()); // = 1 -1
  Derived d = {IN(4), 5};
  swap(d.a, d.b);
  SHOW(d.twice() + ((Base)d).a); // = 15
  Transform t = (Transform)0;
  t.rotation += IN(1.0f);
  t.position = 1;
  SHOW(mul(t.rotation, t.position)); // = 3 3 3
  SHOW(mul(Turn, IN(float2(1, 2)))); // = -2 1
  SHOW(Settings.a + Settings.b); // = 7.5
  float flat[4] = (float[4])IN(float4(1, 2, 3, 4));
  SHOW(flat[IN(2)]); // = 3
  SHOW((uint)sizeof(Complex)); // = 8
  unsigned int2 spelled = IN(uint2(1, 2));
  SHOW(spelled.gr); // = 2 1
}
