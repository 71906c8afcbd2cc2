// Compiled as the program runs. The picture follows edits to the copy beside the program, which a
// build replaces.
#include "southpaw/hlsl/post.hlsli"

cbuffer Settings : register(b0)
{
    float Time;
};

float4 PS(PostPixel pixel) : SV_Target
{
    float2 away = (pixel.uv - 0.5) * PostSize;
    float ray = smoothstep(-0.2, 0.2, sin(9 * atan2(away.y, away.x) + Time));
    float3 backdrop = lerp(float3(0.1, 0.15, 0.35), float3(0.2, 0.35, 0.6), ray);
    float4 gem = PostColor(pixel.uv);
    return float4(gem.rgb * float3(1, 0.45, 0.55) + backdrop * (1 - gem.a), 1);
}
