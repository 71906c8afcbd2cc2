#include "southpaw/hlsl/srgb.hlsli"

cbuffer Frame
{
    float4x4 ViewProjection;
    float4x4 ClipToWorld;
    float3 Eye;
    bool ShowsDetail;
};

static const uint Texels = 1024; // Along each side of the map, as the next two are.
static const uint Patches = 32;
static const float Width = 128;
static const float3 Sun = normalize(float3(-0.85, 0.42, -0.15));

// --- The map, which two dispatches make once ---

RWTexture2D<float> NewHeights;
Texture2D<float> Heights;
RWTexture2D<float4> NewMap;
Texture2D<float4> Map; // The height, its slope along x and z, and how much sun there is.
SamplerState Smooth;

float Hash(uint2 cell)
{
    uint bits = cell.x * 374761393 + cell.y * 668265263;
    bits = (bits ^ bits >> 13) * 1274126177;
    return (bits >> 8) / 16777216.0;
}

float Noise(float2 at)
{
    uint2 cell = at;
    float2 t = smoothstep(0, 1, frac(at));
    return lerp(lerp(Hash(cell), Hash(cell + uint2(1, 0)), t.x),
                lerp(Hash(cell + uint2(0, 1)), Hash(cell + 1), t.x), t.y);
}

// Folding the noise makes ridges. Each octave is turned, and weaker in the valleys.
[numthreads(8, 8, 1)]
void Raise(uint2 texel : SV_DispatchThreadID)
{
    float2 uv = (texel + 0.5) / Texels;
    float2 at = uv * 4.5 + 1020;
    float height = 0;
    float weight = 1;
    for (int octave = 0; octave < 7; octave++) {
        float ridge = 1 - abs(2 * Noise(at) - 1);
        height += weight * ridge * ridge;
        weight *= 0.3 + 0.25 * ridge;
        at = mul(at - 1020, float2x2(1.6, 1.2, -1.2, 1.6)) + 1020;
    }
    NewHeights[texel] = 10.5 * height * smoothstep(0.5, 0.15, distance(uv, 0.5)) - 2;
}

[numthreads(8, 8, 1)]
void Survey(int2 texel : SV_DispatchThreadID)
{
    const float spacing = Width / Texels;
    float height = Heights[texel];
    int2 next = min(texel + 1, Texels - 1);
    float2 slope = float2(Heights[int2(next.x, texel.y)], Heights[int2(texel.x, next.y)]) - height;
    float sun = 1;
    for (float reach = 0.4; reach < 40; reach *= 1.25) {
        float3 ray = float3(texel.x * spacing, max(height, 0), texel.y * spacing) + Sun * reach;
        sun = min(sun, 0.5 + 12 * (ray.y - Heights[int2(ray.xz / spacing)]) / reach);
    }
    NewMap[texel] = float4(height, slope / spacing, saturate(sun));
}

// --- Patches ---

struct Corner {
    float2 place : PLACE; // On the ground.
};

struct Factors {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
};

struct Pixel {
    float4 position : SV_Position;
    float3 world : WORLD;
    float detail : DETAIL;
};

Corner Grid(uint vertex : SV_VertexID, uint row : SV_InstanceID)
{
    float2 cell = uint2(vertex / 4 + vertex % 2, row + vertex / 2 % 2);
    Corner corner = {(cell / Patches - 0.5) * Width};
    return corner;
}

// This depends only on an edge's ends, so the patches on its two sides agree, and leave no crack.
float Detail(float2 a, float2 b)
{
    float2 middle = (a + b) / 2;
    return clamp(700 / distance(Eye, float3(middle.x, 0, middle.y)), 2, 32);
}

Factors Divide(InputPatch<Corner, 4> p)
{
    float inside = Detail(p[0].place, p[3].place);
    Factors factors = {Detail(p[0].place, p[2].place), Detail(p[0].place, p[1].place),
                       Detail(p[1].place, p[3].place), Detail(p[2].place, p[3].place),
                       inside,                         inside};
    return factors;
}

[domain("quad")]
[partitioning("fractional_even")]
[outputtopology("triangle_ccw")]
[outputcontrolpoints(4)]
[patchconstantfunc("Divide")]
Corner Hull(InputPatch<Corner, 4> patch, uint index : SV_OutputControlPointID)
{
    return patch[index];
}

[domain("quad")]
Pixel Lift(Factors factors, float2 uv : SV_DomainLocation, const OutputPatch<Corner, 4> patch)
{
    Pixel pixel;
    pixel.world.xz = lerp(patch[0].place, patch[3].place, uv);
    pixel.world.y = max(Map.SampleLevel(Smooth, pixel.world.xz / Width + 0.5, 0).x, 0);
    pixel.position = mul(float4(pixel.world, 1), ViewProjection);
    pixel.detail = factors.inside[0];
    return pixel;
}

// --- Light ---

float3 Sky(float3 look)
{
    float3 haze = lerp(float3(0.62, 0.66, 0.76), float3(1, 0.72, 0.45), saturate(dot(look, Sun)));
    return lerp(haze, float3(0.1, 0.24, 0.6), sqrt(saturate(look.y * 1.6)));
}

float3 Sea(float3 look, float depth, float sun)
{
    float3 water = lerp(float3(0.004, 0.05, 0.12), float3(0.1, 0.42, 0.4), exp(-2 * depth));
    float glance = 0.03 + pow(saturate(1 + look.y), 5);
    return lerp(water * (0.55 + 0.45 * sun), Sky(look * float3(1, -1, 1)), saturate(glance));
}

float3 Land(float4 map)
{
    float3 normal = normalize(float3(-map.y, 1, -map.z));
    float3 color = lerp(float3(0.5, 0.4, 0.22), float3(0.08, 0.17, 0.025), smoothstep(0.1, 0.5, map.x));
    color = lerp(float3(0.2, 0.16, 0.13), color, smoothstep(0.5, 0.75, normal.y - map.x / 40));
    color = lerp(color, 0.8, smoothstep(11, 12, map.x + 5 * normal.y));
    float3 sunlight = float3(2.4, 1.7, 1.05) * map.w * saturate(dot(normal, Sun));
    return color * (sunlight + float3(0.2, 0.28, 0.45) * (0.5 + 0.5 * normal.y));
}

float4 Ground(Pixel pixel) : SV_Target
{
    float4 map = Map.SampleLevel(Smooth, pixel.world.xz / Width + 0.5, 0);
    float3 look = normalize(pixel.world - Eye);
    float3 color = map.x > 0 ? Land(map) : Sea(look, -map.x, map.w);
    float haze = saturate(map.x) * (1 - exp(-distance(pixel.world, Eye) / 1500));
    color = LinearToSrgb(saturate(lerp(color, Sky(look * float3(1, 0, 1)), haze)));
    return float4(ShowsDetail ? float3(pixel.detail / 32, 0.3, 1 - pixel.detail / 32) : color, 1);
}

// One triangle behind everything: the sky, and the sea beyond the map.
float4 Cover(uint vertex : SV_VertexID, out float2 clip : CLIP) : SV_Position
{
    clip = float2(vertex / 2, vertex % 2) * 4 - 1;
    return float4(clip, 1, 1);
}

float4 Beyond(float2 clip : CLIP) : SV_Target
{
    float4 far = mul(float4(clip, 1, 1), ClipToWorld);
    float3 look = normalize(far.xyz / far.w - Eye);
    return float4(LinearToSrgb(look.y > 0 ? Sky(look) : Sea(look, 2, 1)), 1);
}
