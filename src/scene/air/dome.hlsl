// The procedural sky behind a scene: one triangle over the viewport, at the far plane.
#include "../cover.hlsli"
#include "southpaw/hlsl/scene.hlsli"

cbuffer Constants : register(b0)
{
    float3 Look; // A pixel at (x, y) in clip space looks along Look + x Right + y Up.
    float PixelAngle;
    float3 Right;
    float EyeHeight;
    float3 Up;
    float FarPlane;
    float3 ToDisc; // The sun, or the moon.
    float Stars;
    float3 DiscColor;
    float Clouds;
    float3 DiscHalo;
    float3 CloudLit;
    float3 CloudShade;
    float2 CloudDrift;
    SceneSky Sky;
};

Texture2D<float> CloudMap : register(t0);
SamplerState CloudSampler : register(s0);

struct Pixel {
    float4 position : SV_Position;
    float3 direction : DIRECTION;
};

Pixel VS(uint id : SV_VertexID)
{
    float4 corner = CoverCorner(id);
    Pixel pixel = {corner, Look + corner.x * Right + corner.y * Up};
    return pixel;
}

// Each cell of a grid in space may hold a star, which shows if it is near the sphere of directions.
static float3 StarLight(float3 direction)
{
    const float cellsPerRadian = 48;
    const float leastRadius = 0.0012;

    float3 place = direction * cellsPerRadian;
    float3 corner = floor(place);
    uint3 cell = uint3(corner + cellsPerRadian);
    // Any large odd multipliers scatter the bits.
    uint bits = (cell.x + (cell.y << 8) + (cell.z << 16)) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    bits ^= bits >> 13;
    float4 chance = float4((bits >> uint4(0, 8, 16, 24)) & 255) * (1.0 / 255);

    // Stars keep clear of their cells' walls, and are never so small as to slip between pixels.
    float3 star = normalize(corner + 0.25 + 0.5 * chance.xyz);
    float radius = max(leastRadius, PixelAngle);
    float3 miss = direction - star;
    float spot = saturate(1 - dot(miss, miss) / (radius * radius));
    float rank = chance.w * chance.w;
    rank *= rank * rank;
    float3 tint = lerp(float3(0.7, 0.8, 1), float3(1, 0.9, 0.75), chance.x);
    return tint * (spot * spot * rank * rank * (leastRadius / radius));
}

static float3 DiscLight(float3 direction)
{
    // Four times life size, as it is remembered.
    const float radius = 0.02;
    const float haloRadius = 0.04;

    float3 miss = direction - ToDisc;
    float missSquared = dot(miss, miss);
    float disc = saturate((radius - sqrt(missSquared)) / max(PixelAngle, radius * 0.1) + 0.5);
    return DiscColor * disc + DiscHalo / (1 + missSquared * (1 / (haloRadius * haloRadius)));
}

// The colour and cover of a layer that curves down to meet the horizon.
static float4 Cloud(float3 direction, float3 haze)
{
    const float curve = 0.18;
    const float tilesPerHeight = 0.26;
    const float lightReach = 0.018;

    float2 uv = direction.xz * (tilesPerHeight / (direction.y + curve)) - CloudDrift;
    float noise = CloudMap.SampleLevel(CloudSampler, uv, 0);
    float thickness = saturate((noise - lerp(0.85, 0, Clouds)) * 3.2);
    float4 cloud = 0;
    [branch] if (thickness > 0) {
        // The side from which it thins towards the light is the lit one.
        float2 toLight = (ToDisc.xz - direction.xz * ToDisc.y) * lightReach;
        float beyond = CloudMap.SampleLevel(CloudSampler, uv + toLight, 0);
        float relief = (noise - beyond) * (3.5 - 2.7 * thickness * Clouds);
        float lit = saturate(0.95 - 0.6 * thickness + relief);
        float toward = saturate(dot(direction, ToDisc));
        float3 color = lerp(CloudShade, CloudLit * (0.8 + 0.5 * toward * toward), lit);
        float nearness = saturate(direction.y * 7);
        cloud.rgb = lerp(haze, color, 0.4 + 0.6 * nearness);
        cloud.a = smoothstep(0, 1, thickness) * nearness;
    }
    return cloud;
}

// Even fog would hide an endless sky altogether, so it is kept to a band along the horizon.
static float3 Fogged(float3 light, float3 direction, float3 haze)
{
    SceneFog fog = SceneViewFog;
    float within = max(FarPlane - fog.start, 0);
    float band = saturate(1 - direction.y * 3);
    band *= band;
    float clarity = lerp(1, exp(-within * fog.density), band * band);
    [branch] if (fog.heightDensity > 0) {
        float from = EyeHeight + direction.y * fog.start;
        clarity *= exp(-SceneMistDepth(fog, from, from + direction.y * within, within));
    }
    return lerp(fog.followsSky ? haze : fog.color, light, clarity);
}

float4 PS(Pixel pixel) : SV_Target
{
    float3 direction = normalize(pixel.direction);
    float3 haze = SceneSkyHaze(Sky, direction);
    float3 light;
    [branch] if (direction.y > 0) {
        light = haze + DiscLight(direction) * saturate(direction.y * 60);
        [branch] if (Stars > 0) {
            light += StarLight(direction) * (Stars * saturate(direction.y * 4));
        }
        [branch] if (Clouds > 0) {
            float4 cloud = Cloud(direction, haze);
            light = lerp(light, cloud.rgb, cloud.a);
        }
    } else {
        // The ground comes out of the haze within a few degrees.
        float hazy = 1 / (1 - direction.y * 12);
        light = lerp(Sky.ground, haze, hazy * hazy * hazy);
    }
    [branch] if (SceneViewFog.present) {
        light = Fogged(light, direction, haze);
    }
    [branch] if (ScenePlainTarget) {
        light = LinearToSrgb(light);
    }
    return float4(light, 1);
}
