#include "southpaw/hlsl/sprite.hlsli"

cbuffer Effect : register(b1)
{
    float4 Added;
};

float4 SwapPS(SpritePixel pixel) : SV_Target
{
    return (SampleSprite(pixel, pixel.uv) * pixel.tint).bgra + Added;
}
