// Rules in which DXC is easy to misjudge. Words of buffers hold their offsets.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s spirv dxil --dxc %}
#pragma pack_matrix(row_major)
typedef float2x2 ByRows;
template <typename T> struct Holder { T m; };
template <int N> struct Sized { matrix<float, 2, N> dependent; matrix<float, 2, 2> fixed; };
#pragma pack_matrix(column_major)
cbuffer Matrices : register(b0) { // floats
  ByRows by_rows;
  Holder<float2x2> holder;
  Sized<2> sized;
};

struct Late { static int member; };
static int early = 3;
int Late::member = early++ + 1;

enum Plain { FIVE = 5, SIX };
enum Negative { MINUS = -1 };
enum High { TOP = 0x80000000 };

namespace used { static const int x = 1; int pick(float v) { return 1; } }
int pick(int v) { return 2; }
namespace user {
static const int x = 2;
int nearer() { using namespace used; return x; }
using namespace used;
int both(int i) { return pick(i); }
}
int declared(int i) { using used::pick; return pick(i); }

static const int k = 1;
int h() { return 1; }
namespace later { template <typename T> int get(T x) { return k; } static const int k = 2; }
template <typename T> struct Base { int h() { return 2; } };
template <typename T> struct Derived : Base<T> {
  int plain() { return h(); }
  int through_this() { return this.h(); }
};

namespace home {
struct S { int v; };
enum E { e };
int f(S s, int x) { return 1; }
int of_enum(E x) { return 5; }
int of_base(S s) { return 7; }
int of_argument(Holder<S> s) { return 8; }
}
int f(home::S s, float x) { return 2; }
int of_enum(int x) { return 6; }
struct Away : home::S {};

template <typename T> T halved(T x) { return x / 2; }
template int halved<int>(int);
template float halved(float);
template struct Holder<int>;
template <template <typename> class C> struct OfInt { C<int> c; };
template <template <typename> class C, typename T> T opened(C<T> c) { return c.m; }
template <typename T = int> struct Usual { T m; };
struct Bits { uint a : 3; int b : 5; };
int unused(int open[]) { return open[1]; }

void test(uint thread) {
  SHOW(by_rows[0]); // = 0 4
  SHOW(holder.m[0]); // = 32 48
  SHOW(sized.dependent[0]); // = 64 80
  SHOW(sized.fixed[0]); // = 96 100

  SHOW(Late::member); // = 4

  SHOW((float)(FIVE - SIX)); // = 4294967296
  SHOW(float2(TOP, MINUS)); // = 2147483648 -1
  SHOW((int64_t)TOP > 0); // = 1
  SHOW(~SIX < 0); // = 1
  SHOW((float)(Plain)IN(-1)); // = 4294967296 spirv= -1

  int one = IN(1);
  SHOW(user::nearer()); // = 2
  SHOW(user::both(one)); // = 2
  SHOW(declared(one)); // = 1
  SHOW(later::get(one)); // = 1
  Derived<int> derived;
  SHOW(derived.plain()); // = 1
  SHOW(derived.through_this()); // = 2

  Away away = {1};
  Holder<home::S> held = {1};
  SHOW(f(held.m, one)); // = 1
  SHOW(::f(held.m, one)); // = 2
  SHOW((f)(held.m, one)); // = 2
  SHOW(of_enum(home::e)); // = 5
  SHOW(of_base(away)); // = 7
  SHOW(of_argument(held)); // = 8

  OfInt<Holder> of_int = {3};
  SHOW(opened(of_int.c)); // = int 3
  Holder<Usual> as_type = {4};
  OfInt<Usual> as_template = {5};
  SHOW(as_type.m.m + as_template.c.m); // = int 9
  SHOW(halved(0xffffffff)); // = int 0
  SHOW(sizeof(min16float)); // = 2
  SHOW(sizeof(min16int[3])); // = 6
  SHOW(sizeof(min16uint2)); // = 8
  SHOW(sizeof(Bits)); // = 4
}
