// Before HLSL 2021, && || and ?: evaluate all their operands, and work on vectors.
// RUN: hlsl-values %s %routes
// RUN: hlsl-values %s %routes --tag old -- -HV 2018
static int Calls;
bool count(bool result) { ++Calls; return result; }
void test(uint thread) {
  bool yes = IN(true), no = IN(false);
  SHOW(no && count(true)); // = 0
  SHOW(Calls); // = 0 old= 1
  SHOW(yes || count(false)); // = 1
  SHOW(Calls); // = 0 old= 2
  int a = 0, b = 0;
  SHOW(yes ? ++a : ++b); // = 1
  SHOW(a * 10 + b); // = 10 old= 11
#if __HLSL_VERSION < 2021
  float2 v = float2(IN(1.0f), 5);
  float2 chosen = v > 2 ? v : -v;
  SHOW(chosen.x + chosen.y); // old= 4
  int2 both = v > 0 && v > 2, either = v > 9 || v > 2;
  SHOW(both.x + 2 * both.y + 4 * either.x + 8 * either.y); // old= 10
#endif
}
