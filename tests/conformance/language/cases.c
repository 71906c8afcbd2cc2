#include "cases.h"

#include <stddef.h>

#define TEXTURE "Texture2D t : register(t1); SamplerState s;"

const language_case scope_cases[] = {
    {"namespace A { static float k = 1; namespace B { static float k = 2; float f() { return k + "
     "A::k * 10; } } } namespace A { float g() { return B::f() + k; } } static float k = 7;",
     "return float4(A::B::f(), A::g(), ::k, A::B::k);",
     {12, 13, 7, 2}},
    {"namespace N { struct S { float x; }; typedef float2 pair; }",
     "N::S s = {a.y}; N::pair q = N::pair(3, 4); return float4(s.x, q, ((N::S)5).x);",
     {2, 3, 4, 5}},
    {"",
     "for (int i = 0; i < ia.z; i++) {} int j = i; for (int i = 7; i < 9; i++) {} return float4(j, "
     "i, 0, 0);",
     {3, 9, 0, 0}},
    {"",
     "float x = 1; { float y = x; float x = y + 1; { x *= 2; } y = x; } return x;",
     {1, 1, 1, 1}},
    {"struct Light { float k; };",
     "Light Light = {a.z}; float sample = 2, point = 4, line = 5; return float4(Light.k, sample, "
     "point, line);",
     {3, 2, 4, 5}},
    {"static int count; int next() { static int own = 10; count++; return own++; }",
     "next(); next(); int last = next(); return float4(last, count, 0, 0);",
     {12, 3, 0, 0}},
    {"float first(float x) { static float kept = x; return kept; }",
     "float s = 0; [loop] for (int i = ia.y; i < 5; i++) s += first(i); return s;",
     {6, 6, 6, 6}},
    {"float later(); static float early = later(); static const float k = 4; float later() { "
     "return k; }",
     "return early;",
     {4, 4, 4, 4}},
    {"static const int n = 2; static const uint sizes[] = {n, n * 2}; int twice(int x) { int s = "
     "0; for (int i = 0; i < 2; i++) s += x; return s; }",
     "const int c = 3; float u[sizes[1]], v[twice(c)], w[int2(1, 5).y], x[(int)2.9]; return "
     "float4(u.Length, v.Length, w.Length, x.Length);",
     {4, 6, 5, 2}},
    {"",
     "struct P { float x; float twice() { return 2 * x; } } q = {a.z}; typedef int row[2]; row "
     "r[2] = {1, 2, 3, 4}; return float4(q.twice(), r[1][0], r[ia.x][ia.x], 0);",
     {6, 3, 4, 0}},
    {NULL},
};

const language_case struct_cases[] = {
    {"struct A { float x; float f() { return x; } void set(float v) { x = v; } }; struct B : A { "
     "float y; float f() { return A::f() + y; } };",
     "B v = {1, 2}; v.set(5); A base = (A)v; return float4(v.f(), base.f(), v.x, v.y);",
     {7, 5, 5, 2}},
    {"struct A { float x; }; struct B : A { float y; }; void raise(inout A v) { v.x += 10; } float "
     "get(A v) { return v.x; }",
     "B v = {1, 2}; raise((A)v); ((A)v).x *= 2; return float4(v.x, v.y, get(v), 0);",
     {22, 2, 22, 0}},
    {"struct C { int n; void add() { n++; } int get() { return this.n; } C twin() { C c = this; "
     "c.add(); return c; } };",
     "C c[3] = (C[3])0; c[ia.y].add(); c[ia.y].add(); return float4(c[0].n, c[2].get(), "
     "c[2].twin().twin().n, c[2].n);",
     {0, 2, 4, 2}},
    {"class K { static const int size = 3; float v[size]; float sum() { return at(0) + at(2); } "
     "float at(int i) { return v[i]; } };",
     "K k = {1, 2, 3}; return float4(k.sum(), K::size, k.size, k.at(ia.x));",
     {4, 3, 3, 2}},
    {"struct L { float3 c; float k; float3 lit() { return c * k; } }; cbuffer X : register(b2) { L "
     "lights[3]; };",
     "return float4(lights[ia.x].lit(), 0);",
     {40, 48, 56, 0}},
    {"struct I { int2 q; bool on; }; struct O { I list[2]; float2x2 turn; };",
     "O o[2] = (O[2])0; o[ia.x].list[ia.x].q.yx = int2(3, 4); o[1].turn[ia.x][0] = 9; O c = "
     "o[ia.x]; return float4(c.list[1].q, c.turn._21, o[0].list[1].q.x);",
     {4, 3, 9, 0}},
    {"struct S { float2 u; int n; };",
     "S x = {a.xy, 3}, y = {b.xyz}; S z = a.x > 2 ? x : y; return float4(z.u, z.n, 0);",
     {5, 6, 7, 0}},
    {"struct S { static float k; static const int n; float f() { return k++ * n; } }; static float "
     "base = 2; static float S::k = base; static const int S::n = 3;",
     "S s; s.f(); return float4(s.f(), S::k, 1.xx);",
     {9, 4, 1, 1}},
    {"struct S { float x; bool on; };",
     "S s = {a.x, true}, t = {1, a.y}, u = {1, false}; return float4(s == t, s != u, 'a', '\\n');",
     {1, 1, 97, 10}},
    {"struct E {}; struct S { E none; float x; E more[2]; };",
     "S s = {a.w}; E e; s.none = e; return s.x;",
     {4, 4, 4, 4}},
    {NULL},
};

const language_case call_cases[] = {
    {"float f(int x) { return 1; } float f(float x) { return 2; } float f(float2 x) { return 3; } "
     "float f(uint x) { return 4; }",
     "return float4(f(ia.x), f((half)1), f(ia.xy), f(ub.x));",
     {1, 2, 3, 4}},
    {"float f(float3 x) { return 3; } float f(float4 x) { return 4; } float g(float x, int y) { "
     "return 1; } float g(float x, float y) { return 2; }",
     "return float4(f(a.xyz), f(ia), g(1, 1), g(1, 1.0));",
     {3, 4, 1, 2}},
    {"void swap(inout float x, inout float y) { float t = x; x = y; y = t; }",
     "float v[3] = {1, 2, 3}; int i = 0; swap(v[i++], v[2]); return float4(v[0], v[1], v[2], i);",
     {3, 2, 1, 1}},
    {"static float g = 1; void f(inout float x, float y) { x = 5; g = x + y + g; x = g + 1; }",
     "f(g, g); return g;",
     {8, 8, 8, 8}},
    {"float f(float v[3], int i) { v[i] = 0; return v[0] + v[1] + v[2]; }",
     "float v[3] = {1, 2, 4}; return float4(f(v, ia.x), v[1], f(v, 0), 0);",
     {5, 2, 6, 0}},
    {"float f(float x, float y) { return x * 10 + y; }",
     "return f(f(1, 2), f(3, a.w));",
     {154, 154, 154, 154}},
    {"float3 pow(float3 x, float3 y) { return x + pow(y.x, 2); }",
     "return float4(pow(a.xyz, b.xyz), 0);",
     {26, 27, 28, 0}},
    {"void f(out float3 v, out int n) { v = a.xyz * 1.5; n = 7; }",
     "int2 u; float k; f(u, k); return float4(u, k, 0);",
     {1, 3, 7, 0}},
    {"float f(float x = a.y * 2, int2 n = {3, 4}) { return x + n.y; }",
     "return float4(f(), f(1), f(1, 1), 0);",
     {8, 5, 2, 0}},
    {"float4 PS(float4 p : SV_Position, uniform float2 k, uniform float j) : SV_Target { return "
     "float4(k, j, p.x); }",
     NULL,
     {1, 2, 3, 2.5}},
    {"struct V { float4 p : SV_Position; }; void PS(in V v, out float4 c[1] : SV_Target) { c[0] = "
     "v.p.xyxy; }",
     NULL,
     {2.5, 1.5, 2.5, 1.5}},
    {"float4 PS(float2 at : VPOS, float side : VFACE) : COLOR0 { return float4(at, side, 0); }",
     NULL,
     {2.5, 1.5, 1, 0}},
    {NULL},
};

const language_case conversion_cases[] = {
    {"",
     "uint u = ub.x; int n = -ia.y; return float4(n < u, n / 2, n >> 1, (uint)n >> 30);",
     {0, -1, -1, 3}},
    {"",
     "int n = -ia.x; return float4((n & 0xFFFF0000) >> 16, float(0xFFFFFFFF) > 4e9, 3000000000 < "
     "0, (ub.x | 0x80000000) >> 31);",
     {-1, 1, 1, 1}},
    {"",
     "bool x = a.x; bool2 v = a.xy - 1; x++; return float4(x + x, v, -v.y * ~0);",
     {2, 0, 1, 1}},
    {"",
     "int2x2 n = (int2x2)m; bool2x2 big = n > 10; n = big ? n % 4 : -n; return float4(n);",
     {-9, -10, 1, 2}},
    {"",
     "uint2x2 n = uint2x2(ub); n = (n << 1) & 6 | !n; return float4(n._11_12, n[1]);",
     {2, 4, 6, 0}},
    {"",
     "float3x2 x = {a, b.xy}; float2x3 y = {x}; return float4(y[1], ((float2x2)x)._22);",
     {4, 5, 6, 4}},
    {"",
     "float4 v = a; v.wx = v.xw; v.zy.x = 9; v[ia.x] += 5; (v.xy)[0]--; return v;",
     {3, 7, 9, 1}},
    {"",
     "float4x4 k = m; k[ia.y][ia.x] = 0; k[ia.z].yx = 1; k._m00_m11 = k._m11_m00; return "
     "float4(k[2].y, k[3].x, k[0].x, k[1][1]);",
     {0, 1, 14, 9}},
    {"",
     "float x, y; int n; x = n = y = 2.75; return float4(x, y, n, (n += 0.5, n *= 1.5));",
     {2, 2.75, 2, 3}},
    {"",
     "vector<int, 3> v = 2.5; matrix<float, 1, 2> k = a.xy; vector w = 1; dword d = 3; min16float "
     "h = 0.5; return float4(v.z, k._12, w.w + d, h);",
     {2, 2, 4, 0.5}},
    {"", "return float4(1.5.xx, (2).x, a.x.xxx.z);", {1.5, 1.5, 2, 1}},
    {"",
     "return float4(-7.5 % (a.x * 2), 7 % -ia.z, 1 << 33, (a.x > 0 ? 1 : 2.5) / 2);",
     {-1.5, 1, 2, 0.5}},
    {"",
     "float v[] = {a, ia.xy, true}; float2 w[3] = (float2[3])v; return float4(v.Length, w[2], "
     "((float3)v).z);",
     {7, 1, 2, 3}},
    {"static const double third = 1.0 / 4.0;", "return (float)third * a;", {0.25, 0.5, 0.75, 1}},
    {NULL},
};

const language_case flow_cases[] = {
    {"",
     "float s = 0; int n = ia.z; while (int left = n--) s += left; if (float d = a.x - 1) s = 0; "
     "else s += d + 1; return s;",
     {7, 7, 7, 7}},
    {"",
     "float s = 0; for (int i = 0; i < 6; i++) { switch (i * ia.x) { case 0: case 2: s += 1; "
     "break; default: s += 10; break; case 3: { if (p.x > 2) break; s += 1000; break; } case 4: s "
     "+= 100; break; } } return s;",
     {122, 122, 122, 122}},
    {"",
     "float s = 0; switch (ia.y) { case 1: s += 1; case 2: float k = 4; s += 2; case 3: s += k; "
     "break; case 4: s += 8; break; } return s;",
     {6, 6, 6, 6}},
    {"static const int two = 2; float f(uint n) { [forcecase] switch (n) { case two - 1: return "
     "10; case two: return 20; default: return 30; } }",
     "return float4(f(ia.x), f(p.x), f(ub.x), f(-1));",
     {10, 20, 30, 30}},
    {"",
     "int n = 0, s = 0; do { if (++n % 2) continue; s += n; } while (n < p.x * 2); return "
     "float4(n, s, 0, 0);",
     {5, 6, 0, 0}},
    {"",
     "int n = 0; [unroll(3)] while (n < ub.w) n++; int k = 0; for (;;) if (++k > p.x) break; "
     "return float4(n, k, 0, 0);",
     {3, 3, 0, 0}},
    {"",
     "float s = 0; for (int i = 0, j = 5; i < j; i++, j--) { float fresh[2] = {0, 0}; fresh[i % 2] "
     "+= j; s += fresh[0]; } return s;",
     {8, 8, 8, 8}},
    {"",
     "float s = 0; [branch] if (p.x < 1) s = 1; else [flatten] if (p.x < 2) s = 2; else if (p.x < "
     "3) s = 3; else s = 4; if (a.x) if (!a.y) s = 0; else s *= 2; return s;",
     {6, 6, 6, 6}},
    {"int find(float limit, out int turns) { turns = 0; for (int y = 0; y < ia.w; y++) for (int x "
     "= 0; x < ia.w; x++) { turns++; if (m[y][x] > limit) return y * 10 + x; } return -1; }",
     "int t, u; int f = find(p.x * 6, t), g = find(99, u); return float4(f, t, g, u);",
     {13, 8, -1, 16}},
    {NULL},
};

const language_case intrinsic_cases[] = {
    {"",
     "return float4(lerp((float2x2)m, (float2x2)1, 0.5) + abs(-(float2x2)m) - clamp((float3x2)m, "
     "10, (float2x3)13));",
     {4, 5.5, 7, 8.5}},
    {"",
     "int2 v = mul(ia.xy, int2x2(ia)); return float4(v, dot(ub, ub), determinant((float2x2)m));",
     {7, 10, 174, -4}},
    {"",
     "float2x3 x = (float2x3)m; float3x2 y = transpose(x); return float4(y[2], mul(x, y)._12, "
     "mul(a.xy, b.xy));",
     {11, 15, 9 * 13 + 10 * 14 + 11 * 15, 17}},
    {"",
     "return float4(any((bool2x2)0), all((float2x2)m), sign(-ia.y), max(ub.x, -1) > 9);",
     {0, 1, -1, 1}},
    {"",
     "return float4(firstbithigh(ub.w), firstbithigh(-ia.w), firstbitlow(ub.y), "
     "(int)firstbitlow(ub.x - 5));",
     {3, 1, 1, -1}},
    {"",
     "return msad4(0x00030201 * ia.x, uint2(0x04030201, 0x08070605), ia);",
     {1, 2 + 3, 3 + 6, 4 + 9}},
    {"",
     "int2 whole; float2 part = modf(a.xy * -1.25, whole); return float4(part, whole);",
     {-0.25, -0.5, -1, -2}},
    {"",
     "return float4(faceforward(a.xy, b.xy, a.xy), atan2(-0.0 + (a.x - 1) * -1, -a.x), ldexp(a.z, "
     "ia.y));",
     {-1, -2, 3.14159, 12}},
    {"",
     "return float4(refract(float2(0, -a.x), float2(0, 1), 0.5), reflect(a.xy, float2(0, 1)));",
     {0, -1, 1, -2}},
    {"",
     "return float4(asuint(a.x) >> 23, asfloat(0x40000000 * ia.x), f16tof32(f32tof16(a.z)), "
     "reversebits(ub.x) >> 29);",
     {127, 2, 3, 5}},
    {NULL},
};

const language_case layout_cases[] = {
    {"cbuffer X : register(b2) { float f; float2 g; float2 h; float1x2 r; float2x1 c; float last; "
     "};",
     "return float4(g.x, h.x, r._12, last + c._21 * 100);",
     {2, 5, 8, 14 + 1300}},
    {"struct S { float x; }; cbuffer X : register(b2) { float f; S s; float g; S t[2]; float h; };",
     "return float4(s.x, g, t[1].x, h);",
     {5, 6, 13, 14}},
    {"cbuffer X : register(b2) { float f : packoffset(c2.z); float2 g : packoffset(c0.y); float4 "
     "h[2] : packoffset(c4); };",
     "return float4(f, g, h[ia.x].w);",
     {11, 2, 3, 24}},
    {"float4 f : register(c2[1 + 1]); float g;", "return float4(f.xy, g, 0);", {17, 18, 21, 0}},
    {"cbuffer X : register(b2) { column_major float2x3 c[2]; int2 n[2][2]; };",
     "return float4(c[ia.x][ia.x], 0);",
     {14, 18, 22, 0}},
    {"struct S { float2 u; Texture2D t[2]; float v; }; S s;",
     "return float4(s.u, s.v, s.t[1].Load(0).w);",
     {1, 2, 5, 1}},
    {"struct S { float4 u, v; }; ConstantBuffer<S> c : register(b3);", "return c.v;", {5, 6, 7, 8}},
    {"cbuffer X : register(b2) { float4 w[3]; }; static const float flat[12] = (float[12])w;",
     "return float4(flat[ub.x], ((float[4])w[1])[ia.z], w[ub.w].x, w[ia.y][ia.x]);",
     {6, 8, 9, 10}},
    {NULL},
};

const language_case texture_cases[] = {
    {TEXTURE, "return t.Load(int3(1, 0, 1), int2(-1, 1)) + t[uint2(3, 2)] * 10;", {30, 21, 1, 11}},
    {TEXTURE,
     "uint w, h, n; float x, y; t.GetDimensions(1, w, h, n); t.GetDimensions(x, y); return "
     "float4(w + h, n, x + y, t.mips[2][uint2(0, 0)].z);",
     {4, 3, 8, 2}},
    {TEXTURE,
     "return t.GatherRed(s, 0.5) + t.GatherGreen(s, 0.5, ia.xx * -1) * 10;",
     {11, 12, 2, 1}},
    {TEXTURE,
     "return t.GatherRed(s, 0.5, int2(-1, 0), int2(1, 0), int2(0, 0), ia.xx);",
     {0, 3, 2, 2}},
    {TEXTURE,
     "return float4(t.SampleLevel(s, 0.3, 0, int2(2, -1)).xy, t.Sample(s, p.xy, 0).z, "
     "t.SampleGrad(s, 0, float2(0.5, 0), 0).z);",
     {3, 0, 2, 1}},
    {"Texture2D<float2> t[3]; float2 read(Texture2D<float2> from) { return from.Load(int3(1, 2, "
     "0)); } Texture2D<float4> u : register(t3);",
     "Texture2D v = u; float2 sum = 0; for (int i = 0; i < 3; i++) sum += read(t[i]); return "
     "float4(sum, v.Load(0).w, 0);",
     {3, 6, 3, 0}},
    {"struct M { Texture2D t; SamplerState s; float4 read(float2 uv) { return t.SampleLevel(s, uv, "
     "0); } }; Texture2D x, y; SamplerState z;",
     "M k = {y, z}; return k.read(float2(0.6, 0.3));",
     {2, 1, 0, 1}},
    {"sampler2D s; float4 read(sampler2D from, float2 uv) { return tex2D(from, uv); }",
     "return float4(read(s, p.xy / 4).xy, tex2Dlod(s, float4(0, 0, 0, 2)).z, tex2Dproj(s, "
     "float4(1.6, 0, 0, 2)).x);",
     {2, 1, 2, 3}},
    {"texture picture : register(t2); sampler s = sampler_state { Texture = <picture>; };",
     "return tex1D(s, 0.3);",
     {1, 2, 0, 2}},
    {"Texture3D unused; RWBuffer<uint> counts; groupshared float g; void other() { g = "
     "counts[0]++; }",
     "float ignored = unused.Load(0).x; return a;",
     {1, 2, 3, 4}},
    {NULL},
};

const language_case level_clamp_cases[] = {
    {TEXTURE,
     "return float4(t.Sample(s, p.xy / 4, 0, 2).z, t.Sample(s, p.xy / 2, 0, 0).z, 0, 0);",
     {2, 1, 0, 0}},
    {NULL},
};

const language_case preprocessor_cases[] = {
    {"#define HAS_B defined(B)\n#define B\n#define SIZE 2\n#define OF(n) float##n\n#if "
     "HAS_B\nstatic OF(SIZE) v = 3;\n#endif",
     "return v.xyxy;",
     {3, 3, 3, 3}},
    {"#define TWICE(x) (2 * (x))\n#define CALL(f, x) f(x)\n#define a (a + 1)\n",
     "return CALL(TWICE, TWICE(a));",
     {8, 12, 16, 20}},
    {"#define N 3\n#if N * 2 > 5 && !defined M\n#define V 1\n#elif 1\n#define V 2\n#endif\n#undef "
     "N\n#ifdef N\n#error no\n#endif\n#line 40\nstatic const int here = __LINE__;",
     "return float4(V, here, 0, 0);",
     {1, 40, 0, 0}},
    {"#define JOIN(x, y) x##y\n#define FIELD(n) JOIN(_m, n)\n#define LONG 1 + \\\n 2\n",
     "return float4(m.FIELD(12), JOIN(1, 5), LONG * 2, /* // */ 4);",
     {15, 15, 5, 4}},
    {NULL},
};
