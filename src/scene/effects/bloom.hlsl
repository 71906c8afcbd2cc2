// The filters of bloom. Each keeps the sum of the light. They count in texels, and not in uv, so
// that a level of odd size stays in line with the next.
#include "glow.hlsli"
#include "southpaw/hlsl/post.hlsli"

cbuffer Constants : register(b0)
{
    float2 Texel; // Of the source, in uv.
    float Exposure;
    float Threshold;
    float Gain;
};

Texture2D Finest : register(t0);

// Four bilinear taps, each `reach` texels from a place on both axes.
float4 Around(float2 at, float reach)
{
    float2 low = (at - reach) * Texel;
    float2 high = (at + reach) * Texel;
    float3 sum = PostColor(low).rgb + PostColor(float2(high.x, low.y)).rgb +
                 PostColor(float2(low.x, high.y)).rgb + PostColor(high).rgb;
    return float4(sum * 0.25, 0);
}

// What is beyond the threshold, with its hue kept, at half the size.
float4 BrightPS(PostPixel pixel) : SV_Target
{
    // Without a limit, a glint or the sun's disc would flood the picture, and flicker.
    const float mostExcess = 64;
    const float greatestHalf = 65504;
    float3 light = min(max(PostColor(pixel.position.xy * 2 * Texel).rgb, 0), greatestHalf);
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    return float4(light * (clamp(peak * Exposure - Threshold, 0, mostExcess) / peak), 0);
}

// The weights are 1 3 3 1 on each axis.
float4 HalvePS(PostPixel pixel) : SV_Target
{
    return Around(pixel.position.xy * 2, 0.75);
}

float4 DoublePS(PostPixel pixel) : SV_Target
{
    return Around(pixel.position.xy * 0.5, 0.5);
}

float4 SumPS(PostPixel pixel) : SV_Target
{
    float4 sum = Around(pixel.position.xy * 0.5, 0.5) + Finest.Load(int3(pixel.position.xy, 0));
    return float4(PackGlow(sum.rgb * Gain), 1);
}
