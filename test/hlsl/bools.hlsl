// Arithmetic on bools is done in integers, through whatever passes the result on.
// RUN: hlsl-values %s %routes
void test(uint thread) {
  bool yes = IN(true), no = IN(false);
  bool2 pair = bool2(yes, no);
  int table[3] = {10, 20, 30};
  SHOW((int)(yes | yes << 1)); // = 3
  SHOW((int)((yes << 1) ^ yes)); // = 3
  SHOW((yes + yes) > yes); // = 1
  SHOW((int)(yes ? no - yes : no)); // = -1
  SHOW((int)(pair + pair).x); // = 2
  SHOW((int)(pair + pair)[0]); // = 2
  SHOW((int)((yes + yes) * pair).x); // = 2
  SHOW(((pair + pair) > pair).x); // = 1
  SHOW(table[yes + yes]); // = 30
  yes += yes;
  SHOW(yes); // = 1
}
