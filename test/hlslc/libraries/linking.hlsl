// DXC's linker joins a caller and a callee from either compiler, and the result gives these values.
// The callee is compiled with its functions, and the caller with only their prototypes.
// REQUIRES: dxc
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for flags in '-T lib_6_3' '-T lib_6_6 -Zpr' '-T lib_6_8 -Od'; do \
// RUN:   for side in CALLER CALLEE; do \
// RUN:     hlslc -DOURS $flags -default-linkage external -D$side %s -Fo hlslc.$side && dxv hlslc.$side && \
// RUN:     dxc ${flags%%-Od} -default-linkage external -D$side %s -Fo dxc.$side || exit; \
// RUN:   done; \
// RUN:   for pair in 'dxc.CALLEE;hlslc.CALLER' 'dxc.CALLER;hlslc.CALLEE' 'hlslc.CALLER;hlslc.CALLEE'; do \
// RUN:     head -c 160 /dev/zero > out && seq 100 | tr -d '0-9' | head -c 80 > settings && \
// RUN:     dxc -link -T cs${flags:6:4} -E main "$pair" -Fo linked && \
// RUN:     dxrun linked --bind u0 out --bind b0 settings && \
// RUN:     od -An -v -td4 -w4 out | xargs | FileCheck %s || exit; \
// RUN:   done; \
// RUN: done

RWStructuredBuffer<int> Out;
// Each of its bytes is 10.
cbuffer Settings { int4x4 Unused; uint Bytes; };

struct Empty {};
struct Base : Empty { float3 v; bool flag; };
namespace shapes {
struct Thing : Base {
    float2x3 columns;
    row_major int2x2 rows;
    int list[3];
    uint low : 3, high : 5;
    float1 one;
};
int sum(Thing t, int index);
}
class Counter {
    int count;
    int add(int amount);
};
enum Mode { ADD, DOUBLE };

int scalars(int a, bool b, float2 c, bool2 d, Mode mode, out bool e, inout float4 f);
float2x3 matrices(float2x3 a, inout float2x3 b, inout row_major float2x3 c, out int2x2 d);
shapes::Thing changed(shapes::Thing t, inout shapes::Thing u, int index);
int reversed(int list[4], inout float3 vectors[2], int index)[4];
void either(bool first, inout int a, inout int b);
int next();
void report(int at);

#ifdef CALLEE
// DXC's linker fails on DXC's own code for a variable index into a struct or into vectors.
#ifdef OURS
#define AT(index) (index)
#else
#define AT(index) 2
#endif
static int Counted = (Bytes & 255) * 100;

export int scalars(int a, bool b, float2 c, bool2 d, Mode mode, out bool e, inout float4 f)
{
    e = b && d.y && !d.x;
    f = f.wzyx + c.y;
    return mode == DOUBLE ? 2 * a : a;
}
export float2x3 matrices(float2x3 a, inout float2x3 b, inout row_major float2x3 c, out int2x2 d)
{
    b._12 = a._13 + b._21;
    c._12 = a._21 + c._13;
    d = bool2x2(false, true, false, false);
    return a * 10;
}
namespace shapes {
export int sum(Thing t, int index)
{
    return t.v.z + t.flag + t.columns._12 + t.rows._12 + t.list[AT(index)] + t.high + t.one.x;
}
}
export shapes::Thing changed(shapes::Thing t, inout shapes::Thing u, int index)
{
    t.list[AT(index)] = 70;
    u.list[AT(index) - 1] += 5;
    u.columns[AT(index) - 1].z = 60;
    return t;
}
export int reversed(int list[4], inout float3 vectors[2], int index)[4]
{
    vectors[AT(index) - 1].y = list[index];
    int result[4] = {list[3], list[2], list[1], list[0]};
    return result;
}
export void either(bool first, inout int a, inout int b)
{
    if (first)
        a = 8;
    else
        b = 9;
}
int Counter::add(int amount) { return count += amount; }
export int next() { return Counted++; }
export void report(int at) { Out[at] = Bytes & 15; }
#else
static int At;
static void put(int value) { Out[At++] = value; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int two = (Bytes & 255) - 8;

    // CHECK: {{^}}42 1 24 21
    bool e;
    float4 f = {1, 2, 3, 4};
    put(scalars(21, true, float2(10, 20), bool2(false, true), DOUBLE, e, f));
    put(e), put(f.x), put(f.w);

    // CHECK-SAME: {{^}} 20 40 17 14 27 1 0
    float2x3 a = {1, 2, 3, 4, 5, 6};
    float2x3 b = a + 10;
    float2x3 c = a + 20;
    int2x2 d;
    float2x3 r = matrices(a, b, c, d);
    put(r._12), put(r._21), put(b._12), put(b._21), put(c._12), put(d._12), put(d._21);

    // 3 + 1 + 2 + 200 + 3000 + 17 + 40000
    // CHECK-SAME: {{^}} 43223 70 3000 2005 60 3 300
    shapes::Thing t = (shapes::Thing)0;
    t.v = float3(1, 2, 3), t.flag = true, t.columns = a, t.rows = int2x2(100, 200, 300, 400);
    t.list[0] = 1000, t.list[1] = 2000, t.list[2] = 3000, t.low = 5, t.high = 17, t.one = 20000 * two;
    put(shapes::sum(t, two));
    shapes::Thing u = t;
    shapes::Thing w = changed(t, u, two);
    put(w.list[2]), put(t.list[2]), put(u.list[1]), put(u.columns._23), put(u.columns._13);
    put(w.rows._21);

    // CHECK-SAME: {{^}} 8 5 7 1
    int list[4] = {5, 6, 7, 8};
    float3 vectors[2] = {float3(1, 1, 1), float3(1, 1, 1)};
    int back[4] = reversed(list, vectors, two);
    put(back[0]), put(back[3]), put(vectors[1].y), put(vectors[0].y);

    // CHECK-SAME: {{^}} 1 9 12 12
    int x = 1, y = 2;
    either(two != 2, x, y);
    put(x), put(y);
    Counter counter;
    counter.count = 5;
    put(counter.add(7)), put(counter.count);

    // The callee's static is initialized once, and both sides mean the same resources.
    // CHECK-SAME: {{^}} 1000 1001 10 0
    put(next()), put(next());
    report(At);
}
#endif
