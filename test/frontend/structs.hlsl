// Overloaded operators, inheritance, interfaces and bit-fields.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s spirv --dxc %}
struct Money {
  int cents;
  Money operator+(Money other) { Money sum = {cents + other.cents}; return sum; }
  Money operator+(int whole) { Money sum = {cents + 100 * whole}; return sum; }
  Money operator*(int times) { Money product = {cents * times}; return product; }
  bool operator<(Money other) { return cents < other.cents; }
  int operator[](uint place) { return place ? cents % 100 : cents / 100; }
  int operator()(int a, int b) { return a * cents + b; }
};
struct Point { int x; int name() { return 1; } void move(int by) { x += by; } };
struct Circle : Point { int radius; int name() { return 2; } };
struct Ring : Circle { int hole; int width() { return x + radius - hole; } };
int name_of(Point p) { return p.name() * 100 + p.x; }
interface Shape { int area(); };
class Square : Shape { int side; int area() { return side * side; } };
struct Flags { uint low : 3; int signed_part : 5; uint high : 24; };
struct Bytes { uint a : 8; uint b : 24; uint c : 1; };
void test(uint thread) {
  Money a = {IN(250)}, b = {IN(75)};
  Money sum = a + b * 2;
  SHOW(sum.cents); // = int 400
  Money more = a + 3;
  SHOW(more.cents); // = 550
  SHOW(bool2(a < b, b < a)); // = 0 1
  SHOW(int3(a[0], a[1], b(2, 1))); // = 2 50 151

  Ring ring;
  ring.x = IN(1);
  ring.radius = 20;
  ring.hole = 5;
  ring.move(2);
  SHOW(ring.width()); // = 18
  SHOW(int2(ring.name(), name_of(ring))); // = 2 103
  Square square;
  square.side = IN(7);
  SHOW(square.area()); // = 49

  Flags flags = (Flags)0;
  flags.low = IN(13u);
  flags.signed_part = IN(17);
  flags.high = 0xABCDEF;
  SHOW(int3(flags.low, flags.signed_part, flags.high)); // = 5 -15 0xABCDEF
  flags.low += 4;
  SHOW(int2(flags.low, flags.signed_part)); // = 1 -15
  SHOW((uint)sizeof(Bytes)); // = 8
}
