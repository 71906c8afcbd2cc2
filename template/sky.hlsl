// A night sky, with a curtain of northern lights over dark hills.
#include "southpaw/hlsl/sprite.hlsli"

cbuffer Sky : register(b1)
{
    float Time;
};

float4 PS(SpritePixel pixel) : SV_Target
{
    float2 uv = pixel.uv;
    float3 color = lerp(float3(0.02, 0.03, 0.1), float3(0.1, 0.16, 0.32), uv.y);

    float hem = 0.5 + 0.08 * sin(5 * uv.x + 0.4 * Time) + 0.03 * sin(13 * uv.x - 0.7 * Time);
    float glow = smoothstep(hem - 0.45, hem, uv.y) * (1 - smoothstep(hem, hem + 0.08, uv.y));
    color += glow * glow * float3(0.05, 0.45, 0.3);

    float hills = 0.86 + 0.03 * sin(7 * uv.x + 1);
    return float4(color * lerp(1, 0.3, smoothstep(hills, hills + 0.003, uv.y)), 1);
}
