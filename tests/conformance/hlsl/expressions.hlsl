#include "probe.hlsli"

#define ORDER(a, b) ((a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a >= b) + 32 * (a > b))

float4 Compare(float4 a, float4 b)
{
    return ORDER(a, b);
}

float4 Assign(float4 a, float4 b)
{
    float4 before = a++;
    a += b;
    a *= b;
    a /= 2;
    return --a + before;
}

float4 Modf(float4 a)
{
    float4 whole;
    float4 part = modf(a, whole);
    return part + 10 * whole;
}

float4 Frexp(float4 a)
{
    float4 exponent;
    float4 mantissa = frexp(a, exponent);
    return mantissa + exponent;
}

float4 SinCos(float2 angles)
{
    float4 both;
    sincos(angles, both.xy, both.zw);
    return both;
}

float4 Swizzle(float4 a, float4 b)
{
    a = a.abgr;
    a.wx = b.xy;
    return a;
}

float4 SetComponent(float4 a, int index, float value)
{
    a[index] = value;
    return a;
}

float4 Pick(float4 numbers[8], int index)
{
    return numbers[index];
}

static const float4 Table[3] = {float4(0, 1, 2, 3), float4(4, 5, 6, 7), float4(8, 9, 10, 11)};

struct Cell {
    int tag;
    float4 values[2];
};

float4 Grid(int4 stored, int4 loaded, float4 value)
{
    Cell blank = (Cell)0;
    blank.values[0] = blank.values[1] = 7;
    Cell cells[2] = {blank, blank};
    cells[stored.x].values[stored.y] = value;
    Cell found = cells[loaded.x];
    return found.values[loaded.y] + found.tag;
}

void Exchange(inout float4 a, inout float4 b, out float count, float step = 3)
{
    float4 first = a;
    a = b;
    b = first;
    count = step;
}

float Twice(float a)
{
    return a + a;
}

float4 Twice(float4 a)
{
    return float4(Twice(a.x), 2 * a.yzw);
}

float4 Parameters(float4 a, float4 b)
{
    float count;
    Exchange(a, b, count);
    return a + Twice(b) + count;
}

struct Line {
    float4 slope;

    float4 At(float4 x)
    {
        return slope * x + 1;
    }
};

float4 Method(float4 a, float4 b)
{
    Line rising = {a};
    return rising.At(b);
}

static float4 Total = 1;

void Add(float4 a)
{
    Total += a;
}

float4 Accumulate(float4 a, float4 b)
{
    Add(a);
    if (b.x > 0) {
        Add(b);
    }
    return Total;
}

float4 Floats(float4 position : SV_Position) : SV_Target
{
    float4 a = Operand(position.xy, 0);
    float4 b = Operand(position.xy, 1);
    float4 c = Operand(position.xy, 2);
    float4 d = Operand(position.xy, 3);
    float4x4 m = float4x4(a, b, c, d);
    float4 result = 0;
    int number = 0;
    int chosen = Case;
#define CASE(name, low, high, tolerance, hlsl, in_c) TRY(hlsl)
#include "float_cases.inc"
#undef CASE
    return result;
}

// Integers come and go as 16-bit halves, which floats hold exactly. Odd cases give the high half.
float4 Integers(float4 position : SV_Position) : SV_Target
{
    uint4 u = uint4(Operand(position.xy, 0)) << 16 | uint4(Operand(position.xy, 1));
    uint4 v = uint4(Operand(position.xy, 2)) << 16 | uint4(Operand(position.xy, 3));
    int4 i = asint(u);
    int4 j = asint(v);
    uint4 result = 0;
    int number = 0;
    int chosen = Case >> 1;
#define CASE(name, hlsl, in_c) TRY(hlsl)
#include "integer_cases.inc"
    return Case & 1 ? result >> 16 : result & 0xffff;
}
