#include "southpaw/hlsl/srgb.hlsli"

cbuffer Frame
{
    float4x4 View;
    float4x4 Projection;
    float2 Size; // Of the screen, in pixels.
    bool ShowsLoad;
    bool TriesAll;
};

// --- The first pass records what each pixel sees, in view space ---

struct Surface {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float3 world : WORLD;
};

struct Record {
    float4 albedo : SV_Target0;
    float4 normal : SV_Target1;
};

// Instances stand in rows of nine, from the middle of the floor outward.
Surface Place(float3 position : POSITION, float3 normal : NORMAL, uint instance : SV_InstanceID)
{
    float2 cell = (uint2(instance % 9, instance / 9) + 4) % 9 - 4.0;
    Surface surface;
    surface.world = position + float3(cell.x, 0, cell.y) * 3;
    surface.position = mul(mul(float4(surface.world, 1), View), Projection);
    surface.normal = mul(normal, (float3x3)View);
    return surface;
}

Record Note(Surface surface)
{
    float2 joint = abs(frac(surface.world.xz / 1.5) - 0.5) / fwidth(surface.world.xz / 1.5);
    float slab = 0.55 - 0.35 * saturate(1 - min(joint.x, joint.y));
    Record record;
    record.albedo = surface.world.y > 0.001 ? 0.8 : slab;
    record.normal = float4(normalize(surface.normal) / 2 + 0.5, 1);
    return record;
}

// --- Then each group of threads finds the lights that reach its tile, and applies only those ---

struct Light {
    float3 position; // In view space.
    float range;
    float3 color;
};

Texture2D<float3> Albedos;
Texture2D<float3> Normals;
Texture2D<float> Depths;
StructuredBuffer<Light> Lights;
RWTexture2D<unorm float4> Picture;

static const uint Tile = 16;
static const uint LightCount = Tile * Tile; // Each thread tests one.

groupshared uint Nearest; // The bits of positive floats compare as the floats do.
groupshared uint Farthest;
groupshared uint Reaching[LightCount / 32];

// The point that a pixel shows at a depth of 1.
float3 Ray(float2 pixel)
{
    return float3((pixel / Size * 2 - 1) / float2(Projection._11, -Projection._22), 1);
}

bool Reaches(Light light, uint2 tile, float near, float far)
{
    float3 low = Ray(tile * Tile + uint2(0, Tile));
    float3 high = Ray(tile * Tile + uint2(Tile, 0));
    float3 closest = clamp(light.position, min(low * near, low * far), max(high * near, high * far));
    return near <= far && distance(closest, light.position) < light.range;
}

float3 Shine(Light light, float3 position, float3 normal, float3 albedo)
{
    float3 toward = light.position - position;
    float fade = saturate(1 - dot(toward, toward) / (light.range * light.range));
    float3 halfway = normalize(normalize(toward) - normalize(position));
    float3 surface = albedo + 2 * pow(saturate(dot(normal, halfway)), 48);
    return light.color * surface * saturate(dot(normal, normalize(toward))) * fade * fade;
}

[numthreads(Tile, Tile, 1)]
void Illuminate(uint2 pixel : SV_DispatchThreadID, uint2 tile : SV_GroupID, uint thread : SV_GroupIndex)
{
    if (thread < LightCount / 32) {
        Reaching[thread] = 0;
    }
    if (thread == 0) {
        Nearest = asuint(1e30);
        Farthest = 0;
    }
    GroupMemoryBarrierWithGroupSync();

    float stored = Depths[pixel];
    float depth = Projection._43 / (stored - Projection._33);
    bool is_covered = stored < 1 && all(pixel < Size);
    if (is_covered) {
        InterlockedMin(Nearest, asuint(depth));
        InterlockedMax(Farthest, asuint(depth));
    }
    GroupMemoryBarrierWithGroupSync();

    if (TriesAll || Reaches(Lights[thread], tile, asfloat(Nearest), asfloat(Farthest))) {
        InterlockedOr(Reaching[thread / 32], 1u << thread % 32);
    }
    GroupMemoryBarrierWithGroupSync();

    float3 position = Ray(pixel + 0.5) * depth;
    float3 normal = normalize(Normals[pixel] * 2 - 1);
    float3 albedo = Albedos[pixel];
    float3 color = albedo * float3(0.006, 0.008, 0.016);
    uint load = 0;
    for (uint word = 0; word < LightCount / 32; word++) {
        for (uint bits = Reaching[word]; bits != 0; bits &= bits - 1, load++) {
            color += Shine(Lights[32 * word + firstbitlow(bits)], position, normal, albedo);
        }
    }
    color = is_covered ? LinearToSrgb(1 - exp(-color)) : float3(0.03, 0.04, 0.07);
    Picture[pixel] = float4(ShowsLoad ? lerp(color, float3(load / 24.0, 0.1, 0.2), 0.7) : color, 1);
}
