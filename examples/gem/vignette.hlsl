// Built into the program: darkens the corners.
#include "southpaw/hlsl/post.hlsli"

cbuffer Settings : register(b0)
{
    float Strength;
};

float4 PS(PostPixel pixel) : SV_Target
{
    float2 away = pixel.uv - 0.5;
    return float4(PostColor(pixel.uv).rgb * saturate(1 - Strength * dot(away, away)), 1);
}
