// Passes for test_passes.c.
#include "southpaw/hlsl/post.hlsli"

cbuffer Line : register(b0)
{
    float Gain;
    float Offset;
};

cbuffer Program : register(b1)
{
    float4 Shared;
};

Texture2D Extra : register(t3);

float4 LinePS(PostPixel pixel) : SV_Target
{
    return float4(PostColor(pixel.uv).rgb * Gain + Offset, 1);
}

float4 InputsPS(PostPixel pixel) : SV_Target
{
    return float4(Extra.Load(0).r, Shared.g, PostLinear, 1);
}

float4 PlacePS(PostPixel pixel) : SV_Target
{
    return float4(pixel.position.xy, pixel.uv * PostSize);
}

float4 WorldPS(PostPixel pixel) : SV_Target
{
    return float4(PostWorldPosition(pixel.uv), PostDistance(pixel.uv));
}

float4 VS() : SV_Position
{
    return 0;
}
