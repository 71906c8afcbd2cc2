// Ordinary HLSL that compilers and drivers get wrong. bench.h says what the registers hold, and
// test_idioms.c what each shader gives at (2.5, 1.5).
cbuffer ConstantBuffer : register(b0) {
    float4 a, b;
    static const float three = 3;
    float4 rows[3];
};
cbuffer Integers : register(b1) {
    int4 ia;
    unsigned int five;
};

// b2 is left for the uniform parameter.
#define EACH_LATER_REGISTER(X) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13)
#define DECLARE_CBUFFER(n) cbuffer Later##n : register(b##n) { float4 unread##n[n]; float4 later##n; };
EACH_LATER_REGISTER(DECLARE_CBUFFER)

static const int TextureCount = 3;
Texture2D Textures[TextureCount + 1] : register(t0);
SamplerState Nearest : register(s0);

#define PIXEL(name) float4 name(float4 p : SV_Position) : SV_Target

void Cover(uint id : SV_VertexID, out float2 uv : TEXCOORD0, out float4 position : SV_Position)
{
    uv = float2(id == 1, id == 2) * 2;
    position = float4(uv * float2(2, -2) + float2(-1, 1), 0, 1);
}

// --- Declarations ---

PIXEL(Spellings)
{
    unsigned int sum = five + 1;
    return float4(three, rows[0].x, sum, b.w);
}

float4 UniformParameter(float4 p : SV_Position, uniform float2 scale) : SV_Target
{
    return float4(scale, scale * p.xy);
}

PIXEL(UnrolledOffsets)
{
    float4 sum = 0;
    [unroll] for (int i = 0; i < TextureCount; i++) {
        sum += Textures[i + 1].SampleLevel(Nearest, 0.125, 0, int2(i, -i));
    }
    return sum;
}

// Lavapipe 22.3 lists the constants that branches depend on, and overruns the list from the fourth
// cbuffer on. Whether it then crashes depends on what it overwrites: with this shader it does.
#define BRANCH(n) \
    [branch] if (later##n.x + later##n.y > later##n.z - later##n.w) { \
        result += sin((p.x - 2.5) * later##n) + later##n; \
    }

PIXEL(ManyCbuffers)
{
    float4 result = a * ia.x;
    EACH_LATER_REGISTER(BRANCH)
    return result;
}

// --- Control flow ---

PIXEL(BoundedMarch)
{
    float2 uv = 0.125;
    float turns = 0;
    [unroll(6)] while (Textures[0].Sample(Nearest, uv).x < p.x) {
        uv.x += 0.25;
        turns++;
    }
    float cut = 0;
    [unroll(6)] while (Textures[0].Sample(Nearest, uv).z < p.x) {
        cut++;
    }
    return float4(turns, uv.x, cut, 0);
}

PIXEL(ContinueInSwitch)
{
    float4 result = 0;
    for (int i = 0; i < (int)five; i++) {
        switch (i + (int)p.y) {
        case 2:
            continue;
        case 3:
            result.x += i;
            break;
        default:
            result.y += i;
            break;
        }
        result.z++;
    }
    return result;
}

float2 FindProduct(int product)
{
    for (int i = 1; i < ia.w; i++) {
        for (int j = 1; j <= ia.w; j++) {
            if (j > i + 1) {
                break;
            }
            if (i * j == product) {
                return float2(i, j);
            }
        }
    }
    return -1;
}

PIXEL(ReturnFromLoops)
{
    return float4(FindProduct((int)p.x * 3), FindProduct((int)p.x + 3));
}

PIXEL(IndexedStores)
{
    float4 result = a;
    result[(int)p.x] = 9;
    float grid[2][3] = {1, 2, 3, 4, 5, 6};
    grid[(int)p.y][(int)p.x] += 10;
    result.w = grid[1][ia.y];
    return result;
}

// --- Quads ---

PIXEL(Derivatives)
{
    float product = p.x * p.y;
    return float4(ddx(product), ddy(product), ddx_fine(product), ddy_fine(product));
}

PIXEL(AfterDiscard)
{
    clip(3 - p.x);
    float square = p.x * p.x;
    return float4(ddx_fine(square), Textures[2].Sample(Nearest, p.xy / 2).zw, 0);
}

// The pixels that are discarded would never leave this loop.
PIXEL(DiscardEndsLoop)
{
    float slope = ddx_fine(p.x * p.x);
    float distance = 0;
    [loop] while (distance < a.w) {
        clip(3 - p.x);
        distance += 3 - p.x;
    }
    return float4(distance, slope, ddx_fine(p.x), 0);
}

// --- What Vulkan and OpenGL leave undefined ---

PIXEL(DivisionLimits)
{
    uint zero = ia.x - 1;
    int least = ia.x << 31;
    return float4((int)(five / zero), (int)(five % zero), least / -ia.x >> 30, -7 % (ia.y - 5));
}

PIXEL(LongShifts)
{
    uint count = five * 7;
    return float4(five << count, five * 16 >> count, -ia.w * 8 >> (int)count, ia.x << -ia.x * 31);
}

PIXEL(ConversionLimits)
{
    float not_a_number = asfloat(0x7fc00000 * ia.x);
    return float4((int)not_a_number, (uint)-a.w, (int)(a.x * 1e20) >> 24, (uint)(a.x * 1e20) >> 24);
}

PIXEL(HalfLimits)
{
    return float4(f32tof16(a.x * 1e6), f32tof16(a.x + 0.0019), f32tof16(a.z / 16777216),
                  f16tof32(five) * 16777216);
}

PIXEL(NotANumber)
{
    float not_a_number = asfloat(0x7fc00000 * ia.x);
    return float4(min(not_a_number, a.y), max(a.z, not_a_number), saturate(not_a_number),
                  (not_a_number < a.x) + (not_a_number >= a.x) + 2 * (not_a_number != a.x));
}

PIXEL(OutsideTextures)
{
    uint3 size;
    Textures[3].GetDimensions(ia.z, size.x, size.y, size.z);
    return Textures[3].Load(int3(ia.w, 1, 0)) + Textures[3].Load(int3(-ia.x, 1, 0)) +
           Textures[3].Load(int3(0, 0, ia.z)) + Textures[3].Load(int3(ia.zx, 0), int2(1, 0)) +
           float4(size, 0);
}

PIXEL(OutsideArrays)
{
    return rows[five];
}
