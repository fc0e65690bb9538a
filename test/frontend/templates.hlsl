// Templates: deduction, defaults, specializations, members and dependent names.
// REQUIRES: vulkan
// RUN: hlsl-values %s spirv dxil
// RUN: %if dxc %{ hlsl-values %s spirv --dxc %}
template <typename T> T twice(T x) { return x + x; }
template <> bool twice<bool>(bool x) { return !x; }
template <typename T, int N> T total(T items[N]) {
  T sum = 0;
  for (int i = 0; i < N; i++) sum += items[i];
  return sum;
}
template <typename T, int N> int lanes(vector<T, N> v) { return N; }
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename T = uint, int N = 2> struct Box {
  using Content = vector<T, N>;
  Content content;
  template <typename U> U first() { return (U)content[0]; }
};
template <typename B> typename B::Content open(B box) { return box.content; }
template <typename B> int whole_part(B box) { return box.template first<int>(); }
template <typename T> int never_used(T x) { return x.no_such_member; }
void test(uint thread) {
  SHOW(twice(IN(1.25f))); // = float 2.5
  SHOW(twice(IN(uint2(1, 2)))); // = uint2 2 4
  SHOW(twice<int>(IN(1.75f))); // = int 2
  SHOW(twice(IN(true))); // = bool 0
  int items[3] = {IN(1), 20, 300};
  SHOW(total<int, 3>(items)); // = int 321
  SHOW(lanes(float3(1, 2, 3))); // = int 3
  SHOW(Factorial<5>::value); // = int 120
  SHOW(bool2(Same<int, int>::value, Same<int, uint>::value)); // = bool2 1 0
  Box<> plain = {3, 4};
  SHOW(open(plain)); // = uint2 3 4
  Box<float, 3> wide = {IN(-2.5f), 0, 1};
  SHOW(open(wide)); // = float3 -2.5 0 1
  SHOW(whole_part(wide)); // = int -2
}
