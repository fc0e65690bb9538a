// What utils/agreement/run has found. Most of it is the type that DXC gives an expression.
// RUN: hlsl-values %s %routes
// RUN: hlsl-values %s %routes --tag 202x -- -HV 202x
// RUN: hlsl-values %s %routes --tag 16 -- -enable-16bit-types -T cs_6_2
enum Unsigned : uint { EIGHT = 8 };
enum Wide : uint64_t { ONE = 1 };
int which(half2 x) { return 0; }
int which(float2 x) { return 1; }
int precision(min16float x) { return 0; }
int precision(half x) { return 1; }
int precision(float x) { return 2; }
void test(uint thread) {
  bool yes = IN(true);
  int negative = IN(-9);
  SHOW(yes | yes); // = int 1
  SHOW(~(yes & yes)); // = int -2

  // An enum has no rank, and stays one under a unary operator.
  SHOW(EIGHT + negative); // = int -1
  SHOW(~ONE > IN(5)); // = bool 0
  SHOW(max(EIGHT, negative)); // = int 8
  SHOW(max(EIGHT, EIGHT)); // = float 8

  SHOW(yes ? (int64_t)negative : IN(1u)); // = uint64_t 0xfffffffffffffff7 202x= int64_t -9

  half h = IN((half)2);
  half2 pair = h;
  SHOW(1.5h); // = float 1.5 202x= half 1.5 16= half 1.5
  SHOW(h.x); // = float 2 16= half 2
  SHOW(which(pair)); // = 0
  SHOW(which(pair.yx)); // = 1 16= 0
  SHOW(which(yes ? pair : pair)); // = 1 16= 0
  SHOW(which(abs(pair))); // = 1 16= 0
  SHOW(h * floor(4)); // = float 8
  SHOW(precision((min16float)h * 2)); // = 0
}
