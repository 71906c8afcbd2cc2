// The sea: ripples, shallows and foam round the island, and the island's shadow.
#include "southpaw/hlsl/scene.hlsli"

cbuffer Water : register(b0)
{
    float4 ShoreMapping; // uv = world.xz * xy + zw
    float Time;
};

Texture2D<float> Shore : register(t0); // The distance to land, from 0 to 1.
SamplerState ShoreSampler : register(s0);

// A smooth wave from -1 to 1 with a period of 1, much cheaper than a sine.
float2 Wave(float2 x)
{
    float2 ramp = abs(frac(x) * 2 - 1);
    return ramp * ramp * (6 - 4 * ramp) - 1;
}

float4 PS(ScenePixel pixel) : SV_Target
{
    float2 at = pixel.world.xz;
    float2 sway = Wave(at.yx * float2(0.23, 0.19) + Time * float2(0.11, -0.08));
    float2 crests = Wave(float2(at.x + at.y * 0.6, at.y - at.x * 0.4) * 0.42 + sway * 0.2 + Time * 0.1);
    float ripple = crests.x + crests.y;

    float shore = Shore.SampleLevel(ShoreSampler, at * ShoreMapping.xy + ShoreMapping.zw, 0);
    float depth = saturate(shore + ripple * 0.015);
    float3 color = lerp(float3(0.36, 0.82, 0.78), float3(0.09, 0.47, 0.62), depth * (2 - depth));
    float nearness = saturate(1.1 - dot(at, at) / 260);
    color += nearness * (0.012 * ripple + 0.05 * saturate(1 - abs(ripple - 0.3 * sway.x) * 6));

    float rings = saturate(Wave(depth * 6 + Time * 0.3).x * 3 - 2) * saturate(0.8 - depth * 2.2);
    color = lerp(color, 1, saturate(rings + saturate(3 - depth * 50)) * 0.85);
    float sun = 1;
    [branch] if (shore < 0.6) { // No shadow reaches farther from land.
        sun = SceneShadow(pixel.world, float3(0, 1, 0));
    }
    return float4(color * lerp(float3(0.62, 0.72, 0.82), 1, sun), 1);
}
